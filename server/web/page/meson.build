# Served under their base names, so the modules import each other from one folder.
page_files = files(
  'icon.svg',
  'index.html',
  'main.js',
  'page.css',
  'stage.css',
  'vendor/msgpack-licence.txt',
  'vendor/msgpack.min.js',
)
