#include "client/app/server_connection.h"

#include "base/text.h"
#include "platform/system.h"

#include <string.h>

#define LOOPBACK "127.0.0.1"
#define MAZE_STEP_GAP MILLISECONDS(200)

enum { NO_HERO = -1 };

bool server_connection_begin(server_connection_t *connection, const match_setup_t *setup,
                             address_t address, const session_options_t *options,
                             error_text_t *error)
{
    address.room[0] = 0;
    *connection = (server_connection_t){.address = address,
                                        .hosting = setup->purpose == PURPOSE_HOST,
                                        .via_lobby = setup->via_lobby};
    if (match_setup_has_own_server(setup)) {
        connection->server = child_server_start(connection->hosting ? setup->listen : LOOPBACK,
                                                connection->hosting ? setup->port : 0,
                                                !connection->hosting, &connection->address, error);
        if (!connection->server) {
            return false;
        }
    }
    if (!connection->server && strcmp(setup->address, setup->codes_server) == 0) {
        memcpy(connection->codes, setup->codes, sizeof connection->codes);
    }
    address_t *own = &connection->address;
    if (connection->hosting &&
        (strcmp(own->host, "::") == 0 || strcmp(own->host, "0.0.0.0") == 0)) {
        text_copy(own->host, sizeof own->host, LOOPBACK);
    }
    connection->invite = invite_begin(own);
    server_connection_aim(connection, options);
    return true;
}

void server_connection_aim(server_connection_t *connection, const session_options_t *options)
{
    connection->options = *options;
    /* The lobby is where a tournament fetches its players from, who may not be looking. */
    connection->options.readies_by_hand |= options->purpose == JOIN_BROWSE;
    connection->maze_text.size = 0;
    bytes_add(&connection->maze_text, options->maze_text.data, options->maze_text.size);
    connection->options.maze_text = bytes_span(&connection->maze_text);
}

void server_connection_dial(server_connection_t *connection)
{
    server_connection_hang_up(connection);
    memcpy(connection->options.codes, connection->codes, sizeof connection->codes);
    connection->link = session_thread_open(&connection->address, &connection->options);
    join_purpose_t purpose = connection->options.purpose;
    WITH_SESSION(connection->link,
                 session_follow_room_list(session, purpose == JOIN_BROWSE || purpose == JOIN_TV));
}

/* NULL for our own, whose port means nothing later. */
static const address_t *foreign_server(const server_connection_t *connection)
{
    return connection->server ? NULL : &connection->address;
}

void server_connection_hang_up(server_connection_t *connection)
{
    if (connection->link) {
        history_saver_finish(&connection->history_saver, connection->link, &connection->scene,
                             foreign_server(connection));
        session_thread_close(connection->link);
    }
    scene_free(&connection->scene);
    connection->link = NULL;
    connection->followed_hero = NO_HERO;
    connection->scene = (scene_t){0};
    connection->history_saver = (history_saver_t){0};
    connection->series = (series_t){0};
    connection->paused_to_ask = false;
}

void server_connection_end(server_connection_t *connection)
{
    server_connection_hang_up(connection);
    child_server_stop(connection->server);
    bytes_free(&connection->maze_text);
    *connection = (server_connection_t){0};
}

void server_connection_refresh(server_connection_t *connection)
{
    bool had_nav_debug = connection->scene.has_nav_debug;
    session_thread_scene(connection->link, &connection->scene);
    /* A player's navigation overlay comes from prediction, which a pause stops. The last one is
     * still true. */
    connection->scene.has_nav_debug |= had_nav_debug && connection->scene.room.pause != PAUSE_NONE;
    if (connection->options.purpose == JOIN_QUICK) { /* it offers other rooms only while it waits */
        bool waits = connection->scene.room.state == ROOM_WAITING;
        WITH_SESSION(connection->link, session_follow_room_list(session, waits));
    }
    session_thread_security(connection->link, &connection->security);
    if (!server_connection_is_offline(connection)) {
        invite_update(&connection->invite, &connection->scene,
                      connection->security.kind == SECURITY_PUBLIC, system_now());
    }
    history_saver_update(&connection->history_saver, connection->link, &connection->scene,
                         foreign_server(connection));
    if (connection->server && !child_server_check(connection->server, &connection->scene.error)) {
        connection->scene.status = SESSION_FAILED;
    }
}

void server_connection_start_with_bots(server_connection_t *connection)
{
    WITH_SESSION(connection->link, session_start_with_bots(session));
}

void server_connection_toggle_ready(server_connection_t *connection)
{
    WITH_SESSION(
        connection->link,
        (scene_is_ready(&connection->scene) ? session_unready : session_ask_rematch)(session));
}

bool server_connection_returns_to_lobby(const server_connection_t *connection)
{
    /* From the lobby, an entrant would be led straight back to a match that has yet to start. */
    if (scene_is_seated_in_tournament(&connection->scene)) {
        return connection->scene.room.state != ROOM_WAITING;
    }
    return connection->via_lobby && connection->options.purpose != JOIN_BROWSE;
}

void server_connection_ask_scores(server_connection_t *connection, const scores_query_t *query)
{
    WITH_SESSION(connection->link, session_ask_scores(session, query));
    connection->scene.awaits_scores = true; /* for any more input before the next refresh */
}

next_t server_connection_await_replay(server_connection_t *connection, const screen_t *screen,
                                      char match[MATCH_ID_SIZE])
{
    const download_t *download = &connection->scene.download;
    next_t next = STAY;
    if (!match[0] || download->state == DOWNLOAD_RUNNING) {
        return next;
    }
    if (download->state == DOWNLOAD_FAILED) {
        screen_refuse(screen, download->error.text);
    } else if (download->state == DOWNLOAD_DONE && strcmp(download->match, match) == 0) {
        next.to = SCREEN_REPLAY;
        WITH_SESSION(connection->link, next.file = session_take_replay(session));
    }
    match[0] = 0;
    return next;
}

void server_connection_follow_hero(server_connection_t *connection, int32_t hero)
{
    if (connection->scene.has_view && hero != connection->followed_hero) {
        connection->followed_hero = hero;
        WITH_SESSION(connection->link, session_follow_hero(session, hero));
    }
}

void server_connection_ask_pause(server_connection_t *connection, bool paused)
{
    WITH_SESSION(connection->link, session_ask_pause(session, paused, system_now()));
}

static void choose_maze(server_connection_t *connection, const char *name, span_t text)
{
    WITH_SESSION(connection->link, session_choose_maze(session, name, text));
}

void server_connection_bring_maze(server_connection_t *connection, const listed_maze_t *item)
{
    bytes_t text = {0};
    maze_list_write(item, &text);
    choose_maze(connection, item->maze->name, bytes_span(&text));
    bytes_free(&text);
}

const char *server_connection_maze_beside(const scene_t *scene, int32_t mode, const char *name,
                                          int32_t step)
{
    terrain_t terrain = mode_terrain(mode);
    const char(*names)[MAZE_NAME_SIZE] =
        terrain == TERRAIN_OPEN ? scene->host_arenas : scene->host_mazes;
    int32_t count = terrain == TERRAIN_OPEN ? scene->host_arena_count : scene->host_maze_count;
    if (count == 0 || terrain == TERRAIN_LABYRINTH) {
        return mode_default_maze(mode);
    }
    int32_t place = step > 0 ? -1 : 0; /* a maze that was brought is not among them */
    for (int32_t i = 0; i < count; i++) {
        place = text_equal_any_case(names[i], name) ? i : place;
    }
    return names[ring_step(place, step, count)];
}

void server_connection_step_maze(server_connection_t *connection, int32_t step)
{
    const settings_t *settings = &connection->scene.room.settings;
    if (system_now() < connection->next_maze_step) {
        return;
    }
    connection->next_maze_step = system_now() + MAZE_STEP_GAP;
    choose_maze(
        connection,
        server_connection_maze_beside(&connection->scene, settings->mode, settings->maze, step),
        (span_t){0});
}
