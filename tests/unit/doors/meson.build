door_watch_dep = declare_dependency(
  link_with: static_library('door-watch', 'watch.c', dependencies: [script_dep, data_dep]),
  dependencies: [script_dep, data_dep],
)

unit_suites += {
  'doors': [
    [door_watch_dep, view_dep, maze_promises_dep, test_mazes_dep],
    files('format_test.c', 'play_test.c', 'scattered_test.c', 'watch_test.c'),
  ],
}
