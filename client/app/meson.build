sdl2 = dependency('sdl2', version: '>=2.0.18', include_type: 'system', required: get_option('client'))
if not sdl2.found()
  subdir_done()
endif
sdl2_ttf = dependency('SDL2_ttf', version: '>=2.0.18', include_type: 'system')

window_needs = [json_dep, client_native_dep, client_render_dep, sdl_text_needs, data_dep, sdl2, sdl2_ttf, utf8proc, libuv, libm]
window_lib = static_library(
  'window',
  'app.c',
  'connection_flow.c',
  'file_kind.c',
  'history_saver.c',
  'lobby_text.c',
  'match_setup.c',
  'maze_list.c',
  'options.c',
  'personal_stats.c',
  'preferences.c',
  'room_display.c',
  'score_pager.c',
  'screen.c',
  'server_connection.c',
  'shell.c',
  'tournament_flow.c',
  'tournament_model.c',
  'tournament_text.c',
  'screens/attract.c',
  'screens/certificate.c',
  'screens/confirm_leave.c',
  'screens/failure.c',
  'screens/fixture.c',
  'screens/how_to.c',
  'screens/how_to_art.c',
  'screens/keys.c',
  'screens/lobby.c',
  'screens/match.c',
  'screens/names.c',
  'screens/prompt.c',
  'screens/quiz.c',
  'screens/replay.c',
  'screens/replays.c',
  'screens/result.c',
  'screens/scores.c',
  'screens/seats.c',
  'screens/servers.c',
  'screens/settings.c',
  'screens/setup.c',
  'screens/standby.c',
  'screens/title.c',
  'screens/title_animation.c',
  'screens/tournament.c',
  'screens/tournaments.c',
  'screens/waiting.c',
  'ui/form.c',
  'ui/rows.c',
  'ui/text_entry.c',
  'ui/widgets.c',
  sdl_sources,
  dependencies: window_needs,
)
window_dep = declare_dependency(link_with: window_lib, dependencies: window_needs)

game = executable('pacbattle', 'main.c', dependencies: window_dep, install: true)
