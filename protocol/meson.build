protocol_needs = [view_dep, bot_dep, quiz_dep, tournament_dep, zlib, msgpack, utf8proc]
protocol_sources = files(
  'codec.c',
  'compression.c',
  'framing.c',
  'invitation.c',
  'lobby.c',
  'maze_message.c',
  'messages.c',
  'names.c',
  'nav_debug_stream.c',
  'room.c',
  'scores_records.c',
  'signing.c',
  'snapshot.c',
  'state_message.c',
  'throng_stream.c',
  'tournaments.c',
  'view_stream.c',
  'replay/annotations.c',
  'replay/bots.c',
  'replay/build.c',
  'replay/file.c',
  'replay/read.c',
  'replay/verify.c',
)
protocol_lib = static_library(
  'protocol',
  protocol_sources,
  include_directories: includes,
  dependencies: protocol_needs,
)
protocol_dep = declare_dependency(link_with: protocol_lib, include_directories: includes, dependencies: protocol_needs)
