# Debian 12 has no llhttp library, but its node-llhttp has the C files.
llhttp = dependency('libllhttp', version: '>=8', required: false)
if not llhttp.found()
  if not fs.exists('/usr/share/llhttp/llhttp.c')
    error('llhttp 8 or later is missing: install libllhttp-dev, or else node-llhttp')
  endif
  llhttp_includes = include_directories('/usr/share/include/llhttp', is_system: true)
  llhttp_lib = static_library(
    'llhttp',
    '/usr/share/llhttp/api.c',
    '/usr/share/llhttp/http.c',
    '/usr/share/llhttp/llhttp.c',
    include_directories: llhttp_includes,
    c_args: '-w',
  )
  llhttp = declare_dependency(link_with: llhttp_lib, include_directories: llhttp_includes)
endif
wslay = cc.find_library('wslay', has_headers: 'wslay/wslay.h')

web_lib = static_library(
  'web',
  'api.c',
  'assets.c',
  'exchange.c',
  'http_connection.c',
  'invitations.c',
  'metrics.c',
  'proxy_trust.c',
  'request.c',
  'response.c',
  'routes.c',
  'store_queue.c',
  'web.c',
  'websocket.c',
  embedded_page,
  include_directories: includes,
  dependencies: [server_core_dep, json_dep, platform_dep, llhttp, wslay, openssl, zlib],
)
web_dep = declare_dependency(link_with: web_lib, dependencies: [server_core_dep, json_dep, wslay, openssl])
