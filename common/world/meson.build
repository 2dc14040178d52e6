world_sources = files('sketch.c', 'team.c', 'world.c', 'world_maze.c')
subdir('swarm')
subdir('arena')

world_lib = static_library(
  'world',
  world_sources,
  include_directories: includes,
  dependencies: [sim_dep],
)
world_dep = declare_dependency(
  link_with: world_lib,
  include_directories: includes,
  dependencies: [sim_dep],
)
