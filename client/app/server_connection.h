/* The connection to one server, which may be our own child process: the link to a room or to the
 * lobby, and the latest scene. The link is replaced whenever the player moves within the server. */
#pragma once

#include "client/app/history_saver.h"
#include "client/app/invite.h"
#include "client/app/match_setup.h"
#include "client/app/screen.h"
#include "client/app/series.h"
#include "client/native/child_server.h"
#include "client/native/session_thread.h"

/* Starts zeroed. */
typedef struct {
    session_thread_t *link; /* NULL while it is hung up */
    child_server_t *server;
    address_t address;
    bool hosting;
    invite_t invite;
    bool via_lobby;            /* as in the set-up */
    bool shows_daily;          /* in place of the lobby */
    bool via_ladder;           /* so leaving leads back there */
    bool has_arrived;          /* the server has let us in */
    session_options_t options; /* what the next link asks for */
    bytes_t maze_text;
    char codes[LOCAL_PLAYERS_MAX][NAME_CODE_SIZE];     /* for reserved names on this server */
    char accepted_names[LOCAL_PLAYERS_MAX][NAME_SIZE]; /* the last that it let in, if any */
    int32_t followed_hero;                             /* as the session was last told */
    security_t security;
    scene_t scene;
    history_saver_t history_saver;
    series_t series;
    micros_t next_maze_step; /* the earliest time for it */
    bool paused_to_ask;      /* the match is paused only for the question about leaving */
} server_connection_t;

typedef struct {
    const char *title;
    error_text_t error;
    int32_t player;        /* whose name was refused */
    bool offers_free_port; /* our own server could not start on the port that was asked for */
} connection_failure_t;

/* Fails only if our own server does not start. Nothing is dialled yet. */
bool server_connection_begin(server_connection_t *connection, const match_setup_t *setup,
                             address_t address, const session_options_t *options,
                             error_text_t *error);
void server_connection_end(server_connection_t *connection);
void server_connection_refresh(server_connection_t *connection);

/* These keep our own server running. Aiming sets what the next link asks for. Dialling hangs up any
 * link first. */
void server_connection_aim(server_connection_t *connection, const session_options_t *options);
void server_connection_dial(server_connection_t *connection);
void server_connection_hang_up(server_connection_t *connection);

static inline bool server_connection_is_offline(const server_connection_t *connection)
{
    return connection->server && !connection->hosting;
}

/* Whether leaving the present room or the TV leads to the lobby. */
bool server_connection_returns_to_lobby(const server_connection_t *connection);

void server_connection_start_with_bots(server_connection_t *connection);
void server_connection_toggle_ready(server_connection_t *connection);
void server_connection_ask_scores(server_connection_t *connection, const scores_query_t *query);
void server_connection_follow_hero(server_connection_t *connection, int32_t hero);
void server_connection_ask_pause(server_connection_t *connection, bool paused);
void server_connection_bring_maze(server_connection_t *connection, const listed_maze_t *item);

/* The host's maze for that mode before or after a name. */
const char *server_connection_maze_beside(const scene_t *scene, int32_t mode, const char *name,
                                          int32_t step);

/* Asks for the host's maze before or after the room's present one. A held key repeats faster than a
 * server allows such requests, so one that comes too soon after the last is dropped. */
void server_connection_step_maze(server_connection_t *connection, int32_t step);

/* For the update of a screen that may have asked for a match's replay. It leads to the replay once
 * that is here, and then empties the match's id. */
next_t server_connection_await_replay(server_connection_t *connection, const screen_t *screen,
                                      char match[MATCH_ID_SIZE]);

/* A match is running, and this window has a seat in it. */
static inline bool scene_is_own_match(const scene_t *scene)
{
    return scene->local_count > 0 && scene->room.state == ROOM_PLAYING;
}

static inline bool scene_may_speak(const scene_t *scene)
{
    return scene->local_count > 0 && scene->status == SESSION_JOINED;
}

static inline bool scene_may_add_bots(const scene_t *scene)
{
    return scene_may_speak(scene) && !scene->room.tournament &&
           match_text_has_free_seat(&scene->room);
}

/* Whether the mode, the settings and the maze are this window's to change. */
static inline bool scene_may_change_game(const scene_t *scene)
{
    return scene_may_speak(scene) && !scene->room.tournament && !scene->room.quick &&
           !scene->room.settings.daily;
}

/* A swarm has no maze but the generated one. */
static inline bool scene_may_change_maze(const scene_t *scene)
{
    return scene_may_change_game(scene) &&
           mode_terrain(scene->room.settings.mode) != TERRAIN_LABYRINTH;
}

/* For the first match, or for a rematch. */
static inline bool scene_is_ready(const scene_t *scene)
{
    return scene->local_count > 0 && scene->room.seats[scene->local_seats[0]].wants_rematch;
}

static inline bool scene_is_seated_in_tournament(const scene_t *scene)
{
    return scene->in_room && scene->room.tournament && scene->local_count > 0;
}
