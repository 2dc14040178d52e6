tournament_dep = declare_dependency(dependencies: [match_dep])
