subdir('core')
subdir('store')
subdir('http')
subdir('io')

server = executable(
  'pacbattle-server',
  'main.c',
  dependencies: server_io_dep,
  install: true,
)
