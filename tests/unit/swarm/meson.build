swarm_rig_dep = declare_dependency(
  link_with: static_library('swarm-rig', 'rig.c', 'watch.c', dependencies: protocol_dep),
  dependencies: protocol_dep,
)

unit_suites += {
  'swarm': [
    [swarm_rig_dep, allocations_dep],
    files('barred_field_test.c', 'goal_test.c', 'labyrinth_test.c', 'play_test.c', 'world_bot_test.c', 'state_test.c'),
  ],
}
