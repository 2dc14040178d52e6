embed = executable('embed', 'embed.c', native: true)

# In the order in which pickers show them.
embedded_mazes = custom_target(
  'embedded_mazes',
  input: files(
    'mazes/classic.maze',
    'mazes/pocket.maze',
    'mazes/tower.maze',
    'mazes/harbour.maze',
    'mazes/orbit.maze',
    'mazes/citadel.maze',
    'mazes/sluice.maze',
    'mazes/vault.maze',
  ),
  output: 'embedded_mazes.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_MAZES', '@INPUT@'],
)

embedded_arenas = custom_target(
  'embedded_arenas',
  input: files('arenas/forum.maze', 'arenas/foundry.maze', 'arenas/grove.maze'),
  output: 'embedded_arenas.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_ARENAS', '@INPUT@'],
)

embedded_questions = custom_target(
  'embedded_questions',
  input: files('questions.csv'),
  output: 'embedded_questions.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_QUESTIONS', '@INPUT@'],
)

data_lib = static_library(
  'data',
  'mazes.c',
  'questions.c',
  embedded_mazes,
  embedded_arenas,
  embedded_questions,
  include_directories: includes,
  dependencies: [map_dep],
)
data_dep = declare_dependency(
  link_with: data_lib,
  include_directories: includes,
  dependencies: [map_dep],
)
