bot_needs = [match_dep]
bot_sources = files(
  'bot.c',
  'forecast.c',
  'ghost.c',
  'goals.c',
  'graph.c',
  'hero.c',
  'lurer.c',
  'observation.c',
  'offline_match.c',
  'world/dodge.c',
  'world/threat_map.c',
  'world/world_bot.c',
)
bot_lib = static_library(
  'bot',
  bot_sources,
  include_directories: includes,
  dependencies: bot_needs,
)
bot_dep = declare_dependency(link_with: bot_lib, include_directories: includes, dependencies: bot_needs)
