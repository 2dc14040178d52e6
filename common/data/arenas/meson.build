# In the order in which pickers show them.
embedded_arenas = custom_target(
  'embedded_arenas',
  input: files('forum.maze', 'foundry.maze', 'grove.maze'),
  output: 'embedded_arenas.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_ARENAS', '@INPUT@'],
)

arenas_dep = declare_dependency(
  link_with: static_library(
    'arenas',
    'arenas.c',
    embedded_arenas,
    include_directories: includes,
    dependencies: [data_dep],
  ),
  include_directories: includes,
  dependencies: [data_dep],
)
