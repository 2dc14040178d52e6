arenas_dep = declare_dependency()
