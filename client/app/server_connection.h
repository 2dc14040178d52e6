/* One stay at one server, which may be our own: the link to a room or to the lobby, and the latest
 * scene. */
#pragma once

#include "client/app/history_saver.h"
#include "client/app/match_setup.h"
#include "client/app/screens/room_extras.h"
#include "client/native/child_server.h"
#include "client/native/session_thread.h"

/* Starts zeroed. */
typedef struct {
    session_thread_t *link; /* NULL between visits, and while it is hung up */
    child_server_t *server;
    address_t address;
    bool hosting;
    address_t invitation;      /* where others find this server and room */
    bool reachable;            /* from other computers */
    bool via_lobby;            /* as in the plan */
    bool has_arrived;          /* the server has let us in */
    session_options_t options; /* what the next link asks for */
    bytes_t maze_text;
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE];     /* for reserved names on this server */
    char accepted_names[LOCAL_PLAYERS_MAX][NAME_SIZE]; /* the last that it let in, if any */
    int32_t followed_hero;                             /* as the session was last told */
    security_t security;
    scene_t scene;
    history_saver_t history_saver;
    room_extras_t room_extras;
} server_connection_t;

/* Fails only if our own server does not start. Nothing is dialled yet. */
bool server_connection_begin(server_connection_t *connection, const match_setup_t *setup,
                             address_t address, const session_options_t *options,
                             error_text_t *error);
void server_connection_end(server_connection_t *connection);
void server_connection_refresh(server_connection_t *connection);

/* These keep the server. Dialling hangs up first, and asks for what was last aimed at. */
void server_connection_aim(server_connection_t *connection, const session_options_t *options);
void server_connection_dial(server_connection_t *connection);
void server_connection_hang_up(server_connection_t *connection);

/* Where others find the server. */
void server_connection_format_server(const server_connection_t *connection,
                                     char text[ADDRESS_TEXT_SIZE]);

static inline bool server_connection_is_offline(const server_connection_t *connection)
{
    return connection->server && !connection->hosting;
}

/* Each of these takes the link's lock for one call to the session. */
void server_connection_steer(server_connection_t *connection, int32_t player, dir_t dir, bool down);
void server_connection_start_with_bots(server_connection_t *connection);
void server_connection_ask_rematch(server_connection_t *connection);
void server_connection_unready(server_connection_t *connection);
void server_connection_change_settings(server_connection_t *connection, const settings_t *settings);
void server_connection_ask_scores(server_connection_t *connection, const scores_query_t *query);
void server_connection_ask_download(server_connection_t *connection, const char *match);
bytes_t server_connection_take_download(server_connection_t *connection);
void server_connection_ask_minds(server_connection_t *connection, bool wanted);
void server_connection_follow_hero(server_connection_t *connection, int32_t hero);
void server_connection_ask_pause(server_connection_t *connection, bool paused);
void server_connection_bring_maze(server_connection_t *connection, const listed_maze_t *item);

/* The host's maze for that mode before or after a name. */
const char *server_connection_maze_beside(const scene_t *scene, int32_t mode, const char *name,
                                          int32_t step);

/* Asks for the host's maze before or after the room's present one. */
void server_connection_step_maze(server_connection_t *connection, int32_t step);
