# The page's modules that need no browser, under node. tests/e2e/test_page.py has the rest.
node = find_program('node', 'nodejs', required: get_option('tests'))
if not node.found()
  subdir_done()
endif

recorder = executable('record', 'record.c', dependencies: [rig_dep, platform_dep])
recorder_env = test_env
recorder_env.set('RECORDER', recorder.full_path())
test('page-decoders', node, args: files('decoders_test.mjs'), env: recorder_env, depends: recorder, suite: 'web', timeout: 300)
test('page-playback', node, args: files('playback_test.mjs'), suite: 'web')
test('page-text', node, args: files('text_test.mjs'), suite: 'web')
test('page-directions', node, args: files('directions_test.mjs'), suite: 'web')
test('page-storage', node, args: files('storage_test.mjs'), suite: 'web')
test('page-ticket', node, args: files('ticket_test.mjs'), suite: 'web')
