/* Plays a seeded swarm, and watches for ghosts that get nowhere and for anyone in a shut door. */
#pragma once

#include <stdint.h>

enum { STALL_FRAMES = 180 };

/* Starts zeroed, and sums up any number of runs. */
typedef struct {
    /* The longest that a leader with a goal in reach came no nearer to it, by an exact search. */
    int32_t leader_stall_frames;
    int32_t small_stall_frames; /* the longest that a small ghost stayed on one tile */
    int64_t shut_in;            /* times that someone was in a wall or a shut door */
    int64_t door_changes;
    int64_t frames_with_goals;
} swarm_watch_t;

void swarm_watch_run(swarm_watch_t *watch, uint64_t seed, int32_t frames);
