# The client as WebAssembly. Meson has one C compiler to a build, so clang is called by hand.
module_sources = files(
  'json.c',
  'lesson_exports.c',
  'picture.c',
  'replay_exports.c',
  'session_exports.c',
  'setup.c',
  'signer.c',
  'sound.c',
  'source.c',
  'state.c',
)

# What the module has in place of the libraries, of which only the headers serve.
stand_in_sources = files(
  'stand_ins/msgpack.c',
  'stand_ins/utf8proc.c',
  'stand_ins/zlib.c',
)

module = []
has_module = false
if get_option('browser').disabled()
  subdir_done()
endif

clang = find_program('clang', required: false)
wasm_target = ['--target=wasm32-wasi', '-mbulk-memory']
if get_option('wasi_sysroot') != ''
  wasm_target += '--sysroot=' + get_option('wasi_sysroot')
endif
if not clang.found()
  lacking += 'clang'
elif run_command(
  clang,
  wasm_target,
  '-mexec-model=reactor',
  ['-x', 'c', '/dev/null', '-o', meson.current_build_dir() / 'probe.wasm'],
  check: false,
).returncode() != 0
  lacking += 'lld, wasi-libc or libclang-rt-dev-wasm32'
endif
if not esbuild.found()
  lacking += 'esbuild'
endif
has_module = get_option('browser').require(
  lacking.length() == 0,
  error_message: 'install ' + ', '.join(lacking),
).allowed()
if not has_module
  subdir_done()
endif

# Without the model, clang 14 crashes on errno.
wasm_flags = [wasm_target, '-ftls-model=local-exec', '-std=c11', '-Os', definitions, '-Wall', '-Wextra', warnings]
if get_option('werror')
  wasm_flags += '-Werror'
endif
# The libraries' headers come last, since the system's C library lies beside them.
foreach library : [msgpack, utf8proc, zlib]
  wasm_flags += ['-idirafter', library.get_variable(pkgconfig: 'includedir', default_value: '/usr/include')]
endforeach
ccache = find_program('ccache', required: false)
wasm_compile = [
  ccache.found() ? ccache : [],
  clang,
  wasm_flags,
  ['-I@SOURCE_ROOT@', '-I@SOURCE_ROOT@/common'],
  ['-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
]
# The stack comes first in memory, so that an overflow traps. With -O, clang would run any wasm-opt.
wasm_link = [
  clang,
  wasm_target,
  '-Wl,--strip-all,--stack-first,-z,stack-size=1048576',
  ['@INPUT@', '-o', '@OUTPUT@'],
]

# The linker keeps only what the exports reach.
wasm_sources = base_sources + map_sources + nav_sources + sim_sources + match_sources + bot_sources
wasm_sources += quiz_sources + tournament_sources + view_sources + protocol_sources
wasm_sources += client_core_sources + client_render_sources + stand_in_sources
# Tests link the shared objects into programs of their own.
wasm_objects = {'shared': [], 'own': []}
foreach part, sources : {'shared': wasm_sources, 'own': module_sources}
  foreach source : sources
    name = '@0@_@1@.o'.format(fs.name(fs.parent(source)), fs.stem(source))
    object = custom_target(name, input: source, output: name, depfile: name + '.d', command: wasm_compile)
    wasm_objects += {part: wasm_objects[part] + object}
  endforeach
endforeach

module = custom_target(
  'pacbattle.wasm',
  input: [wasm_objects['shared'], wasm_objects['own']],
  output: 'pacbattle.wasm',
  command: [wasm_link, '-mexec-model=reactor'],
)
