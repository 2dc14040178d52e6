unit_suites += {
  'released': [client_native_dep, files('../io/home.c', 'client_files_test.c', 'protocol_test.c')],
}
