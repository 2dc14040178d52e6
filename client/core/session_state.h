/* The inside of a session, shared by the files that make it up. */
#pragma once

#include "bot/bot.h"
#include "client/core/playback.h"
#include "client/core/predictor.h"
#include "client/core/reconnect.h"
#include "client/core/session_queries.h"
#include "client/core/stick.h"
#include "client/core/throng_buffer.h"
#include "client/core/tournament_feed.h"
#include "protocol/framing.h"

#define TOO_LARGE_MAZE "a maze that is brought to a room can have at most 28 KiB"
_Static_assert(MAZE_UPLOAD_MAX == 28 << 10, "the message gives the limit");

struct session {
    session_options_t options;
    bytes_t maze_text;
    micros_t now;

    reconnect_t reconnect;
    frame_reader_t reader;
    decoder_t *decoder;
    bytes_t output;
    size_t output_counted; /* how much of it is in the statistics */
    server_clock_t clock;
    micros_t join_due; /* to ask again for a room that is not there yet */

    bytes_t proofs;
    uint8_t salts[LOCAL_PLAYERS_MAX][NAME_SALT_SIZE];
    bool has_salts; /* from the refusal of a name until the welcome */
    bool has_other_secrets;

    int32_t refusal;
    welcome_t welcome;
    bool in_room;
    room_info_t room;
    micros_t room_time;
    error_text_t notice;
    int32_t notice_serial;
    bool wants_minds;
    int32_t followed_hero;

    maze_t *maze;
    maze_t *next_maze; /* takes over with its keyframe */
    int32_t maze_serial;
    sim_map_t map;
    bot_t *bot;
    throng_buffer_t *track; /* NULL on a board */

    bool owed_result; /* it has been in the room's match, and has not heard how that ended */
    bool has_result, result_seen;
    result_t result;
    chart_t chart;
    quiz_scene_t quiz;
    emote_scene_t emotes[SEATS_MAX];
    session_queries_t session_queries;
    tournament_feed_t tournaments;

    bool predicts;
    bool repairing;
    int32_t turn_repairs;
    stick_t keys[LOCAL_PLAYERS_MAX];
    local_players_t local_players;
    local_players_t sent_players; /* when playing from the view alone */

    net_stats_t net;
    micros_t rate_time;
    int64_t rate_bytes_in, rate_bytes_out;

    shown_events_t shown;
    predictor_t predictor;
    playback_t playback;
};

/* In receive.c */
void session_take_message(session_t *session, const message_t *message);

/* In steering.c. The first returns when to call it again. */
micros_t session_steer(session_t *session);
void session_pilot_by_view(session_t *session, const view_t *view);
void session_forget_sent_sticks(session_t *session);

/* In session.c */
void session_send(session_t *session, message_type_t type, const void *body);
void session_send_held_inputs(session_t *session);
void session_fail_on_bad_data(session_t *session, const char *why);

/* A player stays at the result until they are ready to go on, even if the next game is changed. In
 * a tournament, a room that waits is that of their next match. */
static inline bool session_may_show_result(const session_t *session)
{
    const room_info_t *room = &session->room;
    return room->state == ROOM_FINISHED ||
           (room->state == ROOM_WAITING && !room->tournament && session->local_players.count > 0 &&
            !room->seats[session->local_players.seats[0]].wants_rematch);
}

static inline bool session_is_halted(const session_t *session)
{
    return session->room.pause == PAUSE_ASKED || session->room.pause == PAUSE_ABSENCE;
}

static inline bool session_is_live(const session_t *session)
{
    return session->reconnect.status == SESSION_JOINED && session->room.state == ROOM_PLAYING &&
           !session_is_halted(session);
}
