# The page's modules that need no browser, under node. tests/e2e/test_page.py has the rest.
node = find_program('node', 'nodejs', required: get_option('tests'))
if not node.found()
  subdir_done()
endif

test('page-directions', node, args: files('directions_test.mjs'), suite: 'web')
test('page-storage', node, args: files('storage_test.mjs'), suite: 'web')
test('page-ticket', node, args: files('ticket_test.mjs'), suite: 'web')
test(
  'page-state',
  node,
  args: [
    files('state_test.mjs'),
    meson.get_compiler('c').cmd_array(),
    ['-I', meson.project_source_root(), '-I', meson.project_source_root() / 'common'],
  ],
  suite: 'web',
)
