# Every build compiles this, so that the warnings count. Only pip's makes it into the package.
python_native_lib = static_library(
  'python_native',
  'native/distances.c',
  'native/exports.c',
  'native/game.c',
  'native/planes.c',
  'native/sight.c',
  dependencies: [protocol_dep, data_dep],
)
python_native_dep = declare_dependency(link_with: python_native_lib, dependencies: [protocol_dep, data_dep])

if get_option('python')
  package_python = import('python').find_installation(pure: false)
  package_python.install_sources(
    'pacbattle/__init__.py',
    'pacbattle/_native.py',
    'pacbattle/bot.py',
    'pacbattle/env.py',
    'pacbattle/game.py',
    'pacbattle/observations.py',
    'pacbattle/picture.py',
    'pacbattle/py.typed',
    subdir: 'pacbattle',
  )
  shared_library(
    'pacbattle',
    name_suffix: 'so',
    link_whole: python_native_lib,
    dependencies: [protocol_dep, data_dep],
    install: true,
    install_dir: package_python.get_install_dir() / 'pacbattle',
  )
endif
