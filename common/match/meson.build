subdir('roamer')

match_lib = static_library(
  'match',
  'bot.c',
  'bot_forecast.c',
  'bot_ghost.c',
  'bot_hero.c',
  'bot_map.c',
  'bot_pursuit.c',
  'bot_wants.c',
  'log.c',
  'log_run.c',
  'match.c',
  'offline.c',
  'quiz.c',
  'quiz_csv.c',
  'result.c',
  'settings.c',
  'sight.c',
  'standard.c',
  'turn.c',
  'turn_state.c',
  roamer_sources,
  include_directories: includes,
  dependencies: [world_dep],
)
match_dep = declare_dependency(
  link_with: match_lib,
  include_directories: includes,
  dependencies: [world_dep],
)
