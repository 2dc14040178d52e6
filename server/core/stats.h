/* Counts of what a server is doing now, and of what it has done since it started. Each layer keeps
 * its own counts up to date, and /metrics shows them. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

/* Why a client was refused. */
typedef enum {
    REASON_CONNECTIONS,
    REASON_CONNECTIONS_PER_ADDRESS,
    REASON_ROOMS,
    REASON_ROOMS_PER_ADDRESS,
    REASON_HEAVY_ROOMS,
    REASON_HEAVY_MAZES,
    REASON_WATCHERS,
    REASON_MESSAGE_SIZE,
    REASON_MESSAGE_RATE,
    REASON_NEW_NAMES,
    REASON_PASSWORD,
    REASON_PASSWORD_TRIES,
    REASON_HANDSHAKE,
    REASON_IDLE,
    REASON_QUEUED,
    REASON_MALFORMED,
    REASON_BANNED,
    REASON_OVERLOADED,
    REASON_DRAINING,
    REASON_RESULTS,
    REASON_SIGNATURES,
    REASON_MEMORY,
    REASON_CPU,
    REASONS,
} reason_t;

/* In snake_case. */
extern const char *const REASON_NAMES[REASONS];

enum { LATENESS_BUCKETS = 7 };

/* Each bucket's upper bound. */
extern const int32_t LATENESS_BOUNDS_MS[LATENESS_BUCKETS];

/* These only grow. */
typedef struct {
    int64_t connections;
    int64_t messages, bytes_received;
    int64_t matches_started, matches_finished, results_unsaved;
    int64_t refusals[REASONS];
    int64_t ticks;                          /* of all rooms together */
    int64_t ticks_within[LATENESS_BUCKETS]; /* at most that late, so each includes those before */
    micros_t lateness;                      /* summed over the ticks */
    micros_t worker_cpu;
    int64_t slowdowns; /* times that a match was stopped because the workers had fallen behind */
} server_totals_t;

typedef struct {
    bool overloaded, draining;
    bool throttling;     /* lately, some address has wanted more than its share of the CPU */
    int32_t jobs;        /* that the workers have yet to give back */
    int32_t connections; /* of every kind */
    int32_t players, watchers;
    int32_t rooms, heavy_rooms, arena_rooms, matches;
    int64_t room_bytes;      /* as their accounts have it */
    int32_t results_waiting; /* could not be saved yet, and are being tried again */
    bool has_lost_scores;    /* the score file was deleted or replaced under the server */
    int64_t queued_bytes;    /* as of the last half second */
    server_totals_t totals;
} server_stats_t;

static inline bool server_holds_matches_back(const server_stats_t *stats)
{
    return stats->overloaded || stats->draining;
}
