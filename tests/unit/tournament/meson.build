unit_suites += {
  'tournament': [json_dep, files('pairing_test.c', 'standings_test.c', 'swiss_test.c')],
}
unit_suites += {
  'protocol': [
    json_dep,
    files('../protocol/framing_test.c', '../protocol/json_test.c', '../protocol/names_test.c', '../protocol/scores_test.c', '../protocol/throng_test.c'),
  ],
}
