os_lib = static_library(
  'os',
  'files.c',
  'fingerprint.c',
  'host_key.c',
  'ip.c',
  'kept_file.c',
  'maze_files.c',
  'name_proof.c',
  'search_packet.c',
  'system.c',
  'tls.c',
  include_directories: includes,
  dependencies: [base_dep, data_dep, arenas_dep, libuv, openssl, threads],
)
os_dep = declare_dependency(
  link_with: os_lib,
  include_directories: includes,
  dependencies: [base_dep, data_dep, arenas_dep, libuv, openssl, threads],
)
