store_dependencies = [protocol_dep, os_dep, sqlite, openssl, libm, threads]
store_lib = static_library(
  'store',
  'archive.c',
  'claims.c',
  'database.c',
  'glicko.c',
  'names.c',
  'players.c',
  'queries.c',
  'replays.c',
  'saves.c',
  'schema.c',
  'score_file.c',
  'store_thread.c',
  'tournaments.c',
  include_directories: includes,
  dependencies: store_dependencies,
)
store_dep = declare_dependency(
  link_with: store_lib,
  include_directories: includes,
  dependencies: store_dependencies,
)
