client_core_sources = files(
  'address.c',
  'chart.c',
  'close_calls.c',
  'highlights.c',
  'input_sender.c',
  'join_writer.c',
  'local_input.c',
  'lure_cursor.c',
  'lure_sender.c',
  'playback.c',
  'predictor.c',
  'reconnect.c',
  'replay_player.c',
  'room_mirror.c',
  'scene.c',
  'scene_fill.c',
  'server_clock.c',
  'session.c',
  'session_queries.c',
  'stick.c',
)
client_core_lib = static_library(
  'client_core',
  client_core_sources,
  include_directories: includes,
  dependencies: [protocol_dep],
)
client_core_dep = declare_dependency(
  link_with: client_core_lib,
  include_directories: includes,
  dependencies: [protocol_dep],
)
