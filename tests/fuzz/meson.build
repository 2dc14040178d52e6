# NAME_fuzz.c, with its first inputs in seeds/NAME. The script `run` builds and runs them all.
fuzz_targets = {
  'csv': [base_dep],
  'http': [porch_dep],
  'maze': [maze_promises_dep],
  'quiz': [match_dep],
  'replay': [client_core_dep, data_dep],
  'server': [rig_dep],
  'session': [client_core_dep],
}

fuzzers = []
foreach name, dependencies : fuzz_targets
  if get_option('fuzz')
    fuzzers += executable(name + '-fuzz', name + '_fuzz.c', link_args: '-fsanitize=fuzzer', dependencies: dependencies)
  else
    # Compiled in every build, so that a target cannot fall behind the code that it calls.
    fuzzers += static_library(name + '-fuzz', name + '_fuzz.c', dependencies: dependencies)
  endif
endforeach
alias_target('fuzzers', fuzzers)
