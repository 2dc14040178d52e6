# One program for each layer, linked against that layer and those before it.
unit_suites = {
  'base': [base_dep, files('base/args_test.c', 'base/csv_test.c', 'base/fixed_test.c', 'base/text_test.c')],
  'map': [
    [maze_promises_dep, test_mazes_dep],
    files(
      'map/broken_mazes_test.c',
      'map/code_mazes_test.c',
      'map/foreign_formats_test.c',
      'map/maze_complete_test.c',
      'map/maze_files_test.c',
      'map/maze_generate_test.c',
      'map/native_format_test.c',
    ),
  ],
  'nav': [[nav_dep, test_mazes_dep, libm], files('nav/grid_search_test.c')],
  'nav-grid': [
    [scenario_dep, test_mazes_dep],
    files(
      'nav/behaviour_test.c',
      'nav/field_test.c',
      'nav/pathfinder_test.c',
      'nav/grids.c',
      'nav/hpa_test.c',
      'nav/walk_search_test.c',
    ),
  ],
  'nav-open-ground': [open_ground_dep, files('nav/crowd_test.c', 'nav/navmesh_test.c', 'nav/orca_test.c')],
  'sim': [
    [script_dep, platform_dep],
    files(
      'sim/board_test.c',
      'sim/brain_test.c',
      'sim/fright_test.c',
      'sim/collision_test.c',
      'sim/house_test.c',
      'sim/hunter_test.c',
      'sim/levels_test.c',
      'sim/rig.c',
    ),
  ],
  'match': [
    [script_dep, test_mazes_dep],
    files(
      'match/bot_test.c',
      'match/duel_test.c',
      'match/hunters_test.c',
      'match/match_test.c',
      'match/no_escape_test.c',
      'match/offline_test.c',
      'match/settings_test.c',
      'match/staging.c',
      'match/standard_test.c',
      'match/turn_state_test.c',
      'match/turn_test.c',
    ),
  ],
  'python': [python_native_dep, files('python/game_test.c')],
  'quiz': [
    [protocol_dep, data_dep, platform_dep],
    files('quiz/questions_test.c', 'quiz/quiz_test.c', 'quiz/sheets_test.c'),
  ],
  'replay': [
    [client_native_dep, data_dep, json_dep],
    files(
      'replay/annotations_test.c',
      'replay/chart_test.c',
      'replay/local_history_test.c',
      'replay/player_test.c',
      'replay/recording.c',
      'replay/replay_test.c',
    ),
  ],
  'view': [
    [view_dep, script_dep, data_dep],
    files('match/staging.c', 'view/capture_test.c', 'view/mutated_state_test.c'),
  ],
  'io': [
    client_native_dep,
    files(
      'io/files_test.c',
      'io/home.c',
      'io/identity_test.c',
      'io/ip_test.c',
      'io/recent_test.c',
      'io/seat_file_test.c',
    ),
  ],
  'client': [
    load_client_dep,
    files('client/address_test.c', 'client/highlights_test.c', 'client/lesson_test.c', 'client/load_client_test.c', 'client/lure_cursor_test.c', 'client/proofs_test.c', 'client/sample_test.c', 'client/stick_test.c'),
  ],
}
subdir('protocol')
subdir('store')
subdir('swarm')
subdir('arena')
subdir('doors')
subdir('hosting')
subdir('web')
subdir('released')
subdir('tournament')
subdir('render')
if sdl2.found()
  subdir('sdl')
endif

# These have reference algorithms or a painter of their own, which must be fast.
computing_suites = ['nav', 'nav-grid', 'nav-open-ground', 'render']

foreach name, suite : unit_suites
  program = executable(
    name + '-test',
    suite[1],
    c_args: test_args,
    dependencies: [suite[0], criterion],
    override_options: name in computing_suites ? [] : unoptimised,
  )
  test(name, program, args: ['-j1'], depends: name == 'sdl' ? [server] : [], env: test_env, suite: 'unit', timeout: 300)
endforeach
