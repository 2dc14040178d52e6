sdl_sources = files(
  'audio.c',
  'bindings.c',
  'controls.c',
  'key_names.c',
  'unifont.c',
  'window.c',
)
