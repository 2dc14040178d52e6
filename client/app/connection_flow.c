#include "client/app/connection_flow.h"

#include "base/product.h"
#include "base/text.h"
#include "client/core/bot_ladder.h"
#include "client/native/ladder_progress.h"
#include "client/native/recent.h"
#include "platform/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void connection_flow_open(connection_flow_t *flow, shell_t *shell, match_setup_t *setup,
                          const maze_list_t *maze_list)
{
    flow->shell = shell;
    flow->setup = setup;
    flow->maze_list = maze_list;
    flow->quick_settings = setup->settings;
    if (setup->maze != MAZE_NOT_LISTED) {
        text_copy(flow->quick_settings.maze, MAZE_NAME_SIZE,
                  maze_list->items[setup->maze].maze->name);
    }
}

void connection_flow_close(connection_flow_t *flow)
{
    tournament_flow_close(&flow->tournament);
    server_connection_end(&flow->connection);
}

static next_t disconnect(connection_flow_t *flow)
{
    destination_t back = flow->connection.via_ladder ? SCREEN_LADDER : MOVE_NONE;
    connection_flow_close(flow);
    flow->display.ended_match[0] = flow->off_air.text[0] = 0;
    flow->from_command_line = false;
    flow->shell->toast.until = 0;
    return go_afresh(back);
}

static void report(connection_flow_t *flow, error_text_t error)
{
    fprintf(stderr, PRODUCT_SLUG ": %s\n", error.text);
    flow->failure.error = as_sentence(error.text);
    if (flow->from_command_line) {
        flow->exit_status = EXIT_FAILURE;
    }
}

static next_t fail(connection_flow_t *flow, const char *title, error_text_t error)
{
    report(flow, error);
    flow->failure.title = title;
    flow->failure.offers_free_port =
        flow->connection.hosting && !flow->connection.link && flow->setup->port != 0;
    disconnect(flow);
    shell_play_outcome(flow->shell, SOUND_ERROR);
    return go_afresh(SCREEN_FAILURE);
}

/* Opens a new link in place of any other, with the names and the password as they are now. */
static next_t dial(connection_flow_t *flow)
{
    const match_setup_t *setup = flow->setup;
    session_options_t *options = &flow->connection.options;
    char server[ADDRESS_TEXT_SIZE];
    address_format(&flow->connection.address, server);
    text_copy(options->password, PASSWORD_SIZE,
              strcmp(server, setup->password_server) == 0 ? setup->password : "");
    memcpy(options->names, setup->names, sizeof options->names);
    if (options->purpose == JOIN_QUICK && !options->settings.bot_level &&
        MODES[options->settings.mode].has_rule_sets) {
        options->settings.bot_level = ladder_progress_next_level(); /* in case nobody comes */
    }
    tournament_flow_forget_link(&flow->tournament);
    server_connection_dial(&flow->connection);
    room_display_forget_link(&flow->display);
    flow->notice_serial = 0;
    return go_afresh(MOVE_NONE);
}

static next_t refuse(connection_flow_t *flow, error_text_t error)
{
    shell_toast(flow->shell, COLOUR_DANGER, error.text);
    return STAY;
}

static next_t start(connection_flow_t *flow, const match_setup_t *setup)
{
    address_t address;
    session_options_t options;
    error_text_t error;
    if (!match_setup_resolve(setup, flow->maze_list, &address, &options, &error)) {
        return refuse(flow, error);
    }
    bytes_t maze_text = {0};
    if (options.purpose != JOIN_ROOM) {
        options.settings = flow->quick_settings;
    } else if (setup->maze != MAZE_NOT_LISTED) {
        maze_list_write(&flow->maze_list->items[setup->maze], &maze_text);
    }
    options.maze_text = bytes_span(&maze_text);
    bool began = server_connection_begin(&flow->connection, setup, address, &options, &error);
    bytes_free(&maze_text);
    flow->room_must_exist = false;
    return began
               ? dial(flow)
               : fail(flow, match_setup_is_offline(setup) ? "Cannot start" : "Cannot host", error);
}

static next_t start_on_free_port(connection_flow_t *flow)
{
    int32_t port = flow->setup->port;
    flow->setup->port = 0;
    next_t next = start(flow, flow->setup);
    flow->setup->port = port;
    return next;
}

/* The user's own set-up stays as it is. */
static next_t start_step(connection_flow_t *flow, int32_t step)
{
    match_setup_t setup = *flow->setup;
    match_setup_set_purpose(&setup, PURPOSE_BOT);
    setup.settings = bot_ladder_settings(step);
    setup.standard = (settings_t){0};
    setup.maze = MAZE_NOT_LISTED;
    next_t next = start(flow, &setup);
    flow->connection.via_ladder = flow->connection.link != NULL;
    return next;
}

static session_options_t options_for(const connection_flow_t *flow, join_purpose_t purpose)
{
    return (session_options_t){
        .purpose = purpose,
        .players = purpose == JOIN_TV ? 0 : max_i32(1, flow->setup->players),
        .settings = flow->quick_settings,
        .readies_by_hand = purpose == JOIN_ROOM,
    };
}

/* Goes somewhere else on the same server. */
static next_t move_within(connection_flow_t *flow, session_options_t options)
{
    flow->connection.via_lobby = true;
    flow->room_must_exist = false;
    flow->off_air.text[0] = 0;
    server_connection_aim(&flow->connection, &options);
    return dial(flow);
}

static next_t show_daily(connection_flow_t *flow)
{
    server_connection_t *connection = &flow->connection;
    error_text_t error;
    if (connection->link) {
        connection->shows_daily = connection->scene.has_daily;
        return connection->shows_daily
                   ? STAY
                   : refuse(flow, (error_text_t){"This server has no daily challenge."});
    }
    match_setup_set_purpose(flow->setup, match_setup_purpose_alone(flow->setup->settings.mode));
    session_options_t options = options_for(flow, JOIN_BROWSE);
    if (!server_connection_begin(connection, flow->setup, (address_t){0}, &options, &error)) {
        return fail(flow, "Cannot start", error);
    }
    connection->shows_daily = true;
    return move_within(flow, options);
}

static next_t search_in_mode(connection_flow_t *flow, int32_t mode)
{
    session_options_t options = options_for(flow, JOIN_QUICK);
    if (mode != options.settings.mode) {
        options.settings = (settings_t){.mode = mode};
    }
    return move_within(flow, options);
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

/* A server makes any room that a player names, so a mistyped code would make one. We ask for such
 * a room to be private, and leave it at once. For a listed room we ask for no settings at all, or
 * the server would answer that the room keeps its own. */
static next_t join(connection_flow_t *flow, const char *room, bool to_play)
{
    session_options_t options = options_for(flow, JOIN_ROOM);
    options.settings =
        (settings_t){.is_private = !is_listed(&flow->connection.scene.room_list, room)};
    text_copy(options.room, sizeof options.room, room);
    text_to_upper(options.room);
    to_play &= !tournament_of_room_name(options.room); /* its players are seated from the lobby */
    options.players = to_play ? options.players : 0;
    next_t next = move_within(flow, options);
    flow->room_must_exist = to_play;
    return next;
}

match_setup_t *connection_flow_edit(connection_flow_t *flow, destination_t form)
{
    const scene_t *scene = &flow->connection.scene;
    match_setup_t *draft = &flow->draft;
    if (form == SCREEN_SETUP) {
        return flow->setup;
    }
    if (form == SCREEN_NEW_ROOM) {
        *draft = *flow->setup;
        match_setup_set_purpose(draft, PURPOSE_CREATE);
        draft->players = max_i32(1, flow->setup->players);
        draft->settings = flow->quick_settings;
    } else {
        *draft = (match_setup_t){.purpose = PURPOSE_CHANGE,
                                 .players = scene->local_count + match_text_other_players(scene),
                                 .is_offline_room = server_connection_is_offline(&flow->connection),
                                 .settings = scene->room.settings};
    }
    draft->standard = scene->standard;
    return draft;
}

static next_t create_room(connection_flow_t *flow)
{
    match_setup_t *draft = &flow->draft;
    session_options_t options;
    error_text_t error;
    room_code((uint64_t)system_seed(), draft->room);
    if (!match_setup_session(draft, flow->maze_list, draft->room, &options, &error)) {
        return refuse(flow, error);
    }
    bytes_t maze_text = {0};
    maze_list_write(&flow->maze_list->items[draft->maze], &maze_text);
    options.maze_text = bytes_span(&maze_text);
    memcpy(flow->setup->names, draft->names, sizeof draft->names);
    next_t next = move_within(flow, options);
    bytes_free(&maze_text);
    return next;
}

static next_t change_room(connection_flow_t *flow)
{
    settings_t settings;
    error_text_t error;
    if (!match_setup_settings(&flow->draft, &settings, &error)) {
        return refuse(flow, error);
    }
    const settings_t *before = &flow->connection.scene.room.settings;
    if (mode_terrain(settings.mode) == mode_terrain(before->mode)) {
        memcpy(settings.maze, before->maze, sizeof settings.maze);
    }
    WITH_SESSION(flow->connection.link, session_change_settings(session, &settings));
    return go(MOVE_BACK);
}

next_t connection_flow_move(connection_flow_t *flow, next_t next)
{
    switch (next.to) {
    case MOVE_CONNECT:
        return start(flow, flow->setup);
    case MOVE_TO_STEP:
        return start_step(flow, next.step);
    case MOVE_HOST_ON_FREE_PORT:
        return start_on_free_port(flow);
    case MOVE_DISCONNECT:
        return disconnect(flow);
    case MOVE_DIAL_AGAIN:
        return dial(flow);
    case MOVE_TO_LOBBY:
        return move_within(flow, options_for(flow, JOIN_BROWSE));
    case MOVE_TO_QUICK_MATCH:
        return move_within(flow, options_for(flow, JOIN_QUICK));
    case MOVE_TO_QUICK_MODE:
        return search_in_mode(flow, next.mode);
    case MOVE_TO_TV:
        return move_within(flow, options_for(flow, JOIN_TV));
    case MOVE_TO_DAILY:
        return show_daily(flow);
    case MOVE_PLAY_DAILY:
        return move_within(flow, (session_options_t){.purpose = JOIN_DAILY, .players = 1});
    case MOVE_TO_ROOM:
        return join(flow, next.room, next.to_play);
    case MOVE_APPLY_DRAFT:
        return flow->draft.purpose == PURPOSE_CREATE ? create_room(flow) : change_room(flow);
    default:
        return next;
    }
}

/* The question that may get a refused player in, or MOVE_NONE. */
static destination_t question_for(const server_connection_t *connection)
{
    int32_t refusal = connection->scene.refusal;
    if (connection->security.certificate_changed) {
        return SCREEN_CERTIFICATE;
    }
    if (refusal == REFUSED_NAME_RESERVED && connection->security.fingerprint[0]) {
        return SCREEN_NAME_CODE;
    }
    if (refusal == REFUSED_NAME_TAKEN || refusal == REFUSED_NAME_RESERVED) {
        return SCREEN_OTHER_NAME;
    }
    return refusal == REFUSED_PASSWORD && connection->security.kind != SECURITY_PLAIN
               ? SCREEN_PASSWORD
               : MOVE_NONE;
}

static next_t recover(connection_flow_t *flow)
{
    server_connection_t *connection = &flow->connection;
    const session_options_t *options = &connection->options;
    const scene_t *scene = &connection->scene;
    error_text_t error = scene->error;
    destination_t question = question_for(connection);
    if (scene->refusal == REFUSED_BY_HOST) {
        next_t next = fail(flow, "The host has sent you away", error);
        next.closes |= ROLE_VIEWER;
        return next;
    }
    if (question) {
        /* A refusal quotes the name that is in the way. */
        flow->failure.player =
            options->players > 1 && strstr(error.text, phrase("\"%s\"", options->names[1]).text);
        report(flow, error);
        server_connection_hang_up(connection);
        return go_afresh(question);
    }
    if (tournament_flow_outlast_failure(&flow->tournament, connection, flow->shell->ui.seconds)) {
        server_connection_hang_up(connection);
        return go_afresh(SCREEN_SERVER_DOWN);
    }
    if (options->purpose == JOIN_TV && !connection->server) {
        flow->off_air = as_sentence(error.text);
        server_connection_hang_up(connection);
        return go_afresh(SCREEN_TV);
    }
    if (scene->refusal == REFUSED_ROOM_FULL && flow->room_must_exist) {
        shell_toast(flow->shell, COLOUR_WARNING, "That room is full, so you are watching it.");
        return go_to_room(options->room, false);
    }
    if (scene->has_result) { /* it is still worth reading after its server has gone */
        return STAY;
    }
    if (server_connection_returns_to_lobby(connection)) {
        shell_toast(flow->shell, COLOUR_WARNING, error.text);
        return go(MOVE_TO_LOBBY);
    }
    return fail(flow,
                scene->in_room            ? "The game has ended"
                : connection->has_arrived ? "The server is out of reach"
                                          : "Cannot join",
                error);
}

static void arrive(connection_flow_t *flow)
{
    server_connection_t *connection = &flow->connection;
    const scene_t *scene = &connection->scene;
    error_text_t error;
    connection->has_arrived = true;
    if (!connection->server && !recent_add(&connection->address, &error)) {
        fprintf(stderr, PRODUCT_SLUG ": warning: %s\n", error.text);
    }
    if (scene->motd[0] && connection->options.purpose != JOIN_BROWSE) {
        shell_announce(flow->shell, COLOUR_INFO, scene->motd);
    }
    /* The lobby says so itself, and a notice would have given the reason as well. */
    if (scene->local_count > 0 && scene->people[0].kind == PLAYER_GUEST && !scene->notice_serial) {
        shell_toast(flow->shell, COLOUR_WARNING,
                    "You are playing as a guest, so nothing is rated.");
    }
}

next_t connection_flow_update(connection_flow_t *flow, const screen_t *screen)
{
    server_connection_t *connection = &flow->connection;
    const scene_t *scene = &connection->scene;
    if (!connection->link) {
        return STAY;
    }
    server_connection_refresh(connection);
    room_display_update(&flow->display, connection, flow->shell->ui.seconds);
    if (scene->notice_serial != flow->notice_serial) {
        flow->notice_serial = scene->notice_serial;
        shell_announce(flow->shell, COLOUR_WARNING, scene->notice.text);
    }
    if (scene->status != SESSION_JOINED) {
        return scene->status == SESSION_FAILED ? recover(flow) : STAY;
    }
    if (!connection->has_arrived) {
        arrive(flow);
        if (connection->hosting && flow->setup->hosts_tournament) {
            flow->tournament.seeks_unfinished = true;
            return go(SCREEN_NEW_TOURNAMENT);
        }
    }
    if (connection->options.players > 0) {
        memcpy(connection->accepted_names, connection->options.names,
               sizeof connection->accepted_names);
    }
    if (flow->room_must_exist && scene->room.state == ROOM_WAITING &&
        match_text_other_players(scene) == 0) {
        shell_toast(flow->shell, COLOUR_WARNING,
                    phrase("Nobody is in a room called %s.", scene->room.name).text);
        return go(MOVE_TO_LOBBY);
    }
    flow->room_must_exist = false;
    flow->off_air.text[0] = 0;
    flow->exit_status = EXIT_SUCCESS;
    return tournament_flow_update(&flow->tournament, connection, screen);
}

destination_t connection_flow_screen(const connection_flow_t *flow, destination_t shown)
{
    const scene_t *scene = &flow->connection.scene;
    join_purpose_t purpose = flow->connection.options.purpose;
    bool on_air =
        scene->status == SESSION_JOINED && scene->in_room && scene->room.state != ROOM_WAITING;
    if (purpose == JOIN_TV && !on_air) {
        return SCREEN_TV;
    }
    if (scene->status == SESSION_CONNECTING) {
        return flow->tournament.is_cut_off ? SCREEN_SERVER_DOWN : SCREEN_CONNECTING;
    }
    if (!scene->in_room && flow->connection.shows_daily) {
        return SCREEN_DAILY;
    }
    if (purpose == JOIN_DAILY && scene->room.state == ROOM_WAITING) {
        return SCREEN_CONNECTING;
    }
    if (!scene->in_room) {
        return flow->tournament.model.query.id ? SCREEN_TOURNAMENT : SCREEN_LOBBY;
    }
    if (purpose == JOIN_QUICK && scene->room.state == ROOM_WAITING) {
        return SCREEN_SEARCHING;
    }
    if (scene->has_result) {
        return SCREEN_RESULT;
    }
    /* The room finishes a moment before its last frames have been shown. */
    bool plays_out = scene->room.state == ROOM_FINISHED && shown == SCREEN_MATCH;
    if ((scene->room.state == ROOM_PLAYING || plays_out) && scene->has_view && scene->maze) {
        return SCREEN_MATCH;
    }
    if (scene->room.state == ROOM_PLAYING) {
        /* Until the first frame arrives, a screen that needs none stays. */
        return shown == SCREEN_MATCH || shown == SCREEN_TITLE ? SCREEN_CONNECTING : shown;
    }
    return scene->room.tournament ? SCREEN_FIXTURE : SCREEN_WAITING;
}
