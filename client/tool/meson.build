jansson = dependency('jansson')

tool = executable(
  'pacbattle-tool',
  'arcade_command.c',
  'bout.c',
  'contender.c',
  'load/load.c',
  'load/load_command.c',
  'main.c',
  'maze_command.c',
  'names_command.c',
  'path_command.c',
  'quiz_command.c',
  'place.c',
  'program/dialogue.c',
  'program/pilot.c',
  'program/process.c',
  'program/program.c',
  'records_command.c',
  'replay_command.c',
  'room_command.c',
  'simulate_command.c',
  'tournament/export.c',
  'tournament/host_proof.c',
  'tournament/hosted.c',
  'tournament/ledger.c',
  'tournament/offline.c',
  'tournament/order.c',
  'tournament/stable.c',
  'tournament/stay.c',
  'tournament/tournament_command.c',
  'workers.c',
  dependencies: [client_io_dep, tournament_dep, jansson],
  install: true,
)

# For the tests, which see that the example plays.
starter = executable('starter', '../../examples/starter.c', dependencies: jansson)
