/* Keeps the file of stored rooms up to date, so that matches outlive the server.
 *
 * A room is stored from the start of its match until its result is put away. In a battle it is
 * written once a turn, while the turn's end is on show, and in the other modes every four seconds.
 * It is also written when a player comes or goes. The writes go in batches, one at a time.
 *
 * A match that is over is written before its result goes to the score store. So after a crash it is
 * never played again to another end, and saving the same result twice does no harm. */
#pragma once

#include "server/core/room/room.h"
#include "server/core/room_batch.h"

typedef enum { RESULT_UNSTORED, RESULT_HELD, RESULT_RELEASED } result_hold_t;

/* What the file has of one room. */
typedef struct {
    list_t node;               /* in the list of those that are due, or of those being written */
    char match[MATCH_ID_SIZE]; /* empty if it has nothing */
    bool is_forgotten;         /* that match is not to be written again */
    bool was_with_worker;      /* when it was due */
    result_hold_t hold;
    int32_t log_size;
    uint64_t progress;   /* changes when the room is due to be written */
    micros_t kept_until; /* after a restart, its result waits until then for its players */
} stored_entry_t;

/* Waits until the file has no trace of what was deleted. `failure` is NULL if that is so. */
typedef struct erasure_wait {
    list_t node;
    void (*done)(struct erasure_wait *wait, const char *failure, micros_t now);
} erasure_wait_t;

/* Acts on a room's events. */
typedef void room_follow_up_fn(room_t *room, micros_t now);

typedef struct {
    room_follow_up_fn *follow_up;
    room_batch_t next, sent; /* the second stays until it has been written */
    list_t due, held;        /* rooms; those in the second have their ends in the sent batch */
    list_t next_erasures, sent_erasures;
    bool is_writing, is_failing, is_stopping;
    micros_t may_write;
} stored_rooms_t;

void stored_rooms_init(stored_rooms_t *stored, room_follow_up_fn *follow_up);
void stored_rooms_free(stored_rooms_t *stored);

/* Has the room written at once, or deleted from the file because it is closing. */
void stored_rooms_note(room_t *room);
void stored_rooms_drop(room_t *room);

/* For a room whose job is back. If it was due meanwhile, it is written before the next begins. */
void stored_rooms_catch_up(room_t *room);

/* For a room that has just been read from the file. */
void stored_rooms_adopt(room_t *room, const stored_room_t *stored, micros_t now);

/* These are for a match that has no room. The second leaves only the reason and that record. */
void stored_rooms_delete(stored_rooms_t *stored, const char *match);
void stored_rooms_make_void(stored_rooms_t *stored, const char *match, void_reason_t reason,
                            span_t record);

/* For a match that is over. True if its result must wait; ROOM_EVENT_MATCH_OVER then comes again.
 */
bool stored_rooms_hold_result(room_t *room);

/* Deletes the finished matches that have this name. `wait` may be NULL. */
void stored_rooms_forget_name(stored_rooms_t *stored, const char *name, erasure_wait_t *wait);

/* Finds the rooms that are due. */
void stored_rooms_sweep(stored_rooms_t *stored, micros_t now);

/* Writes every room as it stands. A second call writes those that have changed since. */
void stored_rooms_prepare_stop(stored_rooms_t *stored, micros_t now);

/* Sends the next batch, if there is one and the file is free. */
void stored_rooms_write(stored_rooms_t *stored, micros_t now);
micros_t stored_rooms_deadline(const stored_rooms_t *stored);

/* The file's answer to a batch. `failure` is NULL if it was written. */
void stored_rooms_take_answer(stored_rooms_t *stored, const char *failure, micros_t now);
