swarm_rig_dep = declare_dependency(
  link_with: static_library('swarm-rig', 'rig.c', 'watch.c', dependencies: protocol_dep),
  dependencies: protocol_dep,
)

# state_test.c counts allocations.
swarm_allocations = declare_dependency(link_args: ['-Wl,--wrap=alloc_zeroed,--wrap=alloc_resize'])

unit_suites += {
  'swarm': [
    [swarm_rig_dep, swarm_allocations],
    files('barred_field_test.c', 'labyrinth_test.c', 'play_test.c', 'roamer_test.c', 'state_test.c'),
  ],
}

benchmark('swarm', executable('swarm-bench', '../../bench/swarm_bench.c', dependencies: swarm_rig_dep), timeout: 600)
