unit_suites += {
  'protocol': [json_dep, files('framing_test.c', 'json_test.c', 'names_test.c', 'scores_test.c', 'settings_test.c', 'throng_test.c')],
}
