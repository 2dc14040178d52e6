fuzz_support = static_library('fuzz-support', 'forgery.c', 'script.c', dependencies: [protocol_dep, data_dep])

# The tool is one program, so a fuzzing build compiles its readers a second time.
tool_readers = files(
  '../../client/tool/bot_spec.c',
  '../../client/tool/class_list.c',
  '../../client/tool/commands.c',
  '../../client/tool/roster.c',
  '../../client/tool/folders.c',
  '../../client/tool/local_match.c',
  '../../client/tool/server_args.c',
  '../../client/tool/string_list.c',
  '../../client/tool/submissions.c',
  '../../client/tool/sandbox/monitor.c',
  '../../client/tool/sandbox/python.c',
  '../../client/tool/sandbox/sandbox.c',
  '../../client/tool/sandbox/syscall_filter.c',
  '../../client/tool/external_bot/bot_protocol.c',
  '../../client/tool/external_bot/dialogue.c',
  '../../client/tool/external_bot/process.c',
  '../../client/tool/external_bot/external_bot.c',
  '../../client/tool/tournament/journal.c',
  '../../client/tool/tournament/series.c',
  '../../client/tool/tournament/student_ids.c',
  '../../client/tool/tournament/tournament_args.c',
  '../../client/tool/workers.c',
)
tool_readers_dep = declare_dependency(
  sources: get_option('fuzz') ? tool_readers : [],
  dependencies: [client_native_dep, json_dep, seccomp],
)

# NAME_fuzz.c, with its first inputs in seeds/NAME. The script `run` builds and runs them all.
fuzz_targets = {
  'csv': [base_dep],
  'http': [http_rig_dep],
  'maze': [maze_promises_dep, nav_dep],
  'quiz': [quiz_dep],
  'replay': [client_core_dep, data_dep],
  'rooms': [rig_dep],
  'roster': [tool_readers_dep],
  'server': [rig_dep],
  'session': [client_core_dep, json_dep],
  'state': [protocol_dep, data_dep],
  'text': [tool_readers_dep, server_io_dep],
  'wire': [protocol_dep],
  'world': [protocol_dep, data_dep],
}

fuzzers = []
foreach name, dependencies : fuzz_targets
  if get_option('fuzz')
    fuzzers += executable(name + '-fuzz', name + '_fuzz.c', link_args: '-fsanitize=fuzzer', link_with: fuzz_support, dependencies: dependencies)
  else
    # Compiled in every build, so that a target cannot fall behind the code that it calls.
    fuzzers += static_library(name + '-fuzz', name + '_fuzz.c', dependencies: dependencies)
  endif
endforeach
alias_target('fuzzers', fuzzers)
