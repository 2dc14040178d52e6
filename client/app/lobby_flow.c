#include "base/product.h"
#include "base/text.h"
#include "client/app/app.h"
#include "client/app/screens/scores.h"
#include "client/native/recent.h"
#include "client/render/draw/palette.h"
#include "platform/system.h"

#include <stdio.h>
#include <string.h>

void lobby_flow_with_name(app_t *app, void (*then)(app_t *app))
{
    if (app->setup.is_named || app->preferences.names[0][0]) {
        then(app);
    } else {
        prompt_ask_name(app, then, app_disconnect);
    }
}

static session_options_t options_for(const app_t *app, join_purpose_t purpose)
{
    session_options_t options = {
        .purpose = purpose,
        .players = purpose == JOIN_TV ? 0 : max_i32(1, app->setup.players),
        .settings = app->online.quick_settings,
        .readies_by_hand = purpose == JOIN_ROOM,
    };
    memcpy(options.names, app->setup.names, sizeof options.names);
    return options;
}

static void move(app_t *app, const session_options_t *options)
{
    app->connection.via_lobby = true;
    app->online.room_must_exist = false;
    server_connection_aim(&app->connection, options);
    app_dial(app);
}

static void move_to(app_t *app, join_purpose_t purpose)
{
    session_options_t options = options_for(app, purpose);
    move(app, &options);
}

void lobby_flow_go_to_lobby(app_t *app)
{
    move_to(app, JOIN_BROWSE);
}

void lobby_flow_quick_match(app_t *app)
{
    move_to(app, JOIN_QUICK);
}

void lobby_flow_watch_tv(app_t *app)
{
    move_to(app, JOIN_TV);
}

static bool is_listed(const room_list_t *list, const char *room)
{
    for (int32_t i = 0; i < list->open_count; i++) {
        if (text_equal_any_case(list->open[i].name, room)) {
            return true;
        }
    }
    return false;
}

/* A server makes any room that a player names. One made by mistake is private, and left at once.
 * A listed room is joined with no wish, or the server would say that it keeps its own settings. */
void lobby_flow_join(app_t *app, const char *room, bool to_play)
{
    session_options_t options = options_for(app, JOIN_ROOM);
    options.settings =
        (settings_t){.is_private = !is_listed(&app->connection.scene.room_list, room)};
    text_copy(options.room, sizeof options.room, room);
    text_to_upper(options.room);
    to_play &= !tournament_of_room_name(options.room); /* its players are seated from the lobby */
    options.players = to_play ? options.players : 0;
    move(app, &options);
    app->online.room_must_exist = to_play;
}

static void show_draft(app_t *app)
{
    app->form = form_open(&app->online.draft, &app->maze_list);
    app_show(app, &SETUP_SCREEN);
}

void lobby_flow_draft_room(app_t *app)
{
    match_setup_t *draft = &app->online.draft;
    *draft = app->setup;
    match_setup_set_purpose(draft, PURPOSE_CREATE);
    draft->players = max_i32(1, app->setup.players);
    draft->settings = app->online.quick_settings;
    draft->standard = app->connection.scene.standard;
    show_draft(app);
}

void lobby_flow_draft_changes(app_t *app)
{
    const scene_t *scene = &app->connection.scene;
    app->online.draft = (match_setup_t){.purpose = PURPOSE_CHANGE,
                                        .players = scene->local_count,
                                        .settings = scene->room.settings,
                                        .standard = scene->standard};
    show_draft(app);
}

static bool create_room(app_t *app, error_text_t *error)
{
    match_setup_t *draft = &app->online.draft;
    session_options_t options;
    room_code((uint64_t)system_seed(), draft->room);
    if (!match_setup_session(draft, &app->maze_list, draft->room, &options, error)) {
        return false;
    }
    bytes_t maze_text = {0};
    maze_list_write(&app->maze_list.items[draft->maze], &maze_text);
    options.maze_text = bytes_span(&maze_text);
    memcpy(app->setup.names, draft->names, sizeof draft->names);
    move(app, &options);
    bytes_free(&maze_text);
    return true;
}

static bool change_room(app_t *app, error_text_t *error)
{
    settings_t settings;
    if (!match_setup_settings(&app->online.draft, &settings, error)) {
        return false;
    }
    const settings_t *before = &app->connection.scene.room.settings;
    if (mode_terrain(settings.mode) == mode_terrain(before->mode)) {
        memcpy(settings.maze, before->maze, sizeof settings.maze);
    }
    server_connection_change_settings(&app->connection, &settings);
    app_resume(app);
    return true;
}

void lobby_flow_finish_draft(app_t *app)
{
    error_text_t error;
    bool creates = app->online.draft.purpose == PURPOSE_CREATE;
    if (!(creates ? create_room : change_room)(app, &error)) {
        app_toast(app, COLOUR_DANGER, error.text);
    }
}

bool lobby_flow_returns_to_lobby(const app_t *app)
{
    const server_connection_t *connection = &app->connection;
    /* From the lobby, an entrant would be led straight back to a match that has yet to start. */
    if (tournament_flow_is_seated(&connection->scene)) {
        return connection->scene.room.state != ROOM_WAITING;
    }
    return connection->via_lobby && connection->options.purpose != JOIN_BROWSE;
}

static void dial_with_new_names(app_t *app)
{
    memcpy(app->connection.options.names, app->setup.names, sizeof app->setup.names);
    app_dial(app);
}

static void give_up_new_name(app_t *app)
{
    const server_connection_t *connection = &app->connection;
    if (!connection->accepted_names[0][0]) {
        app_disconnect(app);
        return;
    }
    if (strcmp(app->preferences.names[0], app->setup.names[0]) == 0) {
        memcpy(app->preferences.names[0], connection->accepted_names[0], NAME_SIZE);
    }
    memcpy(app->setup.names, connection->accepted_names, sizeof app->setup.names);
    lobby_flow_go_to_lobby(app);
}

static void ask_for_unreserved_name(app_t *app)
{
    int32_t player = app->online.prompt.player;
    app->connection.codes[player][0] = 0;
    prompt_ask_other_name(app, player, "The host keeps that name for whoever has its code.",
                          dial_with_new_names, give_up_new_name);
}

/* A refusal quotes the name that is in the way. */
static int32_t refused_player(const server_connection_t *connection)
{
    return connection->options.players > 1 &&
           strstr(connection->scene.error.text,
                  phrase("\"%s\"", connection->options.names[1]).text);
}

static void fall_back_to_lobby(app_t *app, error_text_t why)
{
    lobby_flow_go_to_lobby(app);
    app_toast(app, COLOUR_WARNING, why.text);
}

static bool recover(app_t *app)
{
    server_connection_t *connection = &app->connection;
    error_text_t error = connection->scene.error;
    session_options_t options = connection->options;
    if (connection->security.certificate_changed) {
        app_report(app, error.text);
        certificate_open(app);
    } else if (connection->scene.refusal == REFUSED_NAME_RESERVED &&
               connection->security.fingerprint[0]) {
        int32_t player = refused_player(connection);
        app_report(app, error.text);
        server_connection_hang_up(connection);
        prompt_ask_name_code(app, player, error.text, ask_for_unreserved_name);
    } else if (connection->scene.refusal == REFUSED_NAME_TAKEN ||
               connection->scene.refusal == REFUSED_NAME_RESERVED) {
        int32_t player = refused_player(connection);
        app_report(app, error.text);
        server_connection_hang_up(connection);
        prompt_ask_other_name(app, player, error.text, dial_with_new_names, give_up_new_name);
    } else if (connection->scene.refusal == REFUSED_PASSWORD &&
               connection->security.kind != SECURITY_PLAIN) {
        app_report(app, error.text);
        server_connection_hang_up(connection);
        prompt_ask_password(app, error.text);
    } else if (tournament_flow_outlast_failure(app)) {
        return true;
    } else if (options.purpose == JOIN_TV && !connection->server) {
        tv_retry_later(app);
    } else if (connection->scene.refusal == REFUSED_ROOM_FULL && app->online.room_must_exist) {
        lobby_flow_join(app, options.room, false);
        app_toast(app, COLOUR_WARNING, "That room is full, so you are watching it.");
    } else if (lobby_flow_returns_to_lobby(app) && !connection->scene.has_result) {
        fall_back_to_lobby(app, error);
    } else {
        return false;
    }
    return true;
}

static void arrive(app_t *app)
{
    server_connection_t *connection = &app->connection;
    const scene_t *scene = &connection->scene;
    error_text_t error;
    connection->has_arrived = true;
    if (!connection->server && !recent_add(&connection->address, &error)) {
        fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", error.text);
    }
    if (scene->motd[0] && connection->options.purpose != JOIN_BROWSE) {
        app_announce(app, COLOUR_INFO, scene->motd);
    }
    /* The lobby says so itself, and a notice would have given the reason as well. */
    if (scene->local_count > 0 && scene->people[0].kind == PLAYER_GUEST && !scene->notice_serial) {
        app_toast(app, COLOUR_WARNING, "You are playing as a guest, so nothing is rated.");
    }
}

static bool has_made_the_room(const scene_t *scene)
{
    return scene->room.state == ROOM_WAITING && match_text_other_players(scene) == 0;
}

bool lobby_flow_update(app_t *app)
{
    server_connection_t *connection = &app->connection;
    const scene_t *scene = &connection->scene;
    if (scene->status == SESSION_FAILED) {
        return recover(app);
    }
    if (scene->status != SESSION_JOINED) {
        return false;
    }
    if (!connection->has_arrived) {
        arrive(app);
    }
    if (connection->options.players > 0) {
        memcpy(connection->accepted_names, connection->options.names,
               sizeof connection->accepted_names);
    }
    if (app->online.room_must_exist && has_made_the_room(scene)) {
        error_text_t error;
        error_set(&error, "Nobody is in a room called %s.", scene->room.name);
        fall_back_to_lobby(app, error);
        return true;
    }
    app->online.room_must_exist = false;
    scores_update(app);
    return tournament_flow_update(app);
}
