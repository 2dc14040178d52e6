test('maze-tool', find_program('maze_tool.sh'), args: [tool], env: test_env, suite: 'e2e')

e2e_programs = programs + starter

# The server as it is built where there is no clang, and as a later release, which has a file more.
# The page of each takes the place of the library's.
other_pages = {
  'without-module': [page_files, 'clang'],
  'of-another-edition': [[page_files, module, files('meson.build')], lacking_text],
}
foreach name, page : other_pages
  other_page = custom_target(
    'page-' + name,
    input: page[0],
    output: 'page-@0@.c'.format(name),
    command: [pack_page, '--lacking', page[1]],
  )
  e2e_programs += executable(
    'server-' + name,
    other_page,
    objects: server.extract_all_objects(recursive: false),
    dependencies: server_io_dep,
  )
endforeach

if host_machine.system() == 'linux'
  e2e_programs += executable('without-ipv6', 'without_ipv6.c')
  e2e_programs += shared_module(
    'system-calls',
    'system_calls.c',
    name_prefix: '',
    c_args: get_option('fuzz') ? ['-fno-sanitize=fuzzer-no-link'] : [],
    override_options: ['b_sanitize=none'],
    dependencies: cc.find_library('dl', required: false),
  )
endif

e2e_args = pytest_args + ['--build', meson.project_build_root(), meson.current_source_dir()]

# Sanitizers cannot see into a browser, and they make a window's drawing very slow. The unit suite
# sdl takes them through the window's screens instead.
is_sanitized = get_option('b_sanitize') != 'none'

# Matches run in real time and mostly sleep, so many run at once, and beside the other tests.
test(
  'programs',
  python,
  args: e2e_args + ['-n', '16', '-m', is_sanitized ? 'not browser and not window' : 'not browser'],
  env: test_env,
  depends: e2e_programs,
  suite: 'e2e',
  priority: 1,
  timeout: 900,
)

if is_sanitized
  subdir_done()
endif

# A browser takes much of a core, and a page that is starved of time loses its connection.
test(
  'browsers',
  python,
  args: e2e_args + ['-n', '3', '-m', 'browser'],
  env: test_env,
  depends: e2e_programs,
  suite: 'e2e',
  is_parallel: false,
  priority: -1,
  timeout: 900,
)
