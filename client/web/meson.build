# The page's libraries are the system's, or else those that `npm ci` has put in this folder.
# Each is served as a module of its package's name, whose default export is the library.
library_files = {
  'pako': 'dist/pako.min.js',
  'tweetnacl': 'nacl.min.js', # the fast build would save 30 ms, and cost 4 KB
}
library_folders = ['/usr/share/nodejs', '/usr/lib/node_modules', meson.current_source_dir() / 'node_modules']

lacking = []
pack_options = []
library_paths = []
libraries = {}
foreach name, file : library_files
  found = ''
  foreach folder : library_folders
    if found == '' and fs.exists(folder / name / file)
      found = folder / name / file
      libraries += {name: found}
      library_paths += found
    endif
  endforeach
  pack_options += ['--library', name, found]
  if found == ''
    lacking += 'node-' + name
  endif
endforeach

esbuild = find_program('esbuild', required: false)
if esbuild.found()
  pack_options += ['--esbuild', esbuild.full_path()]
endif
libdeflate = find_program('libdeflate-gzip', required: false)
if libdeflate.found()
  pack_options += ['--libdeflate-gzip', libdeflate.full_path()]
endif

subdir('module')
subdir('page')
page_files += files('../../deploy/NOTICES.md')

lacking_text = get_option('browser').disabled() ? 'the option browser' : ', '.join(lacking)
summary('Play in a browser', has_module ? 'yes' : 'no, without ' + lacking_text)

pack_page = [build_python, files('pack.py'), pack_options, '@OUTPUT@', '@INPUT@']
embedded_page = custom_target(
  'embedded_page',
  input: [page_files, module],
  output: 'embedded_page.c',
  depend_files: library_paths,
  command: [pack_page, '--lacking', lacking_text],
)
