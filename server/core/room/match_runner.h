/* Runs a room's match against the clock.
 *
 * In the modes where one player moves at a time, the turn runs only as far as that player has
 * confirmed, but never more than a second behind the clock. So with less than a second of lag, what
 * they saw is exactly what counts, and nobody can stall a match. Real-time modes never wait.
 *
 * Frames run on a copy of the match, which is then taken up. A cheap match does that on the spot. A
 * costly one makes a job of it, and the room goes on with the match as it was until that is back.
 */
#pragma once

#include "match/input_log.h"
#include "server/core/room/room.h"
#include "server/core/room/tick_cost.h"

enum {
    WAIT_FRAMES_MAX = FRAMES_PER_SECOND,
    /* How far ahead of the clock an input may be. In turns, that is one tick plus the error in the
       client's idea of the clock. In real time it also covers the input's way to the server. */
    TURN_LEAD_FRAMES = FRAMES_PER_TICK + 15,
    REAL_TIME_LEAD_FRAMES = FRAMES_PER_SECOND,
    /* A player who goes before this much play has abandoned the match. */
    OPENING_FRAMES = 5 * FRAMES_PER_SECOND,
    TAKE_BACKS_MAX = 2, /* for each player in a match */
};

/* Longer than any gap between the pings of a live client. */
#define SUSPECT_SILENCE SECONDS(2)

typedef struct runner_job runner_job_t;

struct match_runner {
    match_t *match;
    memory_account_t *memory;
    bot_t *bot; /* made when first needed */
    view_t view;
    view_t *held_view;       /* all that watchers see while play is hidden from them; else NULL */
    throng_sample_t *throng; /* NULL on a board */
    input_log_t log;
    lure_queue_t lures;

    micros_t turn_start; /* when frame 0 was due, as if there had been no pause */
    micros_t ticked;     /* when the latest tick was due */
    micros_t resumes;
    bool owes_tick; /* the latest tick ran no frame, because none was confirmed */

    runner_job_t *job; /* while there is one, the bot and any world are the worker's */
    tick_cost_t cost;
    bool is_costly; /* its frames run on workers */
    bool was_slowed;
    bool is_broken; /* it ran out of memory, so its map, its world and its bot are not to be used */

    turn_t *last_heard; /* the turn as it was when its player fell silent; else NULL */
    int32_t take_backs[SEATS_MAX];
    int32_t earlier_play;       /* frames of play in the turns before this one */
    int32_t seen_at[SEATS_MAX]; /* frames of play when each player was last known to be there */

    bool played_out; /* to the end of its last turn */
    bool is_over; /* played out or forfeited; the result may still wait for a leader who is away */
    result_t result;             /* once the room is saving */
    bool has_steered[SEATS_MAX]; /* at any time in the match; known once the room is saving */
};

void runner_open(room_t *room, opening_t *opening, micros_t first_tick);
void runner_close(room_t *room);

/* In place of runner_open(), for a room that room_record_read() has filled in. */
void runner_reopen(room_t *room, micros_t first_tick);

/* For ROOM_EVENT_HAS_JOB. Its `done` is the caller's to fill in. */
job_t *runner_job(const room_t *room);

/* As room_take_job(), which also sees to those who are away. */
room_t *runner_take_job(job_t *finished, micros_t now);

static inline bool runner_is_with_worker(const room_t *room)
{
    return room->runner && room->runner->job;
}

/* False while a worker has the match's world or may be replacing its map, and once it is
 * broken. All else about the match can always be read. */
bool runner_has_state(const room_t *room);

/* Runs the frames that are due. Call absence_tick() after it. */
void runner_tick(room_t *room, micros_t due, micros_t now);

void runner_take_input(room_t *room, room_member_t *member, const input_t *input, micros_t now);
void runner_take_lure(room_t *room, const room_member_t *member, const lure_message_t *lure);
bool runner_is_steered_by(const room_t *room, const room_member_t *member);

/* Call it after a batch of inputs. If the last tick had no confirmed frames, they are run now, so
 * that a slightly late confirmation does not keep the watchers waiting for a whole tick. */
void runner_make_up_tick(room_t *room, micros_t now);

/* Call it for every message from a member, since each shows that their link is alive. */
void runner_hear(room_t *room, const room_member_t *member);

/* For a pause that a player asks for. Resuming ends any kind of pause. */
void runner_pause(room_t *room, micros_t now);
void runner_resume(room_t *room, micros_t delay, micros_t now);

/* For a player whose link is dead. If it is their turn, runs what they had confirmed, and takes
 * back the frames that ran without them since they fell silent. Returns how long those frames
 * lasted. */
micros_t runner_take_back_frames(room_t *room, const room_member_t *member, micros_t now);

/* Before the server stops: takes back the frames that have run without their player. */
void runner_take_back_silence(room_t *room, micros_t now);

/* How long the match has been played, without countdowns, pauses and the ends of turns. */
int32_t runner_frames_played(const room_t *room);

/* Makes the result, and reports that the match is over. */
void runner_finish(room_t *room, bool abandoned);

static inline bool runner_is_halted(const room_t *room)
{
    return room->info.pause == PAUSE_ASKED || room->info.pause == PAUSE_ABSENCE ||
           room->runner->is_over || room->is_saving || room->runner->is_broken;
}

static inline bool runner_owes_tick(const room_t *room)
{
    return room_is_playing(room) && room->runner->owes_tick && !runner_is_halted(room);
}
