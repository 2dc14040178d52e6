libcsv = cc.find_library('csv', has_headers: 'csv.h')
base_sources = files(
  'alloc.c',
  'args.c',
  'bytes.c',
  'csv.c',
  'error.c',
  'faults.c',
  'lines.c',
  'text.c',
)
base_lib = static_library(
  'base',
  base_sources,
  include_directories: includes,
  implicit_include_directories: false, # or <csv.h> would find ours
  dependencies: [libcsv, utf8proc],
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: includes,
)
