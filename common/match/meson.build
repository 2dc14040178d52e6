match_needs = [sim_dep]
match_sources = files(
  'duel.c',
  'input_log.c',
  'match.c',
  'resimulate.c',
  'rules_id.c',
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
