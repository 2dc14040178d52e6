criterion = dependency('criterion', required: get_option('tests'))
if not criterion.found()
  subdir_done()
endif

# Other people's data is read in place, from a folder named shared beside the checkout.
test_args = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]

# The sanitizers are several times slower, and a plain build has run every case. So under them the
# longest sweeps take one case in this many.
sweep_args = ['-DSWEEP_STRIDE=@0@'.format(get_option('b_sanitize') == 'none' ? 1 : 4)]
test_args += sweep_args

# Criterion passes a run with a leak or undefined behaviour unless the sanitizers stop it.
test_env = environment({
  'ASAN_OPTIONS': 'abort_on_error=1',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

# Optimising Criterion's macros takes half of a test's compile time, and the time of a test goes to the
# libraries that it calls.
unoptimised = ['optimization=0']

subdir('support')
subdir('netsim')
subdir('unit')
subdir('web')
subdir('golden')
subdir('wasm')
subdir('fuzz')
subdir('bench')

# Packaged modules belong to the system's Python, which need not be the first on the PATH.
python = disabler()
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', 'import pytest, xdist, Xlib', check: false).returncode() == 0
    python = candidate
  endif
endforeach
if is_disabler(python)
  python_needs = 'the layering and end-to-end tests need pytest, pytest-xdist and python-xlib'
  assert(not get_option('tests').enabled(), python_needs)
  warning(python_needs)
endif
pytest_args = ['-B', '-m', 'pytest']

programs = [server, tool]
if is_variable('game')
  programs += game
endif

subdir('layering')
subdir('e2e')
