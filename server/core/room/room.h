/* A room: its seats, its watchers and its matches, one after another. It needs nothing from any
 * other room. This file has its life cycle; seating.h, absence.h, requests.h, game.h and audience.h
 * have the rest. */
#pragma once

#include "bot/bot.h"
#include "match/input_log.h"
#include "match/match.h"
#include "protocol/throng_stream.h"
#include "server/core/net/peer.h"

/* How long, in all, a player may be away from one match. */
#define AWAY_TIME_MAX SECONDS(30)

typedef struct {
    peer_t *peer;
    char key[SEAT_KEY_SIZE]; /* these three stay with an empty seat, for a player who dropped */
    seat_info_t last;
    bool has_played; /* in the room's latest match */
    micros_t away_left;
    bool stand_in; /* a bot that gives way to a newcomer between matches */
    bool is_program;
} seat_t;

/* The question of the turn under way. */
typedef struct {
    question_t question;
    int32_t seat;
    int32_t chosen;
    int32_t points;
} asked_t;

/* The match in progress, or the last one while its result is on show. */
typedef struct {
    match_t *match;
    bot_t *bot; /* made when first needed */
    view_t view;
    throng_sample_t *throng; /* NULL on a board */
    micros_t turn_start;     /* when frame 0 was due, as if there had been no pause */
    micros_t ticked;
    bool owes_tick; /* that one ran no frame */
    micros_t resumes;
    turn_t *last_heard;         /* the turn as it stood when its player fell silent, if they have */
    int32_t earlier_play;       /* frames of play in the turns before this one */
    int32_t seen_at[SEATS_MAX]; /* frames of play when each player was last known to be there */
    bool played_out;            /* to the end of its last turn */
    bool is_over; /* played out or forfeited; the result may still wait for a leader who is away */
    int32_t take_backs[SEATS_MAX];
    view_t *held_view; /* all that watchers see, while play is hidden from them; or NULL */
    input_log_t log;
    quiz_deck_t deck;
    asked_t *asked;
    bool saving; /* it is over, but nobody is told until the result is safe on disk */
    micros_t ended;
    micros_t kept_until; /* even with nobody in the room, for those whose link is down */
    result_t result;
} game_t;

struct room {
    server_state_t *state;
    list_t node, bucket_node;
    tick_wheel_entry_t ticking;
    room_info_t info;
    bool info_stale;
    seat_t seats[SEATS_MAX];
    list_t peers; /* players before watchers, so that theirs are the first writes */
    micros_t waiting_since;
    int32_t epoch;
    ip_usage_t *creator_ip; /* whose limit it counts against, or NULL */
    ip_usage_t *charged_ip; /* who last set it up, and so answers for its weight; or NULL */
    bool is_heavy, is_arena;
    bool is_standard; /* these two are settled when a match begins */
    bool is_stored;
    list_t rated_node;       /* in the server's list while a rated match runs */
    uint64_t rated_names[2]; /* the hashes of that match's names */
    bool held_back; /* its match would have started, but for the load, a drain or an amendment */

    int32_t fixture; /* these three are for a tournament's room */
    bool is_awaited; /* the tournament has yet to rule on it */
    bool is_spent;   /* its one match has begun, or been called off */

    maze_t *chosen; /* NULL for generated mazes */
    maze_t *preview;
    bool maze_was_brought;
    int32_t maze_serial; /* grows whenever room_maze() changes */
    int32_t maze_message_serial;
    bytes_t maze_message;
    game_t *game;
    result_t last_result; /* outlives its game, for anyone who missed the end */
};

#define ROOM_PEER(node) LIST_ITEM(node, peer_t, room_node)

room_t *room_create(server_state_t *state, const char *name);
void room_destroy(room_t *room);

/* These are for between matches, and change nothing if they fail. The first empties the seats. */
bool room_set_up(room_t *room, const settings_t *wanted, span_t maze_text, error_text_t *error);
bool room_change_settings(room_t *room, const settings_t *wanted, error_text_t *error);
bool room_choose_maze(room_t *room, const char *name, span_t text, error_text_t *error);

void room_charge_ip(room_t *room, ip_usage_t *charged_ip);

static inline const maze_t *room_maze(const room_t *room)
{
    return room->game ? room->game->match->maze : room->preview;
}

static inline bool room_is_playing(const room_t *room)
{
    return room->info.state == ROOM_PLAYING;
}

static inline bool room_shows_result(const room_t *room)
{
    return room->info.state == ROOM_FINISHED;
}

/* Strangers are brought together there, so none of them can hold the others up by not being ready.
 */
static inline bool room_seeks_players(const room_t *room)
{
    return room->info.quick && room->info.state == ROOM_WAITING;
}

int32_t room_count_seats(const room_t *room, seat_state_t state);
bool room_is_deserted(const room_t *room);
void room_seat_bot(room_t *room, int32_t seat, bool stand_in);

/* Starts a match if every seat is taken and everyone is ready, and tells all how things stand. */
void room_settle(room_t *room, micros_t now);

/* Ends the match. Its result is announced once the store has it, or has failed (NULL). */
void room_finish(room_t *room, micros_t now);
void room_announce(room_t *room, const store_saved_t *saved, micros_t now);

void room_tick(room_t *room, micros_t due, micros_t now);
