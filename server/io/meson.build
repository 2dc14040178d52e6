server_io_lib = static_library(
  'server_io',
  'beacon.c',
  'certificate.c',
  'connection.c',
  'listener.c',
  'options.c',
  'origins.c',
  include_directories: includes,
  dependencies: [server_core_dep, web_dep, os_dep],
)
server_io_dep = declare_dependency(
  link_with: server_io_lib,
  include_directories: includes,
  dependencies: [server_core_dep, web_dep, os_dep],
)
