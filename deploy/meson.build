# What `meson install` puts beside the programs.
datadir = get_option('datadir')
pkgdatadir = datadir / 'pacbattle-server'  # with the prefix ~/.local, share/pacbattle is the data
paths = {
  'bindir': get_option('prefix') / get_option('bindir'),
  'sbindir': get_option('prefix') / get_option('sbindir'),
  'pkgdatadir': get_option('prefix') / pkgdatadir,
}

install_data('../server/pacbattle.ini', install_dir: pkgdatadir)
install_data('../LICENSE', 'NOTICES.md', install_dir: datadir / 'doc/pacbattle')

subdir('man')

if host_machine.system() != 'linux'
  subdir_done()
endif

# systemd and the desktops look in these folders under both /usr and /usr/local.
templates = [
  ['systemd/system.service.in', 'lib/systemd/system', 'pacbattle-server.service'],
  ['systemd/user.service.in', datadir / 'systemd/user', 'pacbattle-server.service'],
  ['systemd/tmpfiles.conf.in', 'lib/tmpfiles.d', 'pacbattle.conf'],
]
if is_variable('game')
  # xdg-open cannot read quotes, so they come only where they must.
  game_path = paths['bindir'] / 'pacbattle'
  paths += {'game': game_path.contains(' ') ? '"@0@"'.format(game_path) : game_path}
  templates += [['desktop/pacbattle.desktop.in', datadir / 'applications', 'pacbattle.desktop']]
  install_data('desktop/pacbattle.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('desktop/pacbattle.xml', install_dir: datadir / 'mime/packages')
  meson.add_install_script('desktop/refresh', get_option('prefix') / datadir)
endif

foreach template : templates
  filled = configure_file(input: template[0], output: '@BASENAME@', configuration: paths)
  install_data(filled, install_dir: template[1], rename: template[2])
endforeach
install_data('systemd/sysusers.conf', install_dir: 'lib/sysusers.d', rename: 'pacbattle.conf')
configure_file(
  input: 'systemd/pacbattle-admin.in',
  output: '@BASENAME@',
  configuration: paths,
  install_dir: get_option('sbindir'),
  install_mode: 'rwxr-xr-x',
)
