#include "client/app/app.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/screens/confirm_leave.h"
#include "client/app/screens/layers.h"
#include "client/render/draw/palette.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TOAST_SECONDS 3.0
#define TOAST_LETTERS_PER_SECOND 25.0

void app_show(app_t *app, const screen_t *screen)
{
    if (app->screen != screen) {
        app->screen = screen;
        app->screen_since = app->ui.seconds;
        app->ui.hotspot_count = 0;
        /* It must be off the board by the end of the countdown. */
        if (screen == &MATCH_SCREEN) {
            app->toast.until = fmin(app->toast.until, app->ui.seconds + TOAST_SECONDS);
        }
    }
}

void app_show_form(app_t *app)
{
    app->form_from_servers = app->screen == &SERVERS_SCREEN;
    app->form = form_open(&app->setup, &app->maze_list);
    app_show(app, &SETUP_SCREEN);
}

error_text_t app_sentence(const char *text)
{
    error_text_t sentence;
    error_set(&sentence, "%s", text);
    size_t word = strspn(text, "abcdefghijklmnopqrstuvwxyz'");
    if (text[0] >= 'a' && text[0] <= 'z' && text[word] == ' ') {
        sentence.text[0] -= 'a' - 'A';
    }
    return sentence;
}

void app_toast(app_t *app, colour_t colour, const char *text)
{
    app->toast.words = app_sentence(text);
    app->toast.colour = colour;
    app->toast.from_server = false;
    app->toast.until =
        app->ui.seconds + TOAST_SECONDS + (double)strlen(text) / TOAST_LETTERS_PER_SECOND;
}

void app_dismiss_toast(app_t *app)
{
    app->toast.until = app->toast.from_server ? app->toast.until : 0;
}

void app_announce(app_t *app, colour_t colour, const char *text)
{
    app_toast(app, colour, text);
    app->toast.from_server = true;
    app->toast.until += TOAST_SECONDS;
}

void app_disconnect(app_t *app)
{
    tournament_flow_close(&app->online.entrant);
    server_connection_end(&app->connection);
    app->ended_match[0] = 0;
    app->leaving = STAYING;
    app->from_command_line = false;
    app->toast.until = 0;
    app_show(app, &TITLE_SCREEN);
}

void app_report(app_t *app, const char *text)
{
    fprintf(stderr, PRODUCT_SLUG ": %s\n", text);
    if (app->from_command_line) {
        app->exit_status = EXIT_FAILURE;
    }
}

static void fail(app_t *app, const char *title, error_text_t error)
{
    app_report(app, error.text);
    app->failure.title = title;
    app->failure.error = app_sentence(error.text);
    app->failure.offers_free_port =
        app->connection.hosting && !app->connection.link && app->setup.port != 0;
    app_disconnect(app);
    app_show(app, &FAILURE_SCREEN);
}

void app_dial(app_t *app)
{
    char server[ADDRESS_TEXT_SIZE];
    server_connection_format_server(&app->connection, server);
    text_copy(app->connection.options.password, PASSWORD_SIZE,
              strcmp(server, app->setup.password_server) == 0 ? app->setup.password : "");
    tournament_flow_forget_link(&app->online.entrant);
    server_connection_dial(&app->connection);
    app->notice_serial = 0;
    app->shows_minds = false;
    app->leaving = STAYING;
    app->online.waiting_focus = 0;
    app_resume(app);
}

void app_start(app_t *app)
{
    address_t address;
    session_options_t options;
    error_text_t error;
    if (!match_setup_resolve(&app->setup, &app->maze_list, &address, &options, &error)) {
        app_toast(app, COLOUR_DANGER, error.text);
        return;
    }
    bytes_t maze_text = {0};
    if (options.purpose != JOIN_ROOM) {
        options.settings = app->online.quick_settings;
    } else if (app->setup.maze != NOT_SHELVED) {
        maze_list_write(&app->maze_list.items[app->setup.maze], &maze_text);
    }
    options.maze_text = bytes_span(&maze_text);
    if (server_connection_begin(&app->connection, &app->setup, address, &options, &error)) {
        app->online.lobby = (lobby_list_t){0};
        app->online.room_must_exist = false;
        app_dial(app);
    } else {
        fail(app, match_setup_is_offline(&app->setup) ? "Cannot start" : "Cannot host", error);
    }
    bytes_free(&maze_text);
}

void app_open(app_t *app, opening_t opening)
{
    const match_setup_t *setup = &app->setup;
    settings_t *quick = &app->online.quick_settings;
    *quick = setup->settings;
    if (setup->maze != NOT_SHELVED) {
        text_copy(quick->maze, sizeof quick->maze, app->maze_list.items[setup->maze].maze->name);
    }
    app_show(app, &TITLE_SCREEN);
    if (opening == OPEN_FORM) {
        app_show_form(app);
    } else if (opening == OPEN_MATCH) {
        app->from_command_line = true;
        if (setup->via_lobby) {
            lobby_flow_with_name(app, app_start);
        } else {
            app_start(app);
        }
    }
}

void app_close(app_t *app)
{
    tournament_flow_close(&app->online.entrant);
    server_connection_end(&app->connection);
    discovery_stop(app->online.servers.discovery);
    layers_close(app);
    maze_list_free(&app->maze_list);
    names_screen_close(&app->names_screen);
}

static void announce_result(app_t *app, const scene_t *scene)
{
    const result_t *result = &scene->result;
    if (strcmp(app->ended_match, result->match) != 0) {
        memcpy(app->ended_match, result->match, sizeof app->ended_match);
        app->verdict = match_text_result(scene);
        bytes_t line = {0};
        result_add_json(&line, result);
        puts(bytes_text(&line));
        fflush(stdout);
        bytes_free(&line);
    }
}

static const screen_t *screen_for(const app_t *app, const scene_t *scene)
{
    join_purpose_t purpose = app->connection.options.purpose;
    bool on_air =
        scene->status == SESSION_JOINED && scene->in_room && scene->room.state != ROOM_WAITING;
    if (purpose == JOIN_TV && !on_air) {
        return &TV_SCREEN;
    }
    if (scene->status == SESSION_CONNECTING) {
        return app->online.entrant.is_cut_off ? &SERVER_DOWN_SCREEN : &CONNECTING_SCREEN;
    }
    if (!scene->in_room) {
        return app->online.entrant.model.query.id ? &TOURNAMENT_SCREEN : &LOBBY_SCREEN;
    }
    if (purpose == JOIN_QUICK && scene->room.state == ROOM_WAITING) {
        return &SEARCHING_SCREEN;
    }
    if (scene->has_result) {
        return &RESULT_SCREEN;
    }
    bool drawable = scene->has_view && scene->maze;
    if (scene->room.state == ROOM_PLAYING) {
        /* Until the first frame arrives, a screen that needs none stays. */
        return drawable                       ? &MATCH_SCREEN
               : app->screen == &MATCH_SCREEN ? &CONNECTING_SCREEN
                                              : app->screen;
    }
    bool playing_out = scene->room.state == ROOM_FINISHED && app->screen == &MATCH_SCREEN;
    return playing_out && drawable  ? &MATCH_SCREEN
           : scene->room.tournament ? &FIXTURE_SCREEN
                                    : &WAITING_SCREEN;
}

/* Any other screen that is opened during a visit stays until it is left, and takes Esc itself. */
static bool follows_scene(const screen_t *screen)
{
    return screen == &CONNECTING_SCREEN || screen == &WAITING_SCREEN || screen == &MATCH_SCREEN ||
           screen == &RESULT_SCREEN || screen == &LOBBY_SCREEN || screen == &SEARCHING_SCREEN ||
           screen == &TV_SCREEN || screen == &FIXTURE_SCREEN;
}

void app_resume(app_t *app)
{
    app_show(app, &CONNECTING_SCREEN);
    app_show(app, screen_for(app, &app->connection.scene));
}

void app_update(app_t *app)
{
    layers_update(app);
    servers_update(app);
    tv_update(app);
    tournament_flow_keep_trying(app);
    if (!app->connection.link) {
        return;
    }
    server_connection_refresh(&app->connection);
    const scene_t *scene = &app->connection.scene;
    effects_update(&app->effects, scene);
    world_camera_update(&app->world_camera, scene, app->ui.seconds);
    server_connection_follow_hero(&app->connection, app->world_camera.heroes[0]);
    if (scene->has_result) {
        announce_result(app, scene);
    }
    if (scene->notice_serial != app->notice_serial) {
        app->notice_serial = scene->notice_serial;
        app_announce(app, COLOUR_WARNING, scene->notice.text);
    }
    if (scene->status == SESSION_FAILED && scene->refusal == REFUSED_BY_HOST) {
        layers_close(app);
        fail(app, "The host has sent you away", scene->error);
        return;
    }
    if (lobby_flow_update(app)) {
        return;
    }
    /* A result is still worth reading after its server has gone. */
    if (scene->status == SESSION_FAILED && !scene->has_result) {
        fail(app,
             scene->in_room                ? "The game has ended"
             : app->connection.has_arrived ? "The server is out of reach"
                                           : "Cannot join",
             scene->error);
        return;
    }
    if (scene->status == SESSION_JOINED) {
        app->exit_status = EXIT_SUCCESS;
    }
    bool must_play = scene->local_count > 0 && scene->room.state == ROOM_PLAYING;
    if (follows_scene(app->screen) || app->screen == &SERVER_DOWN_SCREEN || must_play) {
        app_show(app, screen_for(app, scene));
    }
    leaving_update(app);
    room_extras_update(app);
}

void app_input(app_t *app, ui_input_t input)
{
    if (layers_input(app, input) || room_extras_input(app, input)) {
        return;
    }
    if (app->screen != &MATCH_SCREEN) {
        app_dismiss_toast(app);
    }
    if (app->leaving != STAYING) {
        leaving_input(app, input);
    } else if (follows_scene(app->screen) && input.command == COMMAND_BACK) {
        leaving_ask(app, false);
    } else {
        app->screen->input(app, input);
    }
}

void app_announce_maze(app_t *app, int32_t place, const maze_warnings_t *notes)
{
    error_text_t words;
    error_set(&words, "The maze is \"%s\"", app->maze_list.items[place].maze->name);
    for (int32_t i = 0; i < notes->count; i++) {
        fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", notes->texts[i]);
        if (strlen(words.text) + strlen(notes->texts[i]) + 2 < ERROR_TEXT_SIZE) {
            error_set(&words, "%s%s %s", words.text, i ? ";" : ":", notes->texts[i]);
        }
    }
    app_toast(app, notes->count ? COLOUR_WARNING : COLOUR_INFO, words.text);
}

void app_drop_file(app_t *app, const char *path)
{
    if (layers_drop_file(app, path)) {
        return;
    }
    const scene_t *scene = &app->connection.scene;
    if (scene->room.tournament) {
        app_toast(app, COLOUR_WARNING, "A tournament's maze is its host's to choose.");
        return;
    }
    if (scene->in_room && (scene->status != SESSION_JOINED || scene->local_count == 0 ||
                           scene->room.state == ROOM_PLAYING)) {
        app_toast(app, COLOUR_WARNING, "Only a player can change the maze, between matches.");
        return;
    }
    maze_warnings_t notes = {0};
    error_text_t error;
    match_setup_t *setup = app->screen == &SETUP_SCREEN ? app->form.setup : &app->setup;
    int32_t mode = scene->in_room ? scene->room.settings.mode : setup->settings.mode;
    int32_t place = maze_list_add_file(&app->maze_list, path, mode, &notes, &error);
    if (place == NOT_SHELVED) {
        app_toast(app, COLOUR_DANGER, error.text);
        return;
    }
    if (scene->in_room && !maze_list_suits(&app->maze_list, place, mode)) {
        app_toast(app, COLOUR_WARNING,
                  "That map is too large for this mode. Choose Arena in the room's settings, and "
                  "drop it again.");
        return;
    }
    app_announce_maze(app, place, &notes);
    match_setup_set_maze(&app->setup, &app->maze_list, place);
    if (scene->in_room) {
        server_connection_bring_maze(&app->connection, &app->maze_list.items[place]);
    } else if (app->screen == &SETUP_SCREEN) {
        match_setup_set_maze(setup, &app->maze_list, place);
        app->form = form_open(setup, &app->maze_list);
    }
}

void app_draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const scene_t *scene = &app->connection.scene;
    vec2f_t foot = {box_centre(ui->page.box).x, ui->page.box.h - FOOTER_HEIGHT - 12};
    double width = fmin(ui->page.box.w - 20, 520);
    ui->hotspot_count = 0;
    const screen_t *layer = layers_top(app);
    (layer ? layer : app->screen)->draw(app);
    if (!layer && app->screen != &TV_SCREEN && scene->status == SESSION_RECONNECTING) {
        ui_cover(ui);
        widget_dialog(
            ui,
            (banner_t){"Reconnecting…", app_sentence(scene->error.text).text, COLOUR_WARNING, 0},
            &(hint_t){COMMAND_BACK, "Give up"}, 1);
    }
    if (app->leaving != STAYING) {
        leaving_draw(app);
    }
    if (ui->seconds < app->toast.until) {
        canvas_t faded = canvas_faded(&ui->canvas, (app->toast.until - ui->seconds) * 3);
        widget_notice(&faded, foot, width, app->toast.colour, app->toast.words.text);
    }
}

bool app_takes_text(const app_t *app)
{
    return app->screen == &SETUP_SCREEN || app->screen == &SERVERS_SCREEN ||
           app->screen == &NAME_SCREEN || app->screen == &CODE_SCREEN ||
           app->screen == &PASSWORD_SCREEN;
}

const char *app_state(const app_t *app)
{
    const scene_t *scene = &app->connection.scene;
    return layers_top(app)                         ? layers_top(app)->state
           : app->online.entrant.asks_to_withdraw  ? "withdraw?"
           : app->leaving != STAYING               ? "leave?"
           : scene->status == SESSION_RECONNECTING ? "reconnecting"
           : app->screen == &MATCH_SCREEN          ? match_text_state(scene)
                                                   : app->screen->state;
}
