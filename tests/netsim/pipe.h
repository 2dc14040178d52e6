/* One direction of a TCP connection in virtual time: late, bunched and split, but never lost or out
 * of order. */
#pragma once

#include "base/bytes.h"
#include "base/hash.h"
#include "base/numbers.h"

#include <stdbool.h>

typedef struct {
    int32_t round_trip_ms;
    int32_t jitter_ms; /* at most, each way */
    int32_t stall_ms;  /* nothing moves for this long ... */
    int32_t
        stall_every_ms; /* ... once in each period of this length, somewhere in its first half */
    bool splits;
} weather_t;

enum { PIPE_PARCELS_MAX = 1024 };

typedef struct {
    micros_t due;
    size_t size;
} parcel_t;

typedef struct {
    bytes_t bytes;
    int32_t first, count;
    parcel_t parcels[PIPE_PARCELS_MAX];
} pipe_t;

/* Takes all of `from`, unless the pipe is full. */
void pipe_send(pipe_t *pipe, bytes_t *from, const weather_t *weather, rng_t *rng, micros_t now);
micros_t pipe_due(const pipe_t *pipe);

/* Replaces `read` with some of what has arrived. False if nothing has. */
bool pipe_receive(pipe_t *pipe, bytes_t *read, const weather_t *weather, rng_t *rng, micros_t now);
void pipe_clear(pipe_t *pipe);
