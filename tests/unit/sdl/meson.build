unit_suites += {
  'sound': [sound_dep, files('../sound/cues_test.c', '../sound/synth_test.c')],
  'sdl': [
    window_dep,
    files(
      '../io/home.c',
      'app_test.c',
      'controls_test.c',
      'font_test.c',
      'form_test.c',
      'layout_test.c',
      'online_words_test.c',
      'options_test.c',
      'play_test.c',
      'preferences_test.c',
      'score_book_test.c',
      'script_test.c',
      'settings_test.c',
      'story_test.c',
      'text_entry_test.c',
      'wall_shape_test.c',
    ),
  ],
}
