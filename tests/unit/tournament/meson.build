unit_suites += {
  'tournament': [json_dep, files('pairing_test.c', 'standings_test.c', 'swiss_test.c')],
}
