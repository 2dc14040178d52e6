test('maze-tool', find_program('maze_tool.sh'), args: [tool], env: test_env, suite: 'e2e')

e2e_programs = programs + starter
if host_machine.system() == 'linux'
  e2e_programs += executable('without-ipv6', 'without_ipv6.c')
endif

# Matches run in real time and mostly sleep, so many run at once, and beside the other tests.
test(
  'programs',
  python,
  args: pytest_args + ['-n', '16', '--build', meson.project_build_root(), meson.current_source_dir()],
  env: test_env,
  depends: e2e_programs,
  suite: 'e2e',
  priority: 1,
  timeout: 900,
)
