/* Plays seeded matches among doors and watches every frame. Shared with the benchmark. */
#pragma once

#include "match/match.h"

enum { STALL_FRAMES = 3 * FRAMES_PER_SECOND };

/* Starts zeroed, and adds up over runs. */
typedef struct {
    int64_t frames;
    int64_t shuttings, holds, switchings; /* holds: frames in which a door waited for someone */
    int64_t passages;                     /* into a door, by heroes and ghosts */
    int64_t blocked_routes;               /* of hunters, by a door that shut */
    int64_t trespasses;                   /* frames with someone in a shut door */
    int64_t stalls;                       /* of STALL_FRAMES without progress */
    int32_t longest_stall_frames;
    bool pins_ghosts; /* holds them still once they are out, to prove the watch */
} watch_t;

/* The run's number picks the maze, the mode, the brain and the seed. */
void watch_run(watch_t *watch, int32_t run, int32_t frames);
