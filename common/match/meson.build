match_needs = [sim_dep]
match_sources = files(
  'input_log.c',
  'match.c',
  'resimulate.c',
  'settings.c',
  'standard.c',
  'turn.c',
  'turn_state.c',
)
match_lib = static_library(
  'match',
  match_sources,
  include_directories: includes,
  dependencies: match_needs,
)
match_dep = declare_dependency(link_with: match_lib, include_directories: includes, dependencies: match_needs)
