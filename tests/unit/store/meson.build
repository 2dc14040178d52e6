unit_suites += {
  'store': [
    store_dep,
    files(
      'claims_test.c',
      'daily_test.c',
      'store_rig.c',
      'glicko_test.c',
      'handover_test.c',
      'ladder_test.c',
      'queries_test.c',
      '../replay/recording.c',
      'recovery_test.c',
      'remedies_test.c',
      'saves_test.c',
      'signatures_test.c',
      'score_file_test.c',
      'store_thread_test.c',
      'upgrade_test.c',
      'void_test.c',
    ),
  ],
}
