/* The client's copy of its room: the seats, the maze, the match as far as it has come, and the
 * result. The server's messages keep it up to date.
 *
 * The picture comes from the predictor while a local player is in a running match. Otherwise it
 * comes from the playback. The mirror knows nothing of connections: each call is told what it
 * needs. */
#pragma once

#include "client/core/local_input.h"
#include "client/core/lure_cursor.h"
#include "client/core/lure_sender.h"
#include "client/core/playback.h"

/* The connection, at the time of one call. */
typedef struct {
    micros_t now;
    bool joined;
    const server_clock_t *clock;
    bytes_t *out; /* messages to the server are appended */
} link_status_t;

typedef struct {
    const session_options_t *options;
    welcome_t welcome;
    bool in_room;
    room_info_t room;
    micros_t room_time; /* when that arrived */

    maze_t *maze;
    maze_t *next_maze; /* takes over with its keyframe */
    int32_t maze_serial;
    sim_map_t map;

    bool awaits_result; /* it has been in the room's match, and has not heard how that ended */
    bool has_result, result_seen;
    result_t result;
    chart_t chart;
    highlights_t highlights;
    quiz_scene_t quiz;
    emote_scene_t emotes[SEATS_MAX];
    ask_t minds; /* whether they are wanted, and around which hero */

    bool predicts;
    bool repairing; /* it has asked for the server's state, after a hash that differed */
    int32_t repairs, turn_repairs;

    local_input_t input;
    lure_cursor_t lure_cursor;
    lure_sender_t lure_sender;
    shown_events_t shown;
    predictor_t predictor;
    playback_t playback;
} room_mirror_t;

/* The mirror must be zeroed, and the options must outlive it. */
void room_mirror_init(room_mirror_t *mirror, const session_options_t *options);
void room_mirror_free(room_mirror_t *mirror);

/* False if the message makes no sense. It ignores those that are not about a room. */
bool room_mirror_take(room_mirror_t *mirror, link_status_t link, const message_t *message,
                      error_text_t *error);

/* Runs the local players' frames that are due. Returns when to call again. */
micros_t room_mirror_steer(room_mirror_t *mirror, link_status_t link);

/* Moves the playback on to the present. */
void room_mirror_play(room_mirror_t *mirror, link_status_t link);

/* The keys of a player who waits in a duel also move the lure's cursor. */
void room_mirror_key(room_mirror_t *mirror, int32_t player, dir_t dir, bool down, micros_t now);
void room_mirror_aim_lure(room_mirror_t *mirror, tile_t tile);

/* False if no local player can place one there now. */
bool room_mirror_place_lure(room_mirror_t *mirror, link_status_t link, tile_t tile);
bool room_mirror_place_lure_at(room_mirror_t *mirror, link_status_t link, int32_t turn,
                               lure_order_t order);

void room_mirror_want_minds(room_mirror_t *mirror, ask_t minds);

/* Changes a join so that it asks for the place that this client had before it was cut off. */
void room_mirror_rejoin(const room_mirror_t *mirror, join_t *join);

/* A server that is killed as a match begins may not have stored it. If ours had not got past its
 * countdown, the next join is as if it had never begun. False otherwise. */
bool room_mirror_forget_unplayed_match(room_mirror_t *mirror);

void room_mirror_show(room_mirror_t *mirror, link_status_t link, scene_t *scene);
