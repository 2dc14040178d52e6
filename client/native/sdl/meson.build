sdl_text_needs = [
  dependency('fribidi', version: '>=1.0', include_type: 'system', required: get_option('client')),
  dependency('fontconfig', include_type: 'system', required: get_option('client')),
]
sdl_sources = files(
  'audio.c',
  'bidi.c',
  'bindings.c',
  'controls.c',
  'gfx.c',
  'key_names.c',
  'unifont.c',
  'window.c',
)
