sim_lib = static_library(
  'sim',
  'brain.c',
  'doorways.c',
  'fright.c',
  'ghost.c',
  'hero.c',
  'hits.c',
  'house.c',
  'hunter_goals.c',
  'hunter_senses.c',
  'hunter_way.c',
  'levels.c',
  'sim.c',
  'sim_map.c',
  include_directories: includes,
  dependencies: [nav_dep],
)
sim_dep = declare_dependency(
  link_with: sim_lib,
  include_directories: includes,
  dependencies: [nav_dep],
)
