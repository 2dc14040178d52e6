tournament_lib = static_library(
  'tournament',
  'knockout.c',
  'round_robin.c',
  'standings.c',
  'swiss.c',
  'tables.c',
  'tournament.c',
  include_directories: includes,
  dependencies: [match_dep],
)
tournament_dep = declare_dependency(
  link_with: tournament_lib,
  include_directories: includes,
  dependencies: [match_dep],
)
