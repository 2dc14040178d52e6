platform_needs = [base_dep, data_dep, libuv, openssl, qrencode, threads]
platform_lib = static_library(
  'platform',
  'files.c',
  'fingerprint.c',
  'host_key.c',
  'ip.c',
  'local_address.c',
  'locked_file.c',
  'maze_files.c',
  'name_keys.c',
  'qr_code.c',
  'search_packet.c',
  'system.c',
  'tls.c',
  include_directories: includes,
  dependencies: platform_needs,
)
platform_dep = declare_dependency(link_with: platform_lib, include_directories: includes, dependencies: platform_needs)
