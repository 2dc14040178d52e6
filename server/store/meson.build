store_dependencies = [protocol_dep, platform_dep, sqlite, openssl, libm, threads]
store_lib = static_library(
  'store',
  'briefings.c',
  'daily.c',
  'database.c',
  'glicko.c',
  'name_admin.c',
  'name_claims.c',
  'name_codes.c',
  'players.c',
  'queries.c',
  'replays.c',
  'saves.c',
  'schema.c',
  'score_file.c',
  'scoring.c',
  'screening.c',
  'store_thread.c',
  'tournaments.c',
  'voiding.c',
  include_directories: includes,
  dependencies: store_dependencies,
)
store_dep = declare_dependency(
  link_with: store_lib,
  include_directories: includes,
  dependencies: store_dependencies,
)
