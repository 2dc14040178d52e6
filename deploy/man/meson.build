# The pages quote the programs' own --help, which a cross build cannot run.
if not meson.can_run_host_binaries()
  subdir_done()
endif

pages = {
  'pacbattle-server.6': server,
  'pacbattle-admin.8': server,
  'pacbattle-tool.6': tool,
  'pacbattle.ini.5': files('../../server/pacbattle.ini'),
}
if is_variable('game')
  pages += {'pacbattle.6': game}
endif

fill_page = find_program('fill_page.py')
foreach page, subject : pages
  custom_target(
    page,
    input: [page + '.in', subject],
    output: page,
    command: [fill_page, '@INPUT0@', '@INPUT1@', '@OUTPUT@', meson.project_version()],
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[-1],
  )
endforeach
