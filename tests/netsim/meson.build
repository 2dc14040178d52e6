rig_lib = static_library(
  'rig',
  'fake_store.c',
  'fake_workers.c',
  'pipe.c',
  'referee.c',
  'rig.c',
  'scenario.c',
  dependencies: [client_core_dep, server_core_dep, platform_dep],
)
rig_dep = declare_dependency(link_with: rig_lib, dependencies: [client_core_dep, server_core_dep, platform_dep])

netsim = executable(
  'netsim-test',
  'absence_test.c',
  'bot_ladder_test.c',
  'chaos_test.c',
  'cpu_share_test.c',
  'correction_test.c',
  'daily_test.c',
  'drop_in_test.c',
  'duel_test.c',
  'fair_play_test.c',
  'foul_play_test.c',
  'habits.c',
  'lag_test.c',
  'leaving_test.c',
  'lobby_test.c',
  'names_test.c',
  'pacing_test.c',
  'quiz_test.c',
  'return_test.c',
  'rooms_test.c',
  'signed_test.c',
  'storm_test.c',
  'tournament_habits.c',
  'tournament_test.c',
  'world_test.c',
  # The sanitizers are several times slower, and a plain build has run all the seeds.
  c_args: get_option('b_sanitize') == 'none' ? [] : [
    '-DSTORM_MATCHES=150',
    '-DCHAOS_RUNS=10',
    '-DLEAVING_RUNS=50',
  ],
  dependencies: [rig_dep, load_client_dep, criterion, libm],
  override_options: unoptimised,
)
test('netsim', netsim, args: ['-j1'], env: test_env, suite: 'netsim', timeout: 600)
