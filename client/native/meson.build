client_native_needs = [client_core_dep, platform_dep, threads]
client_native_lib = static_library(
  'client_native',
  'child_server.c',
  'connection.c',
  'discovery.c',
  'identity.c',
  'known_hosts.c',
  'ladder_progress.c',
  'local_history.c',
  'local_host_key.c',
  'maze_request.c',
  'name_transfer.c',
  'recent.c',
  'record_file.c',
  'seat_file.c',
  'session_thread.c',
  include_directories: includes,
  dependencies: client_native_needs,
)
client_native_dep = declare_dependency(link_with: client_native_lib, include_directories: includes, dependencies: client_native_needs)
