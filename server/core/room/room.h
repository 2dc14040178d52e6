/* A room has seats, watchers, a maze and settings, and plays one match after another.
 *
 * It knows nothing of other rooms, the server's limits, the store or tournaments. It only reads the
 * configuration and the maze catalog, and writes to its members. When it needs a decision from
 * outside, it sets a bit in `events`. Its owner looks at those after each call, and answers by
 * calling the functions at the end of this file. */
#pragma once

#include "match/match.h"
#include "server/core/room/frames.h"
#include "server/core/room/layout.h"
#include "server/core/room/room_quiz.h"

/* How long, in all, a player may be away from one match. */
#define AWAY_TIME_MAX SECONDS(30)

/* How long a room that was stored waits for its players; see restart_wait.h. */
#define RESTART_WAIT SECONDS(60)

enum {
    /* The seats, the settings or who is ready have changed. Start a match, or call room_show(). */
    ROOM_EVENT_CHANGED = 1,
    /* The match is over. Save its result, and then call room_announce(). */
    ROOM_EVENT_MATCH_OVER = 2,
    /* The match has a job for a worker: runner_job(). Run it, and then call room_take_job(). */
    ROOM_EVENT_HAS_JOB = 4,
    /* The match has been stopped for a moment, because its jobs came back too late. */
    ROOM_EVENT_SLOWED = 8,
    /* The match has run out of memory. Unless it is over, call room_call_off(). */
    ROOM_EVENT_OUT_OF_MEMORY = 16,
    /* Nobody has come back after a restart. Call room_call_off(). */
    ROOM_EVENT_VOID = 64,
};

/* The server's private part of a seat. The public part is a seat_info_t. */
typedef struct {
    room_member_t *member; /* NULL for a bot, or if nobody is there */
    micros_t away_left;
    bool stand_in; /* a bot that gives way to a newcomer between matches */

    /* These stay when the seat is emptied, so that a player who dropped can come back. */
    char key[SEAT_KEY_SIZE];
    public_key_t signer; /* as in room_member_t */
    seat_info_t last;
    bool has_played; /* in the room's latest match */
} seat_t;

typedef struct {
    bool expects[SEATS_MAX]; /* these players were there when the room was stored */
    bool was_paused;
    micros_t ends;
    micros_t goes_on; /* without those who are missing, before the wait ends; or NEVER */
} restart_wait_t;

typedef struct match_runner match_runner_t;

struct room {
    const server_config_t *config;
    const maze_catalog_t *catalog;
    int32_t events;

    room_info_t info;
    bool info_stale; /* it has changed since the members were sent it */
    seat_t seats[SEATS_MAX];
    list_t members; /* players before watchers, so that theirs are the first writes */
    micros_t waiting_since;
    int32_t epoch; /* see input_queue_t */
    bool is_spent; /* a tournament's room, whose one match has begun or been called off */

    memory_share_t *payer;         /* of its matches, and of room_set_up(); NULL for no limit */
    memory_account_t *maze_memory; /* counts the room, these two mazes and the text */
    maze_t *chosen;                /* NULL for generated mazes */
    maze_t *preview;               /* what is shown between matches; during one it may be NULL */
    bool maze_was_brought;         /* by a player */
    bytes_t brought_text;          /* as they sent it, to be stored with the room */
    int32_t maze_serial;           /* grows whenever the maze on show changes */
    int32_t maze_message_serial;
    bytes_t maze_message;

    match_runner_t *runner; /* the running match, or the last one while its result is on show */
    int64_t daily_seed;     /* unlike a seed in the settings, it is sent to nobody */
    room_quiz_t quiz;
    restart_wait_t restart_wait; /* while `info.is_restored` is set */
    bool is_standard, is_stored; /* see eligibility.h */
    bool is_saving; /* the match is over, but nobody is told until its result is on disk */
    micros_t ended;
    micros_t kept_until;  /* the result waits until then for players whose link is down */
    result_t last_result; /* for anyone who missed the end */
};

/* The room starts zeroed. */
void room_init(room_t *room, const server_config_t *config, const maze_catalog_t *catalog,
               const char *name);
void room_free(room_t *room);

/* Between matches, a room is set up in three steps: make a plan, call layout_make(), and apply the
 * layout. Only the last changes the room, and only if it succeeds. Players keep their seats. Free
 * the layout whatever comes of it. */
bool room_plan_set_up(const room_t *room, const settings_t *wanted, span_t maze_text,
                      layout_t *layout, error_text_t *error);
bool room_plan_maze(const room_t *room, const char *name, span_t text, layout_t *layout,
                    error_text_t *error);
bool room_apply_layout(room_t *room, layout_t *layout, error_text_t *error);

/* All three steps at once, however long that takes. */
bool room_set_up(room_t *room, const settings_t *wanted, span_t maze_text, error_text_t *error);

/* For a new room. */
bool room_set_up_daily(room_t *room, int32_t day, error_text_t *error);

/* Fills in what the settings leave open, from the host's standard and then the game's defaults. */
bool room_complete_settings(const server_config_t *config, settings_t *settings,
                            error_text_t *error);

static inline bool room_is_playing(const room_t *room)
{
    return room->info.state == ROOM_PLAYING;
}

static inline bool room_shows_result(const room_t *room)
{
    return room->info.state == ROOM_FINISHED;
}

/* A quick match that waits for players. They are strangers, so they always count as ready. */
static inline bool room_seeks_players(const room_t *room)
{
    return room->info.quick && room->info.state == ROOM_WAITING;
}

/* Whether the room's matches could cost much more than a battle in one of the server's mazes. */
static inline bool room_may_be_costly(const room_t *room)
{
    return room->maze_was_brought || mode_is_world(room->info.settings.mode);
}

int32_t room_count_seats(const room_t *room, seat_state_t state);

/* No match is running and no player is there. */
bool room_is_deserted(const room_t *room);

/* Whether any seat other than `own_seat` has this name. */
bool room_has_name(const room_t *room, int32_t own_seat, const char *name);

/* Gives a seat this name, with a number after it if another seat has it already. */
void room_name_seat(room_t *room, int32_t seat, const char *name);
void room_seat_bot(room_t *room, int32_t seat, bool stand_in);

/* If everyone is ready, puts the last result away. True if every seat is taken too, so that a match
 * could start. */
bool room_prepare_match(room_t *room, micros_t now);

/* Tells all members how things stand. */
void room_show(room_t *room);

/* What opening_run() needs to make the room's next match. */
opening_t room_plan_opening(const room_t *room);

/* Takes the opening's match. From `first_tick` on, call room_tick() once a tick until the result
 * has been announced. */
void room_start_match(room_t *room, opening_t *opening, micros_t first_tick);
void room_tick(room_t *room, micros_t due, micros_t now);

/* For the job of ROOM_EVENT_HAS_JOB, which this frees. Returns its room, or NULL if that has been
 * closed meanwhile. */
room_t *room_take_job(job_t *job, micros_t now);

/* What the store needs to keep the match that is over. */
store_save_t room_take_save(room_t *room);

/* Tells the members the result. `saved` is NULL if it was not stored. */
void room_announce(room_t *room, const store_saved_t *saved, micros_t now);

/* Ends the match, if there is one, without a result, and sends the players away with the reason. A
 * tournament's players stay, and play again. */
void room_call_off(room_t *room, const char *why);
