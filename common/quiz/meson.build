quiz_needs = [base_dep]
quiz_lib = static_library(
  'quiz',
  'quiz.c',
  'quiz_csv.c',
  include_directories: includes,
  dependencies: quiz_needs,
)
quiz_dep = declare_dependency(link_with: quiz_lib, include_directories: includes, dependencies: quiz_needs)
