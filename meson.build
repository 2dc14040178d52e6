project(
  'pacbattle',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
definitions = [
  '-D_POSIX_C_SOURCE=200809L',
  '-D_DARWIN_C_SOURCE', # or the line above hides O_NOFOLLOW and mkdtemp on macOS
  '-DPRODUCT_VERSION="@0@"'.format(meson.project_version()),
]
warnings = ['-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla']
add_project_arguments(definitions, cc.get_supported_arguments(warnings), language: 'c')

if get_option('python')
  # The rules then call each other directly, as they do in a program.
  add_project_arguments('-fvisibility=hidden', language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

fs = import('fs')
build_python = find_program('python3')
includes = include_directories('.', 'common')
libm = cc.find_library('m', required: false)
msgpack = dependency('msgpack-c', 'msgpack')
zlib = dependency('zlib')
utf8proc = dependency('libutf8proc')

# Each layer is a library that uses only those before it.
subdir('common/base')
subdir('common/map')
subdir('common/nav')
subdir('common/data')
subdir('common/sim')
subdir('common/match')
subdir('common/bot')
subdir('common/quiz')
subdir('common/tournament')
subdir('common/view')
subdir('protocol')
subdir('client/python')
if get_option('python')
  subdir_done()
endif

threads = dependency('threads')
libuv = dependency('libuv')
openssl = dependency('openssl', version: '>=3.0')
qrencode = dependency('libqrencode')
inih = dependency('inih')
sqlite = dependency('sqlite3', version: '>=3.33')

subdir('protocol/json')
subdir('common/platform')
subdir('client/core')
subdir('client/render')
subdir('client/web')
subdir('server')
subdir('client/native')
subdir('client/native/sdl')
subdir('client/tool')
subdir('client/app')
subdir('deploy')
subdir('tests')
