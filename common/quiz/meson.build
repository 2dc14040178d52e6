quiz_needs = [base_dep]
quiz_sources = files(
  'choice_order.c',
  'quiz.c',
  'quiz_answers.c',
  'quiz_csv.c',
  'quiz_header.c',
)
quiz_lib = static_library(
  'quiz',
  quiz_sources,
  include_directories: includes,
  dependencies: quiz_needs,
)
quiz_dep = declare_dependency(link_with: quiz_lib, include_directories: includes, dependencies: quiz_needs)
