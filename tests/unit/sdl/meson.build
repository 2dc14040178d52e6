unit_suites += {
  'sdl': [
    window_dep,
    files(
      '../io/home.c',
      'app_test.c',
      'audio_test.c',
      'controls_test.c',
      'form_test.c',
      'invite_test.c',
      'lobby_text_test.c',
      'options_test.c',
      'play_test.c',
      'poor_link_test.c',
      'preferences_test.c',
      'score_pager_test.c',
      'series_test.c',
      'unifont_test.c',
      'settings_test.c',
      'text_entry_test.c',
      'tournament_test.c',
    ),
  ],
}
