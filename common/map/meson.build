map_sources = files(
  'door_zones.c',
  'doors.c',
  'dots.c',
  'formats.c',
  'geometry.c',
  'house.c',
  'maze.c',
  'maze_complete.c',
  'maze_generate.c',
  'maze_read.c',
  'maze_write.c',
  'native_doors.c',
  'playable.c',
  'reach.c',
  'read_berkeley.c',
  'read_js_array.c',
  'read_moving_ai.c',
  'read_native.c',
  'spawn_points.c',
  'wall_plan.c',
)
map_lib = static_library(
  'map',
  map_sources,
  include_directories: includes,
  dependencies: [base_dep],
)
map_dep = declare_dependency(
  link_with: map_lib,
  include_directories: includes,
  dependencies: [base_dep],
)
