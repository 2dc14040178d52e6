unit_suites += {
  'hosting': [
    [rig_dep, server_io_dep, declare_dependency(link_args: '-Wl,--wrap=alloc_from_system')],
    files(
      '../../netsim/habits.c',
      '../store/store_rig.c',
      'name_admin_test.c',
      'campus_test.c',
      'config_test.c',
      'eligibility_test.c',
      'admission_test.c',
      'limits_test.c',
      'memory_account_test.c',
      'out_of_memory_test.c',
      'records_test.c',
      'recount_test.c',
      'admin_test.c',
    ),
  ],
}
