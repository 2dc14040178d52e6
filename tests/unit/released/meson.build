unit_suites += {
  'released': [
    [client_native_dep, server_io_dep],
    files('../io/home.c', 'client_files_test.c', 'protocol_test.c', 'server_files_test.c'),
  ],
}
