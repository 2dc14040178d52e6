arena_rig_dep = declare_dependency(
  link_with: static_library('arena-rig', 'rig.c', dependencies: [sim_dep, data_dep, open_ground_dep]),
  dependencies: [sim_dep, data_dep, open_ground_dep],
)

unit_suites += {
  'arena': [
    [arena_rig_dep, data_dep, protocol_dep, test_mazes_dep, allocations_dep],
    files('ghosts_test.c', 'heroes_test.c', 'layout_test.c', 'memory_test.c', 'state_test.c', 'upload_test.c'),
  ],
}
