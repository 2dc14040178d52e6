/* One connection's inputs for the turn in progress. Each waits here until the match reaches its
 * frame. Inputs that were sent before a pause or a reconnection have an older epoch, and are
 * dropped. */
#pragma once

#include "protocol/messages.h"

enum { INPUT_QUEUE_MAX = 128 };

typedef struct {
    signed frame : 24;
    unsigned first_stick : 4, second_stick : 4;
} queued_input_t;

static inline dir_t queued_stick(const queued_input_t *queued, int32_t player)
{
    return (dir_t)(player == 0 ? queued->first_stick : queued->second_stick);
}

typedef struct {
    int32_t first_epoch; /* the epoch in which the connection took its seats */
    int32_t epoch;       /* grows when a pause breaks the run of frames */
    int32_t turn;
    int32_t confirmed; /* the client has no other input up to this frame */
    int32_t first, count;
    queued_input_t queue[INPUT_QUEUE_MAX];
} input_queue_t;

/* Forgets what is queued, and goes on from a frame of a turn. */
void input_queue_restart(input_queue_t *input_queue, int32_t turn, int32_t frame);

/* `clock` is the frame that is due now, and `lead` how far past it an input may be. A refused
 * input changes nothing. */
void input_queue_offer(input_queue_t *input_queue, const input_t *input, int32_t seats,
                       int32_t clock, int32_t lead);

/* The next input that is due by this frame, or NULL. Take one a frame, so that every late one
 * takes effect and no tap is lost. */
const queued_input_t *input_queue_take(input_queue_t *input_queue, int32_t frame);
