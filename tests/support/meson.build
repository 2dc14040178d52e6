maze_promises_dep = declare_dependency(
  link_with: static_library('maze-promises', 'maze_promises.c', dependencies: [map_dep]),
  dependencies: [map_dep],
)

test_mazes_dep = declare_dependency(
  link_with: static_library('test-mazes', 'mazes.c', c_args: test_args, dependencies: [platform_dep, criterion]),
  dependencies: [platform_dep],
)

script_sources = files('script.c', 'small_mazes.c', 'world_script.c')
script_dep = declare_dependency(
  link_with: static_library('script', script_sources, dependencies: [match_dep]),
  dependencies: [bot_dep],
)

scenario_dep = declare_dependency(
  link_with: static_library('scenario', 'scenario.c', c_args: test_args, dependencies: [platform_dep, nav_dep]),
  dependencies: [platform_dep, nav_dep, libm],
)

open_ground_dep = declare_dependency(
  link_with: static_library('open-ground', 'any_angle.c', 'crowds.c', c_args: test_args, dependencies: scenario_dep),
  dependencies: scenario_dep,
)

allocations_dep = declare_dependency(
  sources: files('allocations.c'),
  link_args: ['-Wl,--wrap=alloc_zeroed,--wrap=alloc_resize'],
  dependencies: [base_dep],
)
