quiz_needs = [base_dep]
quiz_sources = files(
  'quiz.c',
  'quiz_csv.c',
)
quiz_lib = static_library(
  'quiz',
  quiz_sources,
  include_directories: includes,
  dependencies: quiz_needs,
)
quiz_dep = declare_dependency(link_with: quiz_lib, include_directories: includes, dependencies: quiz_needs)
