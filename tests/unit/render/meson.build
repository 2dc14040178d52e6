# These link no SDL and no font library.
unit_suites += {
  'sound': [client_render_dep, files('../sound/synth_test.c', '../sound/triggers_test.c')],
  'render': [
    [client_render_dep, data_dep, platform_dep],
    files(
      '../replay/recording.c',
      'camera_test.c',
      'font_test.c',
      'layout_test.c',
      'lure_overlay_test.c',
      'match_text_test.c',
      'match_view_test.c',
      'race_text_test.c',
      'software_gfx.c',
      'solo_text_test.c',
      'wall_shape_test.c',
      'world_camera_test.c',
    ),
  ],
}
