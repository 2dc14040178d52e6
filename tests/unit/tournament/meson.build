unit_suites += {
  'tournament': [json_dep, files('../../../client/tool/roster.c', 'drop_in_test.c', 'pairing_test.c', 'roster_test.c', 'standings_test.c', 'swiss_test.c')],
}
