# Programs that must print the same natively and as WebAssembly, linked from the module's own objects.
if not has_module or not node.found()
  subdir_done()
endif

wasm_programs = {}
foreach program, sources : {'hashes': files('../golden/hashes.c') + script_sources, 'stand_ins': files('stand_ins.c')}
  objects = []
  foreach source : sources
    name = fs.stem(source) + '.o'
    objects += custom_target(name, input: source, output: name, depfile: name + '.d', command: [wasm_compile, test_args])
  endforeach
  name = program + '.wasm'
  wasm_programs += {
    program: custom_target(
      name,
      input: [objects, wasm_objects['shared']],
      output: name,
      command: wasm_link,
      build_by_default: true,
    ),
  }
endforeach

run_wasm = [node.full_path(), '--no-warnings', files('run.mjs'), libraries['pako']]
test('golden-wasm', hashes_script, args: ['check', run_wasm, wasm_programs['hashes']], suite: 'golden', timeout: 120)

native_stand_ins = executable('stand-ins', 'stand_ins.c', dependencies: protocol_dep)
test(
  'wasm-stand-ins',
  find_program('same_output.sh'),
  args: [native_stand_ins, run_wasm, wasm_programs['stand_ins']],
  env: test_env,
  suite: 'web',
  timeout: 120,
)
