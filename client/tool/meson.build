# Free of I/O, so that tests can compare it with the real client.
load_client_dep = declare_dependency(
  link_with: static_library('load_client', 'load/load_client.c', dependencies: client_core_dep),
  dependencies: client_core_dep,
)

seccomp = dependency('libseccomp', required: host_machine.system() == 'linux')

tool = executable(
  'pacbattle-tool',
  'arcade_command.c',
  'bot_spec.c',
  'class_list.c',
  'commands.c',
  'folders.c',
  'local_match.c',
  'main.c',
  'maze_command.c',
  'names_command.c',
  'path_command.c',
  'quiz_command.c',
  'records_command.c',
  'room_command.c',
  'roster.c',
  'server_args.c',
  'simulate_command.c',
  'string_list.c',
  'submissions.c',
  'workers.c',
  'external_bot/bot_protocol.c',
  'external_bot/bot_thread.c',
  'external_bot/dialogue.c',
  'external_bot/external_bot.c',
  'external_bot/process.c',
  'grade/grade_command.c',
  'grade/grade_tables.c',
  'grade/gradebook.c',
  'load/load_command.c',
  'sandbox/monitor.c',
  'sandbox/python.c',
  'sandbox/sandbox.c',
  'sandbox/syscall_filter.c',
  'tournament/admin_connection.c',
  'tournament/bot_pool.c',
  'tournament/hosted.c',
  'tournament/journal.c',
  'tournament/series.c',
  'tournament/student_ids.c',
  'tournament/tournament_args.c',
  'tournament/tournament_command.c',
  dependencies: [client_native_dep, load_client_dep, json_dep, libm, seccomp, utf8proc],
  install: true,
)

# For the tests, which see that the example plays.
starter = executable('starter', '../../examples/starter.c', dependencies: jansson)
