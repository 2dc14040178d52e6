test('maze-tool', find_program('maze_tool.sh'), args: [tool], env: test_env, suite: 'e2e')

e2e_programs = programs + starter

# The server as it is built where there is no clang. Its own page takes the place of the library's.
page_without_module = custom_target(
  'page_without_module',
  input: page_files,
  output: 'page_without_module.c',
  command: [pack_page, '--lacking', 'clang'],
)
e2e_programs += executable(
  'server-without-module',
  page_without_module,
  objects: server.extract_all_objects(recursive: false),
  dependencies: server_io_dep,
)

if host_machine.system() == 'linux'
  e2e_programs += executable('without-ipv6', 'without_ipv6.c')
endif

e2e_args = pytest_args + ['--build', meson.project_build_root(), meson.current_source_dir()]

# Matches run in real time and mostly sleep, so many run at once, and beside the other tests.
test(
  'programs',
  python,
  args: e2e_args + ['-n', '16', '-m', 'not browser'],
  env: test_env,
  depends: e2e_programs,
  suite: 'e2e',
  priority: 1,
  timeout: 900,
)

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
