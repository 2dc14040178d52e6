bot_needs = [match_dep]
bot_lib = static_library(
  'bot',
  'bot.c',
  'forecast.c',
  'ghost.c',
  'goals.c',
  'graph.c',
  'hero.c',
  'observation.c',
  'offline_match.c',
  'world/dodge.c',
  'world/threat_map.c',
  'world/world_bot.c',
  include_directories: includes,
  dependencies: bot_needs,
)
bot_dep = declare_dependency(link_with: bot_lib, include_directories: includes, dependencies: bot_needs)
