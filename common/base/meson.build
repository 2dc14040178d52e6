base_lib = static_library(
  'base',
  'alloc.c',
  'args.c',
  'bytes.c',
  'csv.c',
  'error.c',
  'lines.c',
  'text.c',
  include_directories: includes,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: includes,
)
