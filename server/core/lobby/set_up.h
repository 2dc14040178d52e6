/* Sets a room up for a user, and has a worker make the maze if that could be slow.
 *
 * Nothing is reserved meanwhile. When the maze is ready, the user's request is simply tried again
 * from the start, and this time finds the maze at hand. The user's later requests wait for that. */
#pragma once

#include "server/core/lobby/room_table.h"
#include "server/core/lobby/user.h"

typedef enum {
    SET_UP_DONE,
    SET_UP_WRONG,      /* the settings or the maze cannot be played */
    SET_UP_OVER_LIMIT, /* it may work later */
    SET_UP_NOT_YET,    /* leave everything as it was, and call set_up_submit() */
} set_up_outcome_t;

/* For a deserted room, which a join finds or makes. */
set_up_outcome_t set_up_for_join(user_t *user, room_t *room, const join_t *join,
                                 error_text_t *error);

/* It is not called if the user is gone or closing. `maze_text` is that of the first try. */
typedef void set_up_retry_fn(user_t *user, void *request, span_t maze_text, micros_t now);

/* Whether the user's last try ended in SET_UP_NOT_YET. */
bool set_up_is_wanted(const user_t *user);

/* Keeps a copy of the request for `retry`. */
void set_up_submit(user_t *user, set_up_retry_fn *retry, const void *request, size_t size);

/* Takes a seated player's MSG_SET_UP or MSG_CHOOSE_MAZE, and answers it. */
void set_up_take_command(user_t *user, const message_t *message, micros_t now);
