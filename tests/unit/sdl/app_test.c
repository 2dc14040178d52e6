/* The screens, against the real server on loopback, drawn into memory. */
#include "client/app/app.h"
#include "client/app/screens/replay.h"
#include "client/app/ui/form.h"
#include "client/native/local_host_key.h"
#include "client/native/sdl/gfx.h"

#include "client/app/screens/confirm_leave.h"
#include "platform/files.h"
#include "platform/system.h"
#include "protocol/replay/bots.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TINY_MAZE "[['1','a','a','2'],['b','.','.','b'],['b','p','p','b'],['4','a','a','3']]"

static char folder[] = "/tmp/pacbattle-test-XXXXXX";
static char maze_path[PATH_SIZE];
static app_t apps[2];
static app_t *const host = &apps[0];
static app_t *const guest = &apps[1];
static SDL_Surface *surface;
static sprite_cache_t sprite_cache;

static void set_up(void)
{
    system_prepare_process();
    cr_redirect_stdout();
    cr_assert(mkdtemp(folder));
    setenv("XDG_CONFIG_HOME", folder, true);
    setenv("XDG_DATA_HOME", folder, true);
    setenv("XDG_STATE_HOME", folder, true);
    snprintf(maze_path, sizeof maze_path, "%s/tiny.js", folder);
    surface = SDL_CreateRGBSurfaceWithFormat(0, 640, 480, 32, SDL_PIXELFORMAT_RGB888);
    sprite_cache.gfx = sdl_gfx(SDL_CreateSoftwareRenderer(surface));
    for (app_t *app = apps; app < apps + COUNT_OF(apps); app++) {
        maze_list_fill(&app->maze_list, NULL);
        app->setup = match_setup_default(app == host ? "Ada" : "Bo");
        app->setup.listen = "127.0.0.1";
        app->setup.port = 0;
        app->shell.ui.page = layout_page(surface->w, surface->h);
        app->shell.ui.canvas = (canvas_t){.sprite_cache = &sprite_cache, .unit = 1, .opacity = 1};
        app_open(app, OPEN_MENU);
    }
}

static void remove_tree(const char *path)
{
    DIR *listing = opendir(path);
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        char inner[PATH_SIZE];
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) < PATH_SIZE) {
            remove_tree(inner);
        }
    }
    if (listing) {
        closedir(listing);
    }
    remove(path);
}

static void tear_down(void)
{
    app_close(guest);
    app_close(host);
    sprite_cache_clear(&sprite_cache);
    SDL_DestroyRenderer(sprite_cache.gfx.context);
    SDL_FreeSurface(surface);
    SDL_Quit();
    remove_tree(folder);
}

TestSuite(app, .init = set_up, .fini = tear_down);

static void run_frame(void)
{
    for (app_t *app = apps; app < apps + COUNT_OF(apps); app++) {
        app_update(app);
        app_draw(app);
    }
    SDL_RenderFlush(sprite_cache.gfx.context);
}

enum { POLL_MS = 20 };

#define AWAIT(condition)                                                                           \
    for (micros_t end = system_now() + SECONDS(30); run_frame(), !(condition);                     \
         SDL_Delay(POLL_MS)) {                                                                     \
        cr_assert_lt(system_now(), end, "never came true: %s", #condition);                        \
    }

static bool is_at(const app_t *app, const char *state)
{
    return strcmp(app_state(app), state) == 0;
}

static bool is_in_match(const app_t *app)
{
    return app_shown(app)->id == SCREEN_MATCH;
}

static banner_t leaving_words(const app_t *app)
{
    return confirm_leave_words(&app->flow.connection, &app->flow.tournament,
                               app_top(app)->id == SCREEN_ASK_TO_QUIT);
}

static void press(app_t *app, command_t command)
{
    app_input(app, (ui_input_t){.command = command, .row = NO_ROW});
}

static void drop(app_t *app, const char *text)
{
    error_text_t error;
    cr_assert(file_replace(maze_path, span_of_text(text), &error));
    app_drop_file(app, maze_path);
}

static void start_hosting(void)
{
    match_setup_set_purpose(&host->setup, PURPOSE_HOST);
    app_go(host, go(MOVE_CONNECT));
    AWAIT(is_at(host, "waiting"))
}

Test(app, a_dropped_maze_of_numbers_asks_for_its_legend)
{
    const char *numbers = "[[1,1,1,1,1], [1,2,2,3,1], [1,2,1,2,1], [1,2,2,2,1], [1,1,1,1,1]]";
    int32_t listed = host->maze_list.count;
    drop(host, numbers);
    cr_assert_eq(app_top(host)->id, SCREEN_LEGEND);
    press(host, COMMAND_BACK);
    cr_expect_eq(host->maze_list.count, listed);

    drop(host, numbers);
    press(host, COMMAND_DOWN);
    press(host, COMMAND_DOWN);
    press(host, COMMAND_LEFT); /* from a pellet to a dot */
    app_draw(host);
    press(host, COMMAND_ACCEPT);
    cr_assert_eq(app_top(host)->id, SCREEN_TITLE);
    cr_expect_eq(maze_count(host->maze_list.items[host->setup.maze].maze, TILE_DOT), 8);
}

Test(app, two_presses_play_a_bot_and_leaving_asks_first)
{
    press(host, COMMAND_ACCEPT);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_in_match(host))
    press(host, COMMAND_MINDS);
    press(host, COMMAND_NETWORK);
    AWAIT(host->flow.connection.scene.has_minds)

    press(host, COMMAND_BACK);
    cr_expect(is_at(host, "leave?") && strstr(leaving_words(host).detail, "forfeit"));
    AWAIT(host->flow.connection.scene.room.pause == PAUSE_ASKED)
    press(host, COMMAND_BACK);
    AWAIT(host->flow.connection.scene.room.pause == PAUSE_NONE)
    press(host, COMMAND_BACK);
    press(host, COMMAND_ACCEPT);
    cr_expect(is_at(host, "menu") && !host->flow.connection.server);
}

Test(app, a_dropped_moving_ai_map_is_played_as_an_arena)
{
    enum { SIDE = 80 };
    bytes_t text = {0};
    bytes_printf(&text, "type octile\r\nheight %d\r\nwidth %d\r\nmap\r\n", SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        bytes_printf(&text, "%c%s", i % 97 ? '.' : '@', i % SIDE == SIDE - 1 ? "\r\n" : "");
    }
    press(host, COMMAND_ACCEPT);
    drop(host, bytes_text(&text));
    bytes_free(&text);
    run_frame();
    press(host, COMMAND_ACCEPT);
    AWAIT(is_in_match(host))
    const scene_t *scene = &host->flow.connection.scene;
    cr_expect(scene->maze->terrain == TERRAIN_OPEN && scene->maze->width >= SIDE);
    press(host, COMMAND_MINDS);
    AWAIT(scene->has_nav_debug)
}

static local_history_page_t *kept(void)
{
    static local_history_page_t page;
    error_text_t error;
    cr_assert(local_history_list(0, LOCAL_HISTORY_PAGE_MAX, &page, &error));
    return &page;
}

Test(app, a_player_who_waits_is_quizzed_and_can_emote)
{
    const scene_t *scene = &host->flow.connection.scene;
    match_setup_set_purpose(&host->setup, PURPOSE_BOT);
    host->setup.settings.rounds = host->setup.settings.turn_seconds = 1;
    app_go(host, go(MOVE_CONNECT));
    AWAIT(is_in_match(host) && scene->quiz.has_question)
    press(host, COMMAND_FIRST_NUMBER + 2);
    press(host, COMMAND_EMOTE);
    press(host, COMMAND_FIRST_NUMBER);
    AWAIT(scene->quiz.has_verdict && scene->emotes[scene->local_seats[0]].kind == EMOTE_GOOD_LUCK)
    cr_expect_eq(scene->quiz.verdict.chosen, 2);
}

Test(app, a_match_is_kept_even_after_a_rematch_or_a_quick_exit)
{
    drop(host, TINY_MAZE);
    host->setup.settings = (settings_t){.mode = MODE_COOP, .rounds = 1};
    app_go(host, go(MOVE_CONNECT));
    AWAIT(is_at(host, "result"))
    press(host, COMMAND_REPLAY);
    AWAIT(is_at(host, "replay"))
    press(host, COMMAND_BACK);
    cr_expect(is_at(host, "result"));
    press(host, COMMAND_ACCEPT);
    press(host, COMMAND_REPLAY);
    AWAIT(is_at(host, "playing"))

    /* It leaves on the very frame that brings the second result. */
    while (kept()->count < 2) {
        cr_assert(host->flow.connection.link);
        SDL_Delay(5);
        app_update(host);
    }
    cr_expect(!kept()->entries[0].has_replay);
    app_go(host, go(MOVE_DISCONNECT));
    cr_expect(kept()->entries[0].has_replay && kept()->entries[1].has_replay);
}

static bytes_t make_replay(void)
{
    bytes_t file = {0};
    error_text_t error;
    cr_assert(replay_of_bots(&(settings_t){.rounds = 1, .turn_seconds = 5},
                             host->maze_list.items[0].maze, 1, &file, &error));
    return file;
}

static replay_player_t *player;

static replay_status_t after(command_t command, double seconds)
{
    press(host, command);
    run_frame();
    host->shell.ui.seconds += seconds;
    run_frame();
    return replay_player_status(player);
}

Test(app, a_dropped_replay_obeys_its_keys_and_its_timeline)
{
    bytes_t file = make_replay();
    error_text_t error;
    start_hosting();
    cr_assert(file_replace(maze_path, (span_t){file.data, file.size - 1}, &error));
    app_drop_file(host, maze_path);
    cr_expect(is_at(host, "waiting") && strstr(host->shell.toast.words.text, "cut short"));
    cr_assert(file_replace(maze_path, bytes_span(&file), &error));
    app_drop_file(host, maze_path);
    cr_assert(is_at(host, "replay"));

    /* This one takes its place, with a player that the test can ask. */
    player = replay_player_open(bytes_span(&file), &error);
    bytes_free(&file);
    screen_stack_push(&host->stack, &host->shell, SCREEN_REPLAY, replay_screen(player));

    cr_expect_eq(after(COMMAND_UP, 0.25).position, 30);
    cr_expect_eq(after(COMMAND_ACCEPT, 0.25).position, 30);
    cr_expect_eq(after(COMMAND_PREVIOUS, 0.25).position, 29);
    cr_expect_eq(after(COMMAND_RIGHT, 0).position, 329);
    cr_expect(after(COMMAND_MINDS, 0).minds && app_top(host)->heard->has_minds);
    cr_expect(after(COMMAND_END, 0).ended);
    int32_t last = after(COMMAND_NONE, 0).position;
    cr_expect_eq(after(COMMAND_ACCEPT, 0).position, 0);

    host->shell.ui.pointer =
        box_centre(host->shell.ui.hotspots[host->shell.ui.hotspot_count - 1].box);
    host->shell.ui.pointer_held = true;
    app_input(host, ui_click(&host->shell.ui));
    cr_expect_leq(abs(after(COMMAND_NONE, 0.25).position - last / 2), 1);
    host->shell.ui.pointer = (vec2f_t){0, 0};
    cr_expect_eq(after(COMMAND_NONE, 0.25).position, 0);
    host->shell.ui.pointer_held = false;
    cr_expect_eq(after(COMMAND_NONE, 0.25).position, 30);

    press(host, COMMAND_BACK);
    cr_expect(is_at(host, "waiting"));
}

Test(app, the_list_of_replays_pages_opens_and_deletes)
{
    enum { REPLAYS_PER_PAGE = 8 };
    bytes_t file = make_replay();
    error_text_t error;
    replay_t *replay = replay_open(bytes_span(&file), &error);
    for (int32_t i = 0; i <= REPLAYS_PER_PAGE; i++) {
        local_history_entry_t entry = {.server = {(char)('a' + i)},
                                       .date = i,
                                       .settings = replay->room.settings,
                                       .result = replay->result};
        cr_assert(local_history_save_result(&entry, &error));
        cr_assert(i > 0 || local_history_save_replay(&entry, bytes_span(&file), &error));
    }
    replay_close(replay);
    bytes_free(&file);

    app_go(host, go(SCREEN_REPLAYS));
    press(host, COMMAND_ACCEPT);
    cr_expect(is_at(host, "replays") && strstr(host->shell.toast.words.text, "Only the result"));
    press(host, COMMAND_UP);
    press(host, COMMAND_ACCEPT);
    cr_expect(is_at(host, "replay"));
    press(host, COMMAND_BACK);
    press(host, COMMAND_DELETE);
    run_frame();
    press(host, COMMAND_BACK);
    cr_expect(is_at(host, "replays") && kept()->total == REPLAYS_PER_PAGE + 1);
    press(host, COMMAND_DELETE);
    press(host, COMMAND_ACCEPT);
    cr_expect_eq(kept()->total, REPLAYS_PER_PAGE);
    cr_expect_str_eq(kept()->entries[REPLAYS_PER_PAGE - 1].server, "b");

    /* The last page is gone, so the one before it shows, and its matches can be chosen. */
    press(host, COMMAND_ACCEPT);
    cr_expect(host->shell.toast.until > 0 &&
              strstr(host->shell.toast.words.text, "Only the result"));
}

static bool shows_after(double seconds, const char *state)
{
    host->shell.ui.seconds += seconds;
    run_frame();
    return is_at(host, state);
}

Test(app, bots_play_on_an_idle_menu_until_any_input)
{
    cr_expect(shows_after(19, "menu") && shows_after(2, "demo"));
    press(host, COMMAND_ACCEPT);
    cr_expect(shows_after(19, "menu") && shows_after(2, "demo"));
    host->shell.ui.presses++;
    cr_expect(shows_after(0, "menu") && shows_after(21, "demo"));
    host->shell.ui.pointer.x += 20;
    cr_expect(shows_after(0, "menu"));
    app_go(host, go(SCREEN_QUIZ));
    cr_expect(shows_after(60, "quiz"));
    press(host, COMMAND_BACK);
    cr_expect(shows_after(1, "menu"));
}

Test(app, a_click_presses_what_is_drawn_under_it)
{
    run_frame();
    host->shell.ui.pointer = box_centre(host->shell.ui.hotspots[2].box);
    app_input(host, ui_click(&host->shell.ui));
    cr_assert(is_at(host, "friends"));
    run_frame();
    host->shell.ui.pointer = box_centre(host->shell.ui.hotspots[1].box);
    app_input(host, ui_click(&host->shell.ui));
    cr_expect(is_at(host, "set-up") && host->setup.purpose == PURPOSE_HOST);
}

static void expect_a_toast_to_cover_nothing(app_t *app)
{
    const ui_t *ui = &app->shell.ui;
    run_frame();
    box_t toast = widget_notice_box(ui, "Only a player can change the maze, between matches.");
    cr_assert_gt(ui->hotspot_count, 0);
    for (int32_t i = 0; i < ui->hotspot_count; i++) {
        box_t spot = ui->hotspots[i].box;
        cr_expect(spot.y >= toast.y + toast.h || spot.y + spot.h <= toast.y ||
                      spot.x >= toast.x + toast.w || spot.x + spot.w <= toast.x,
                  "hotspot %d of %s", i, app_state(app));
    }
}

static void finish_a_tiny_match(void)
{
    drop(host, TINY_MAZE);
    host->setup.settings = (settings_t){.mode = MODE_COOP, .rounds = 1};
    app_go(host, go(MOVE_CONNECT));
    AWAIT(is_at(host, "result"))
}

Test(app, a_toast_covers_no_button)
{
    expect_a_toast_to_cover_nothing(host);
    press(guest, COMMAND_ACCEPT);
    expect_a_toast_to_cover_nothing(guest);
    finish_a_tiny_match();
    expect_a_toast_to_cover_nothing(host);
}

Test(app, late_steering_changes_nothing_on_the_result)
{
    finish_a_tiny_match();
    for (int32_t i = 0; i < 22; i++) {
        press(host, i % 2 ? COMMAND_LEFT : COMMAND_DOWN);
        host->shell.ui.seconds += 0.25;
    }
    press(host, COMMAND_ACCEPT);
    cr_assert(is_at(host, "result"));
    AWAIT(is_at(host, "playing"))
    cr_expect_str_eq(host->flow.connection.scene.room.settings.maze, OWN_MAZE);
}

Test(app, a_late_press_for_a_lure_changes_nothing_on_the_result)
{
    const ui_input_t space = {.command = COMMAND_ACCEPT, .row = NO_ROW, .by_letter = true};
    finish_a_tiny_match();
    double appeared = host->shell.ui.seconds;
    host->shell.ui.seconds += 10;
    press(host, COMMAND_DOWN); /* to a button whose effect shows at once */
    host->shell.ui.seconds = appeared;
    app_input(host, space);
    host->shell.ui.pad_names = true;
    press(host, COMMAND_ACCEPT);
    cr_assert(is_at(host, "result"));
    host->shell.ui.seconds += 1;
    app_input(host, space);
    cr_expect(is_at(host, "set-up"));
}

Test(app, the_result_changes_the_mode_and_keeps_the_bots)
{
    const scene_t *scene = &host->flow.connection.scene;
    finish_a_tiny_match();
    host->shell.ui.seconds += 10;
    press(host, COMMAND_DOWN);
    press(host, COMMAND_ACCEPT);
    cr_assert(is_at(host, "set-up"));
    press(host, COMMAND_RIGHT);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "result") && scene->room.settings.mode == MODE_VERSUS)
    press(host, COMMAND_ACCEPT);
    AWAIT(is_in_match(host))
    cr_expect_eq(scene->room.seats[1].state, SEAT_BOT);
}

Test(app, a_held_key_does_not_ask_for_more_mazes_than_the_server_allows)
{
    start_hosting();
    for (int32_t i = 0; i < 200; i++) {
        press(host, COMMAND_LEFT);
    }
    server_connection_start_with_bots(&host->flow.connection);
    AWAIT(!is_at(host, "waiting") && !is_at(host, "connecting"))
    cr_expect(is_in_match(host), "%s", app_state(host));
}

Test(app, a_dropped_maze_reaches_the_room_and_a_broken_one_changes_nothing)
{
    start_hosting();
    drop(host, "[['1','a'],['b'");
    cr_expect(strstr(host->shell.toast.words.text, "line 1"), "%s", host->shell.toast.words.text);
    cr_expect_eq(host->setup.maze, 0);
    drop(host, TINY_MAZE);
    AWAIT(host->flow.connection.scene.maze && host->flow.connection.scene.maze->width == 4)
    cr_expect_str_eq(host->flow.connection.scene.room.settings.maze, OWN_MAZE);
}

Test(app, an_own_maze_outlasts_new_settings_and_a_rematch_and_sets_no_best)
{
    drop(host, TINY_MAZE);
    host->setup.settings = (settings_t){.mode = MODE_COOP, .rounds = 1};
    app_go(host, go(MOVE_CONNECT));
    const scene_t *scene = &host->flow.connection.scene;
    AWAIT(is_at(host, "result"))
    cr_expect_eq(host->flow.connection.history_saver.entry.custom_reason, UNRATED_OWN_MAZE);
    result_t first = scene->result;
    settings_t changed = scene->room.settings;
    changed.level = 2;
    WITH_SESSION(host->flow.connection.link, session_change_settings(session, &changed));
    AWAIT(scene->room.settings.level == 2)
    press(host, COMMAND_ACCEPT);
    AWAIT(scene->room.state != ROOM_WAITING && strcmp(scene->room.match, first.match) != 0)
    cr_expect_str_eq(scene->room.settings.maze, OWN_MAZE);
    cr_expect_eq(scene->maze->width, 4);
}

Test(app, the_form_on_a_server_starts_from_its_standard)
{
    start_hosting();
    host->flow.connection.scene.standard.rounds = 6;
    form_t form = form_open(connection_flow_edit(&host->flow, SCREEN_NEW_ROOM), &host->maze_list);
    cr_expect_str_eq(form_value(&form, OPTION_ROUNDS).text, "6");
    form = form_open(connection_flow_edit(&host->flow, SCREEN_ROOM_SETTINGS), &host->maze_list);
    cr_expect_str_eq(form_value(&form, OPTION_UNRATED).text, "no: not standard");
}

Test(app, a_verdict_outlasts_a_change_of_maze)
{
    finish_a_tiny_match();
    host->shell.ui.seconds += 10;
    press(host, COMMAND_DOWN);
    press(host, COMMAND_DOWN);
    press(host, COMMAND_RIGHT);
    AWAIT(strcmp(host->flow.connection.scene.room.settings.maze, DEFAULT_MAZE) == 0)
    cr_expect_str_eq(host->flow.display.verdict.title.text, "ALL CLEAR");
}

Test(app, a_busy_port_is_named_and_a_free_one_is_offered)
{
    start_hosting();
    match_setup_set_purpose(&guest->setup, PURPOSE_HOST);
    guest->setup.port = host->flow.connection.address.port;
    app_open(guest, OPEN_MATCH);
    cr_assert(is_at(guest, "error"));
    cr_expect(strstr(guest->flow.failure.error.text, "in use"), "%s",
              guest->flow.failure.error.text);
    cr_expect_eq(guest->flow.exit_status, EXIT_FAILURE);

    press(guest, COMMAND_ACCEPT);
    AWAIT(is_at(guest, "waiting"))
    cr_expect_eq(guest->flow.exit_status, EXIT_SUCCESS);
}

Test(app, a_host_is_asked_before_ending_the_game_for_a_watcher)
{
    start_hosting();
    match_setup_set_purpose(&guest->setup, PURPOSE_WATCH);
    memcpy(guest->setup.address, host->flow.connection.invite.link, INVITATION_SIZE);
    app_go(guest, go(MOVE_CONNECT));
    AWAIT(host->flow.connection.scene.room.watchers == 1)
    press(host, COMMAND_BACK);
    cr_assert(is_at(host, "leave?"));
    cr_expect_null(strstr(leaving_words(host).detail, "forfeit"), "no match is running");
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(guest, "error"))
}

Test(app, every_way_out_of_a_rated_match_says_that_it_forfeits)
{
    start_hosting();
    match_setup_set_purpose(&guest->setup, PURPOSE_JOIN);
    memcpy(guest->setup.address, host->flow.connection.invite.link, INVITATION_SIZE);
    app_go(guest, go(MOVE_CONNECT));
    AWAIT(is_in_match(host) && is_in_match(guest))
    cr_assert(host->flow.connection.scene.room.rated);
    for (int32_t way = 0; way < 4; way++) {
        app_t *app = &apps[way / 2];
        app_go(app, go(way % 2 ? SCREEN_ASK_TO_QUIT : MOVE_LEAVE));
        run_frame();
        cr_assert(is_at(app, "leave?") && !app->done, "way %d", way);
        cr_expect(strstr(leaving_words(app).detail, "forfeit"), "way %d", way);
        cr_expect_eq(strcmp(leaving_words(app).title, "Stop hosting?") == 0, app == host);
        press(app, COMMAND_BACK);
    }
}

static void type(app_t *app, const char *text)
{
    app_input(app, (ui_input_t){.command = COMMAND_TYPE, .row = NO_ROW, .text = text});
}

static void click(app_t *app, command_t command, int32_t row)
{
    app_input(app, (ui_input_t){.command = command, .row = row});
}

enum {
    LOBBY_QUICK,
    LOBBY_CREATE,
    LOBBY_CODE,
    LOBBY_TV,
    LOBBY_DAILY,
    LOBBY_SCORES,
    LOBBY_TOURNAMENTS,
    LOBBY_NAME,
    LOBBY_FIRST_ROOM
};

static void meet_in_the_lobby(void)
{
    start_hosting();
    press(host, COMMAND_UP);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "lobby"))
    char address[ADDRESS_TEXT_SIZE];
    address_format(&host->flow.connection.address, address);
    press(guest, COMMAND_DOWN);
    press(guest, COMMAND_ACCEPT);
    cr_assert(is_at(guest, "name"));
    press(guest, COMMAND_ACCEPT);
    type(guest, address);
    press(guest, COMMAND_ACCEPT);
    AWAIT(is_at(guest, "lobby"))
}

static void join_by_code(app_t *app, const char *code)
{
    click(app, COMMAND_ACCEPT, LOBBY_CODE);
    type(app, code);
    press(app, COMMAND_ACCEPT);
}

Test(app, a_listed_room_starts_when_both_are_ready_for_its_latest_settings)
{
    meet_in_the_lobby();
    cr_expect_str_eq(guest->preferences.names[0], "Bo");
    click(host, COMMAND_ACCEPT, LOBBY_CREATE);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "waiting") && guest->flow.connection.scene.room_list.open_count == 1)
    press(host, COMMAND_ACCEPT);
    click(guest, COMMAND_ACCEPT, LOBBY_FIRST_ROOM);
    const room_info_t *room = &guest->flow.connection.scene.room;
    AWAIT(is_at(guest, "waiting") && room->seats[0].wants_rematch && room->rated)

    press(guest, COMMAND_DOWN);
    press(guest, COMMAND_ACCEPT);
    click(guest, COMMAND_RIGHT, OPTION_UNRATED);
    press(guest, COMMAND_ACCEPT);
    AWAIT(!room->rated && !host->flow.connection.scene.room.seats[0].wants_rematch)
    press(guest, COMMAND_UP);
    press(guest, COMMAND_ACCEPT);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_in_match(host) && is_in_match(guest))

    press(host, COMMAND_BACK);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "lobby") && is_at(guest, "result"))
    press(host, COMMAND_BACK);
    cr_expect(is_at(host, "leave?"));
    cr_expect_null(strstr(guest->flow.connection.scene.notice.text, "was there already"));
}

Test(app, a_private_room_takes_its_code_and_a_wrong_code_makes_no_room)
{
    meet_in_the_lobby();
    click(host, COMMAND_ACCEPT, LOBBY_CREATE);
    click(host, COMMAND_RIGHT, OPTION_ROUNDS);
    click(host, COMMAND_RIGHT, OPTION_PRIVATE);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "waiting"))
    cr_expect(host->flow.connection.scene.room.settings.is_private);
    join_by_code(guest, "wrong");
    AWAIT(is_at(guest, "lobby"))
    cr_expect(strstr(guest->shell.toast.words.text, "WRONG"), "%s", guest->shell.toast.words.text);
    join_by_code(guest, host->flow.connection.scene.room.name);
    AWAIT(is_at(guest, "waiting") && match_text_other_players(&host->flow.connection.scene) == 1)
    press(guest, COMMAND_ACCEPT);
    AWAIT(scene_is_ready(&guest->flow.connection.scene))
    cr_expect_str_empty(guest->flow.connection.scene.notice.text);
}

Test(app, a_quick_match_offers_other_modes_and_an_open_room)
{
    const scene_t *scene = &guest->flow.connection.scene;
    meet_in_the_lobby();
    click(guest, COMMAND_ACCEPT, LOBBY_QUICK);
    AWAIT(is_at(guest, "searching"))
    const command_t to_coop[] = {COMMAND_DOWN, COMMAND_DOWN, COMMAND_RIGHT, COMMAND_ACCEPT};
    for (size_t i = 0; i < COUNT_OF(to_coop); i++) {
        press(guest, to_coop[i]);
    }
    AWAIT(is_at(guest, "searching") && scene->room.settings.mode == MODE_COOP)

    click(host, COMMAND_ACCEPT, LOBBY_CREATE);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "waiting") && scene->room_list.open_count == 2)
    press(guest, COMMAND_DOWN);
    press(guest, COMMAND_DOWN);
    press(guest, COMMAND_ACCEPT);
    AWAIT(is_at(guest, "waiting"))
    cr_expect_str_eq(scene->room.name, host->flow.connection.scene.room.name);
}

Test(app, a_quick_match_offers_a_bot_only_after_a_wait)
{
    meet_in_the_lobby();
    click(guest, COMMAND_ACCEPT, LOBBY_QUICK);
    AWAIT(is_at(guest, "searching"))
    press(guest, COMMAND_ACCEPT);
    int32_t serial = host->flow.connection.scene.room_list_serial;
    AWAIT(host->flow.connection.scene.room_list_serial > serial)
    cr_assert(is_at(guest, "searching"));
    guest->shell.ui.seconds += 10;
    run_frame();
    press(guest, COMMAND_ACCEPT);
    AWAIT(is_in_match(guest))
}

Test(app, a_tv_that_is_opened_from_the_lobby_goes_back_to_it)
{
    meet_in_the_lobby();
    click(guest, COMMAND_ACCEPT, LOBBY_TV);
    AWAIT(is_at(guest, "tv") && guest->flow.connection.scene.scores_serial > 0)
    press(guest, COMMAND_BACK);
    AWAIT(is_at(guest, "lobby"))
}

static void ask_for_the_guests_name(void)
{
    meet_in_the_lobby();
    char elsewhere[PATH_SIZE];
    snprintf(elsewhere, sizeof elsewhere, "%s/another-computer", folder);
    setenv("XDG_DATA_HOME", elsewhere, true);
    click(host, COMMAND_ACCEPT, LOBBY_NAME);
    type(host, "BO");
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "name"))
    setenv("XDG_DATA_HOME", folder, true);
}

Test(app, the_next_free_name_is_offered_for_a_taken_one)
{
    ask_for_the_guests_name();
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "lobby"))
    cr_expect_str_eq(host->flow.connection.scene.people[0].name, "BO 2");
}

Test(app, giving_up_on_a_taken_name_keeps_the_old_one_and_the_server)
{
    ask_for_the_guests_name();
    press(host, COMMAND_BACK);
    AWAIT(is_at(host, "lobby"))
    cr_expect_str_eq(host->flow.connection.scene.people[0].name, "Ada");
    cr_expect_str_eq(host->preferences.names[0], "Ada");
}

Test(app, a_pad_spells_a_name)
{
    host->shell.ui.pad_names = true;
    press(host, COMMAND_DOWN);
    press(host, COMMAND_ACCEPT);
    const command_t presses[] = {COMMAND_LEFT, COMMAND_RIGHT, COMMAND_DOWN, COMMAND_ACCEPT};
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        press(host, presses[i]);
    }
    cr_expect_str_eq(host->setup.names[0], "AdB");
}

Test(app, a_quiz_stays_on_top_while_the_server_goes_away_beneath_it)
{
    meet_in_the_lobby();
    click(guest, COMMAND_ACCEPT, LOBBY_SCORES);
    app_go(guest, go(SCREEN_QUIZ));
    app_go(host, go(MOVE_DISCONNECT));
    AWAIT(!guest->flow.connection.link)
    cr_expect(is_at(guest, "quiz"));
    press(guest, COMMAND_BACK);
    cr_expect(is_at(guest, "error"));
    press(guest, COMMAND_BACK);
    cr_expect(is_at(guest, "servers"));
    press(guest, COMMAND_BACK);
    cr_expect(is_at(guest, "menu"));
}

Test(app, ones_own_match_closes_the_pages_and_viewers)
{
    start_hosting();
    press(host, COMMAND_SCORES);
    app_go(host, go(SCREEN_QUIZ));
    match_setup_set_purpose(&guest->setup, PURPOSE_JOIN);
    memcpy(guest->setup.address, host->flow.connection.invite.link, INVITATION_SIZE);
    app_go(guest, go(MOVE_CONNECT));
    AWAIT(is_in_match(host))
    cr_expect_eq(host->stack.count, 2);
}

Test(app, the_daily_challenge_needs_no_server_and_is_remembered)
{
    const scene_t *scene = &host->flow.connection.scene;
    app_go(host, go(MOVE_TO_DAILY));
    AWAIT(is_at(host, "daily") && scene->scores_serial > 0)
    press(host, COMMAND_ACCEPT);
    AWAIT(is_in_match(host))
    cr_expect(scene->room.solo.is_first_attempt);
    press(host, COMMAND_BACK);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "daily"))
    press(host, COMMAND_BACK);
    AWAIT(is_at(host, "menu"))

    app_go(host, go(MOVE_TO_DAILY));
    AWAIT(is_at(host, "daily") && scene->scores_serial > 0)
    cr_expect_eq(scene->scores.daily.streak, 1);
}

static bool offers(const app_t *app, const char *action)
{
    return app_top(app)->action && strcmp(app_top(app)->action, action) == 0;
}

/* With only the buttons that a pad has. */
static void pick(app_t *app, const char *action)
{
    AWAIT(app_top(app)->action)
    for (int32_t presses = 0; !offers(app, action); presses++) {
        cr_assert_lt(presses, 20, "%s does not offer: %s", app_state(app), action);
        press(app, COMMAND_DOWN);
        run_frame();
    }
    press(app, COMMAND_ACCEPT);
}

static void host_a_tournament(int32_t format)
{
    app_go(host, go(SCREEN_FRIENDS));
    press(host, COMMAND_UP);
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "new tournament"))
    for (int32_t shown = FORMAT_DROP_IN; shown != format; shown--) {
        press(host, COMMAND_LEFT);
    }
    press(host, COMMAND_ACCEPT);
    AWAIT(is_at(host, "host's controls") && host->flow.tournament.model.is_whole)
}

static void enter_the_tournament(app_t *app)
{
    AWAIT(is_at(app, "tournament") && offers(app, "Enter"))
    press(app, COMMAND_ACCEPT);
    AWAIT(app->flow.tournament.has_entered)
}

static void bring_guest_to_the_tournament(const char *host_name)
{
    match_setup_set_purpose(&guest->setup, PURPOSE_JOIN);
    snprintf(guest->setup.address, ADDRESS_TEXT_SIZE, "%s:%d", host_name,
             host->flow.connection.address.port);
    guest->setup.entrance = JOIN_BROWSE;
    guest->setup.via_lobby = true;
    app_go(guest, go(MOVE_CONNECT));
    AWAIT(is_at(guest, "lobby"))
    app_go(guest, go(SCREEN_TOURNAMENTS));
    AWAIT(offers(guest, "Open"))
    press(guest, COMMAND_ACCEPT);
    enter_the_tournament(guest);
}

Test(app, a_host_runs_a_drop_in_from_the_menu)
{
    const tournament_model_t *model = &host->flow.tournament.model;
    host_a_tournament(FORMAT_DROP_IN);
    cr_expect_eq(model->summary.state, TOURNAMENT_WAITING);
    cr_expect_eq(model->summary.terms.seconds, 30 * 60);
    bring_guest_to_the_tournament("127.0.0.1");
    pick(host, "Start");
    AWAIT(model->summary.seconds_left > 0 && model->row_count == 1)

    pick(host, "Withdraw a player");
    pick(host, "Choose");
    AWAIT(is_at(host, "sure?"))
    press(host, COMMAND_BACK);
    cr_expect_null(host->flow.tournament.host.link);
    pick(host, "Choose");
    press(host, COMMAND_ACCEPT);
    AWAIT(model->rows[0].withdrawn)

    pick(host, "Stop the clock");
    press(host, COMMAND_ACCEPT);
    AWAIT(model->summary.state == TOURNAMENT_FINISHED)
}

Test(app, a_host_who_comes_back_is_led_to_their_unfinished_tournament)
{
    const tournament_model_t *model = &host->flow.tournament.model;
    host_a_tournament(FORMAT_DROP_IN);
    bring_guest_to_the_tournament("127.0.0.1");
    pick(host, "Start");
    AWAIT(model->summary.seconds_left > 0)
    app_go(host, go(MOVE_DISCONNECT));

    app_go(host, go(MOVE_CONNECT));
    AWAIT(is_at(host, "host's controls") && model->is_whole)
    cr_expect_eq(model->summary.state, TOURNAMENT_RUNNING);
    cr_expect_eq(model->row_count, 1);
}

Test(app, a_host_corrects_the_result_of_a_knockout)
{
    const tournament_model_t *model = &host->flow.tournament.model;
    host_a_tournament(FORMAT_KNOCKOUT);
    pick(host, "Start");
    AWAIT(host->shell.toast.until > 0)
    cr_expect_eq(model->summary.state, TOURNAMENT_WAITING, "it started with nobody");
    bring_guest_to_the_tournament("127.0.0.1");
    pick(host, "Table and matches");
    enter_the_tournament(host);
    pick(host, "Host's controls");
    pick(host, "Start");
    AWAIT(is_at(guest, "match ready") && is_at(host, "match ready"))

    app_go(host, go(SCREEN_HOST_CONTROLS));
    AWAIT(model->row_count == 2)
    pick(host, "Withdraw a player");
    AWAIT(is_at(host, "withdraw a player"))
    app_input(host,
              (ui_input_t){.command = COMMAND_ACCEPT,
                           .row = (int32_t)(tournament_model_row(model, "Bo") - model->rows)});
    press(host, COMMAND_ACCEPT);
    AWAIT(model->summary.state == TOURNAMENT_FINISHED)
    cr_expect_str_eq(model->fixtures[0].names[model->fixtures[0].ruling.winner], "Ada");

    pick(host, "Correct a result");
    pick(host, "Choose");
    AWAIT(is_at(host, "who won?"))
    press(host, COMMAND_ACCEPT);
    AWAIT(model->summary.corrections == 1 && model->fixtures[0].ruling.is_corrected)
    cr_expect_str_eq(model->fixtures[0].names[model->fixtures[0].ruling.winner], "Bo");
}

Test(app, a_host_elsewhere_is_asked_for_the_key_until_it_is_right)
{
    const tournament_model_t *model = &guest->flow.tournament.model;
    host_a_tournament(FORMAT_DROP_IN);
    bring_guest_to_the_tournament("127.1"); /* loopback, under a name that no key is offered for */
    pick(guest, "Big screen…");
    pick(guest, "Start");
    cr_assert(is_at(guest, "host's key"));
    app_input(guest, (ui_input_t){COMMAND_PASTE, NO_ROW, false, "a-wrong-key"});
    press(guest, COMMAND_ACCEPT);
    AWAIT(strstr(guest->shell.toast.words.text, "not the host's key"))

    address_t address = host->flow.connection.address;
    char key[HOST_KEY_SIZE];
    cr_assert(local_host_key_find(&address, key));
    pick(guest, "Start");
    drop(guest, phrase("%s\n", key).text);
    press(guest, COMMAND_ACCEPT);
    AWAIT(model->summary.state == TOURNAMENT_RUNNING)
    pick(guest, "Cancel it");
    press(guest, COMMAND_ACCEPT);
    AWAIT(model->summary.state == TOURNAMENT_CANCELLED)
}
