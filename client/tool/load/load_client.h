/* A client for load tests. It sends what a predicting client sends, but runs no rules and keeps no
 * picture, so that thousands fit on one core. It also times the snapshots that it gets. */
#pragma once

#include "base/hash.h"
#include "client/core/input_sender.h"
#include "client/core/server_clock.h"
#include "protocol/framing.h"

enum { LATENESS_MS_MAX = 5000 };

/* Starts zeroed. */
typedef struct {
    int64_t count;
    int64_t by_ms[LATENESS_MS_MAX + 1]; /* the last takes all that are later still */
} lateness_t;

/* The least whole number of milliseconds that covers this share of the snapshots. */
int32_t lateness_percentile_ms(const lateness_t *lateness, int32_t percent);

/* The ticks of a turn, as one client sees them. */
typedef struct {
    int32_t frame;  /* the last that has arrived */
    micros_t start; /* when frame 0 was due, by the earliest arrival; NEVER before the first */
} schedule_t;

/* How late a snapshot of so many frames is that arrives now. */
micros_t schedule_take_arrival(schedule_t *schedule, int32_t frames, micros_t now);

/* The next turn's keyframe arrives now. It left on a tick, so a lasting delay still shows. */
void schedule_begin_turn(schedule_t *schedule, micros_t now);

typedef struct {
    join_t join;
    rng_t rng;
    bytes_t output;
    frame_reader_t reader;
    server_clock_t clock;
    micros_t join_due;

    bool failed;
    error_text_t error;
    bool in_match;     /* it has had a snapshot */
    bool has_new_maze; /* since the last keyframe */
    int64_t results;
    bool server_keeps_rooms;
    bool has_seen_restart;
    bool has_room; /* `join` then has the match to come back to, if there is one */

    input_t next; /* the input to send next; its frame is 0 while it does not steer */
    input_sender_t input_sender;
    int64_t turn_start_ms;
    int32_t stick_frame; /* at which the stick moves next */
    bool confirms;
    schedule_t schedule;
} load_client_t;

/* Starts a connection's output. The client watches if the join has no names. */
void load_client_begin(load_client_t *load_client, const join_t *join, uint64_t seed, micros_t now);
void load_client_free(load_client_t *load_client);

/* `lateness` may be NULL. One decoder serves any number of clients. */
void load_client_receive(load_client_t *load_client, decoder_t *decoder, span_t bytes, micros_t now,
                         lateness_t *lateness);

/* Appends what is due to the output, and returns when to call again. */
micros_t load_client_advance(load_client_t *load_client, micros_t now);
