base_sources = files(
  'alloc.c',
  'args.c',
  'bytes.c',
  'error.c',
  'faults.c',
  'lines.c',
  'text.c',
)
base_needs = [utf8proc]
# The Python package reads no CSV, so its users need not install the library.
if not get_option('python')
  base_sources += files('csv.c')
  base_needs += cc.find_library('csv', has_headers: 'csv.h')
endif
base_lib = static_library(
  'base',
  base_sources,
  include_directories: includes,
  implicit_include_directories: false, # or <csv.h> would find ours
  dependencies: base_needs,
)
base_dep = declare_dependency(
  link_with: base_lib,
  include_directories: includes,
)
