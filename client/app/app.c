#include "client/app/app.h"

#include "base/product.h"
#include "client/app/screens/attract.h"
#include "client/app/screens/certificate.h"
#include "client/app/screens/confirm_leave.h"
#include "client/app/screens/daily.h"
#include "client/app/screens/failure.h"
#include "client/app/screens/fixture.h"
#include "client/app/screens/host_controls.h"
#include "client/app/screens/host_key.h"
#include "client/app/screens/how_to.h"
#include "client/app/screens/keys.h"
#include "client/app/screens/ladder.h"
#include "client/app/screens/lesson.h"
#include "client/app/screens/lobby.h"
#include "client/app/screens/match.h"
#include "client/app/screens/names.h"
#include "client/app/screens/new_tournament.h"
#include "client/app/screens/prompt.h"
#include "client/app/screens/quiz.h"
#include "client/app/screens/replay.h"
#include "client/app/screens/replays.h"
#include "client/app/screens/result.h"
#include "client/app/screens/scores.h"
#include "client/app/screens/searching.h"
#include "client/app/screens/servers.h"
#include "client/app/screens/settings.h"
#include "client/app/screens/setup.h"
#include "client/app/screens/standby.h"
#include "client/app/screens/title.h"
#include "client/app/screens/tournament.h"
#include "client/app/screens/tournaments.h"
#include "client/app/screens/waiting.h"
#include "data/questions.h"
#include "platform/maze_files.h"
#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

screen_t *app_top(const app_t *app)
{
    return screen_stack_top(&app->stack, ROLES_ALL);
}

screen_t *app_shown(const app_t *app)
{
    return screen_stack_top(&app->stack, ROLES_BENEATH | ROLE_VIEWER);
}

/* The screen under any viewers and dialogs. */
static screen_t *beneath(const app_t *app)
{
    return screen_stack_top(&app->stack, ROLES_BENEATH);
}

/* Each screen gets what it needs here, and nothing else. NULL if the file cannot be shown. */
static screen_t *create(app_t *app, destination_t id, span_t file, error_text_t *error)
{
    connection_flow_t *flow = &app->flow;
    server_connection_t *connection = &flow->connection;
    tournament_flow_t *tournament = &flow->tournament;
    match_setup_t *setup = &app->setup;
    switch (id) {
    case SCREEN_TITLE:
    case SCREEN_FRIENDS:
    case SCREEN_MORE:
        return title_screen(id, setup);
    case SCREEN_SETUP:
    case SCREEN_NEW_ROOM:
    case SCREEN_ROOM_SETTINGS:
        return setup_screen(connection_flow_edit(flow, id), &app->maze_list, &app->preferences,
                            &connection->scene);
    case SCREEN_SERVERS:
        return servers_screen(setup);
    case SCREEN_LADDER:
        return ladder_screen();
    case SCREEN_LESSON:
        return lesson_screen();
    case SCREEN_HOW_TO:
        return how_to_screen();
    case SCREEN_SETTINGS:
        return settings_screen(&app->preferences);
    case SCREEN_KEYS:
        return keys_screen(&app->preferences.bindings);
    case SCREEN_NAMES:
        return names_screen();
    case SCREEN_FAILURE:
        return failure_screen(&flow->failure, setup);
    case SCREEN_CERTIFICATE:
        return certificate_screen(&connection->address, &connection->security);
    case SCREEN_CONNECTING:
        return connecting_screen(connection);
    case SCREEN_SERVER_DOWN:
        return server_down_screen(connection);
    case SCREEN_LOBBY:
        return lobby_screen(connection, tournament);
    case SCREEN_DAILY:
        return daily_screen(connection);
    case SCREEN_TV:
        return tv_screen(connection, &flow->off_air);
    case SCREEN_SEARCHING:
        return searching_screen(connection);
    case SCREEN_WAITING:
        return waiting_screen(connection);
    case SCREEN_FIXTURE:
        return fixture_screen(connection, tournament);
    case SCREEN_MATCH:
        return match_screen(connection, &flow->display);
    case SCREEN_RESULT:
        return result_screen(connection, &flow->display, tournament);
    case SCREEN_SCORES:
        return scores_screen(connection, setup->names[0]);
    case SCREEN_TOURNAMENTS:
        return tournaments_screen(&connection->scene.tournaments, tournament);
    case SCREEN_TOURNAMENT:
        return tournament_screen(connection, tournament);
    case SCREEN_NEW_TOURNAMENT:
        return new_tournament_screen(connection, &tournament->host);
    case SCREEN_HOST_CONTROLS:
        return host_controls_screen(connection, tournament);
    case SCREEN_HOST_KEY:
        return host_key_screen(connection, &tournament->host);
    case SCREEN_REPLAYS:
        return replays_screen();
    case SCREEN_REPLAY:
        return replay_screen(replay_player_open(file, error));
    case SCREEN_QUIZ:
        return quiz_screen(file, (uint64_t)system_seed(), error);
    case SCREEN_LEGEND:
        return legend_screen(&app->dropped_maze);
    case SCREEN_DEMO:
        return attract_screen(&app->maze_list, error);
    case SCREEN_ASK_TO_LEAVE:
    case SCREEN_ASK_TO_QUIT:
        return confirm_leave_screen(connection, tournament, id == SCREEN_ASK_TO_QUIT);
    default:
        return prompt_screen(id, connection, setup, &app->preferences, &flow->failure);
    }
}

static bool show(app_t *app, destination_t id, span_t file, error_text_t *error)
{
    screen_t *screen = app->remembered[id] ? app->remembered[id] : create(app, id, file, error);
    if (screen) {
        app->remembered[id] = screen->remembers ? screen : NULL;
        if (screen->role == ROLE_DIALOG || id == SCREEN_QUIZ || id == SCREEN_LEGEND) {
            screen_stack_close(&app->stack, ROLE_VIEWER | ROLE_DIALOG);
        }
        screen_stack_push(&app->stack, &app->shell, id, screen);
    }
    return screen;
}

/* While there is a link, the session decides what is under the pages. A match in which this
 * window has a seat closes the pages and the viewers too. */
static void follow_session(app_t *app)
{
    const screen_t *screen = beneath(app);
    bool must_play = scene_is_own_match(&app->flow.connection.scene);
    if (must_play) {
        screen_stack_close(&app->stack, ROLE_VIEWER);
    }
    if (app->flow.connection.link && (screen->role != ROLE_PAGE || must_play)) {
        destination_t id = connection_flow_screen(&app->flow, screen->id);
        if (id != screen->id) {
            screen_stack_close(&app->stack, ROLE_SCENE | ROLE_PAGE);
            show(app, id, (span_t){0}, NULL);
        }
    }
}

static bool has_name(const app_t *app)
{
    return app->setup.is_named || app->preferences.names[0][0];
}

/* Some ways lead through a question first, and some skip theirs. */
static destination_t route(const app_t *app, destination_t to)
{
    bool quit = to == SCREEN_ASK_TO_QUIT;
    if (quit && app_top(app)->id == to) {
        return MOVE_QUIT;
    }
    if (quit || to == MOVE_LEAVE) {
        return confirm_leave_route(&app->flow.connection, &app->flow.tournament, quit);
    }
    return to == SCREEN_SERVERS && !has_name(app) ? SCREEN_NAME_FOR_SERVERS : to;
}

static void drop_maze(app_t *app, const char *path, const char *given_legend);

static void move(app_t *app, screen_t *from, next_t next)
{
    next.to = route(app, next.to);
    if (next.to == MOVE_CONNECT) { /* the lobby of another server starts afresh */
        free(app->remembered[SCREEN_LOBBY]);
        app->remembered[SCREEN_LOBBY] = NULL;
    }
    next = connection_flow_move(&app->flow, next);
    app->done |= next.to == MOVE_QUIT;
    if (next.to == MOVE_BACK) {
        screen_stack_pop(&app->stack, from);
    }
    screen_stack_close(&app->stack, next.closes);
    if (next.to == MOVE_USE_LEGEND) {
        bytes_t legend = {0};
        legend_write(&app->dropped_maze.legend, &legend);
        drop_maze(app, app->dropped_maze.path, bytes_text(&legend));
        bytes_free(&legend);
    }
    error_text_t error;
    span_t file = next.to == SCREEN_QUIZ ? shipped_questions() : bytes_span(&next.file);
    if (next.to >= SCREEN_TITLE && !show(app, next.to, file, &error)) {
        shell_toast(&app->shell, COLOUR_DANGER, error.text);
    }
    bytes_free(&next.file);
    follow_session(app);
}

void app_go(app_t *app, next_t next)
{
    move(app, app_top(app), next);
}

void app_open(app_t *app, opening_t opening)
{
    connection_flow_open(&app->flow, &app->shell, &app->setup, &app->maze_list);
    app_go(app, go(SCREEN_TITLE));
    if (opening == OPEN_FORM) {
        app_go(app, go(SCREEN_SETUP));
    } else if (opening == OPEN_MATCH) {
        app->flow.from_command_line = true;
        bool asks = app->setup.via_lobby && !has_name(app);
        app_go(app, go(asks ? SCREEN_NAME_TO_CONNECT : MOVE_CONNECT));
    }
}

void app_close(app_t *app)
{
    screen_stack_close(&app->stack, ROLES_ALL);
    for (destination_t id = 0; id < DESTINATIONS; id++) {
        free(app->remembered[id]);
    }
    connection_flow_close(&app->flow);
    maze_list_free(&app->maze_list);
}

void app_update(app_t *app)
{
    app_go(app, connection_flow_update(&app->flow, beneath(app)));
    if (shell_is_idle(&app->shell) && app->stack.count == 1) {
        app_go(app, go(SCREEN_DEMO));
    }
    /* From the top down to the screen beneath. A move changes the stack, so it ends the round. */
    for (int32_t i = app->stack.count - 1; i >= 0; i--) {
        screen_t *screen = app->stack.screens[i];
        next_t next = screen->update ? screen->update(screen) : STAY;
        if (next.to != MOVE_NONE) {
            move(app, screen, next);
            break;
        }
        if (screen->role & ROLES_BENEATH) {
            break;
        }
    }
}

void app_input(app_t *app, ui_input_t input)
{
    shell_t *shell = &app->shell;
    screen_t *screen = app_top(app);
    shell_touch(shell);
    if (!screen->steers && !shell->toast.from_server) {
        shell->toast.until = 0;
    }
    if (!screen->steers && !(input.by_letter && screen->takes_text)) {
        shell->sounds[SOUND_MOVE] |=
            input_across(input) || input_down(input) || input_onward(input);
        shell->sounds[SOUND_SELECT] |= input.command == COMMAND_ACCEPT;
        shell->sounds[SOUND_BACK] |= input.command == COMMAND_BACK;
    }
    if (input.command == COMMAND_BACK && screen->on_back) {
        app_go(app, go(screen->on_back));
    } else if (screen->input) {
        app_go(app, screen->input(screen, input));
    }
}

bool app_open_file(app_t *app, file_kind_t kind, const char *path, error_text_t *error)
{
    bool is_quiz = kind == FILE_QUIZ;
    bytes_t file = {0};
    bool done =
        file_read(path, is_quiz ? (size_t)QUIZ_FILE_MAX : (size_t)REPLAY_SIZE_MAX, &file, error);
    if (done && !show(app, is_quiz ? SCREEN_QUIZ : SCREEN_REPLAY, bytes_span(&file), error)) {
        const char *slash = strrchr(path, '/');
        done = FAIL(error, "%s: %s", slash ? slash + 1 : path, error->text);
    }
    bytes_free(&file);
    return done;
}

void app_announce_maze(app_t *app, int32_t place, const maze_warnings_t *warnings)
{
    error_text_t words;
    error_set(&words, "The maze is \"%s\"", app->maze_list.items[place].maze->name);
    for (int32_t i = 0; i < warnings->count; i++) {
        fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", warnings->items[i].text);
        if (strlen(words.text) + strlen(warnings->items[i].text) + 2 < ERROR_TEXT_SIZE) {
            error_set(&words, "%s%s %s", words.text, i ? ";" : ":", warnings->items[i].text);
        }
    }
    shell_toast(&app->shell, warnings->count ? COLOUR_WARNING : COLOUR_INFO, words.text);
}

/* Opens the legend's screen, unless the file leaves no doubt. */
static bool ask_for_legend(app_t *app, const char *path)
{
    legend_t legend = {0};
    error_text_t unused;
    maze_destroy(maze_load_symbols(path, &legend, NULL, &unused));
    if (!legend_leaves_doubt(&legend)) {
        return false;
    }
    app->dropped_maze.legend = legend;
    snprintf(app->dropped_maze.path, PATH_SIZE, "%s", path);
    return show(app, SCREEN_LEGEND, (span_t){0}, NULL);
}

static void drop_maze(app_t *app, const char *path, const char *given_legend)
{
    shell_t *shell = &app->shell;
    const scene_t *scene = &app->flow.connection.scene;
    if (scene->room.tournament) {
        shell_toast(shell, COLOUR_WARNING, "A tournament's maze is its host's to choose.");
        return;
    }
    if (scene->in_room && (scene->status != SESSION_JOINED || scene->local_count == 0 ||
                           scene->room.state == ROOM_PLAYING)) {
        shell_toast(shell, COLOUR_WARNING, "Only a player can change the maze, between matches.");
        return;
    }
    if (!given_legend && ask_for_legend(app, path)) {
        return;
    }
    legend_t legend = {.given = given_legend};
    maze_warnings_t warnings = {0};
    error_text_t error;
    screen_t *screen = beneath(app);
    match_setup_t *setup = screen->edited ? screen->edited : &app->setup;
    int32_t mode = scene->in_room ? scene->room.settings.mode : setup->settings.mode;
    int32_t place = maze_list_add_file(&app->maze_list, path, &legend, mode, &warnings, &error);
    if (place == MAZE_NOT_LISTED) {
        shell_toast(shell, COLOUR_DANGER, error.text);
        return;
    }
    if (scene->in_room && !maze_list_suits(&app->maze_list, place, mode)) {
        shell_toast(shell, COLOUR_WARNING,
                    "That map is too large for this mode. Choose Arena in the room's settings, and "
                    "drop it again.");
        return;
    }
    app_announce_maze(app, place, &warnings);
    match_setup_set_maze(&app->setup, &app->maze_list, place);
    if (scene->in_room) {
        server_connection_bring_maze(&app->flow.connection, &app->maze_list.items[place]);
    } else if (screen->edited) {
        match_setup_set_maze(setup, &app->maze_list, place);
        screen->open(screen);
    }
}

void app_drop_file(app_t *app, const char *path)
{
    screen_t *screen = beneath(app);
    file_kind_t kind = file_kind_of(path);
    error_text_t error;
    shell_touch(&app->shell);
    if (screen->take_file) {
        screen->take_file(screen, path);
    } else if (kind == FILE_OTHER || kind == FILE_MAZE) {
        drop_maze(app, path, NULL);
    } else if (scene_is_own_match(&app->flow.connection.scene)) {
        shell_toast(&app->shell, COLOUR_WARNING, "That can be opened once your match is over.");
    } else if (!app_open_file(app, kind, path, &error)) {
        shell_toast(&app->shell, COLOUR_DANGER, error.text);
    }
}

static bool is_reconnecting(const app_t *app, const screen_t *screen)
{
    return screen->role & ROLES_BENEATH &&
           app->flow.connection.scene.status == SESSION_RECONNECTING;
}

static void draw_reconnecting(ui_t *ui, const scene_t *scene)
{
    if (!scene->awaits_restart) {
        widget_question(ui, "Reconnecting…", as_sentence(scene->error.text).text, NULL, "Give up");
        return;
    }
    widget_question(ui, "The server is restarting",
                    scene->room.state == ROOM_PLAYING ? "The match goes on when it is back."
                                                      : "This usually takes a few seconds.",
                    NULL, "Give up");
}

void app_draw(app_t *app)
{
    ui_t *ui = &app->shell.ui;
    screen_t *screen = app_shown(app);
    screen_t *top = app_top(app);
    ui->hotspot_count = 0;
    screen->draw(screen, ui);
    if (is_reconnecting(app, screen) && !screen->shows_reconnecting) {
        draw_reconnecting(ui, &app->flow.connection.scene);
    }
    if (top != screen) {
        top->draw(top, ui);
    }
    shell_draw_toast(&app->shell);
}

const char *app_state(const app_t *app)
{
    return is_reconnecting(app, app_top(app)) ? "reconnecting" : app_top(app)->title;
}
