view_sources = files(
  'capture.c',
)
view_lib = static_library(
  'view',
  view_sources,
  include_directories: includes,
  dependencies: [match_dep],
)
view_dep = declare_dependency(
  link_with: view_lib,
  include_directories: includes,
  dependencies: [match_dep],
)
