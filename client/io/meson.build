client_io_lib = static_library(
  'client_io',
  'channel.c',
  'dialer.c',
  'discovery.c',
  'identity.c',
  'library.c',
  'link.c',
  'maze_request.c',
  'public_name.c',
  'recent.c',
  'seat_file.c',
  'table_file.c',
  'trust.c',
  include_directories: includes,
  dependencies: [client_core_dep, os_dep, threads],
)
client_io_dep = declare_dependency(
  link_with: client_io_lib,
  include_directories: includes,
  dependencies: [client_core_dep, os_dep, threads],
)
