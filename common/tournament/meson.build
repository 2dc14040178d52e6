tournament_sources = files(
  'drop_in.c',
  'knockout.c',
  'matching.c',
  'round_robin.c',
  'standings.c',
  'swiss.c',
  'swiss_version_1.c',
  'tables.c',
  'tournament.c',
)
tournament_lib = static_library(
  'tournament',
  tournament_sources,
  include_directories: includes,
  dependencies: [match_dep],
)
tournament_dep = declare_dependency(
  link_with: tournament_lib,
  include_directories: includes,
  dependencies: [match_dep],
)
