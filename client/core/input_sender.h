/* Decides when a predicting client's inputs leave.
 *
 * In real time a change leaves at once. In turns the server can use none before its next tick, so
 * changes wait for the confirmation that is timed for that tick, and all share one packet. */
#pragma once

#include "protocol/messages.h"

/* Starts zeroed. */
typedef struct {
    int32_t count;
    input_t held[FRAMES_PER_TICK];
} input_sender_t;

/* Takes the input for a frame, and appends what leaves now. Frames that bring no change may be left
 * out, except the last of each tick in turns. */
void input_sender_post(input_sender_t *input_sender, const input_t *input, bool real_time,
                       bool ends_turn, bytes_t *out);

/* Appends all that is held. */
void input_sender_flush(input_sender_t *input_sender, bytes_t *out);
