/* A throng on the wire. It is sampled at every sixth frame, and most figures have then moved as far
 * as the time before, which costs one bit. So a thousand fit in a few hundred bytes, and the whole
 * world is encoded once for everyone in the room. */
#pragma once

#include "base/bytes.h"
#include "match/turn.h"

typedef struct {
    int32_t frame;
    int32_t count;
    span_t bits;
    int32_t wave;
    int32_t is_whole; /* it builds on no earlier one */
} throng_message_t;

typedef struct {
    int8_t x, y;
} motion_t;

/* The latest sample, as writer and readers both have it. Starts zeroed. */
typedef struct {
    int32_t frame;
    throng_t throng;
    motion_t motions[THRONG_MAX]; /* pixels since the sample before; none after a jump */
} throng_sample_t;

static inline bool throng_is_sampled_at(int32_t frame)
{
    return frame % FRAMES_PER_TICK == 0;
}

/* Takes the turn's throng as the first sample. */
void throng_sample_begin(throng_sample_t *sample, const turn_t *turn);

/* Takes it as the next, and appends the message that says so unless `out` is NULL. */
void throng_sample_advance(throng_sample_t *sample, const turn_t *turn, bytes_t *out);

/* For a reader that has no earlier sample. */
void throng_write_whole(bytes_t *out, const throng_sample_t *sample);

/* False if the message is malformed. The sample is then half changed, but safe to draw. */
bool throng_read(throng_sample_t *sample, const throng_message_t *message);
