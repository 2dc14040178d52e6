/* All that a hunter remembers. It is wiped whenever the ghost is not out in the maze. */
#pragma once

#include "base/numbers.h"
#include "nav/walk_search.h"

enum {
    HUNTER_MEMORY_FRAMES = 5 * FRAMES_PER_SECOND,
    HUNTER_PATIENCE_TILES = 16, /* without getting any nearer, before it counts as stuck */
    HUNTER_RECOVERY_TILES = 6,
    HUNTER_STEPS_MAX = WALK_SEARCH_WORK_MAX + 2 * WALK_SIDE_MAX,
};

/* The actions of its behaviour tree. */
typedef enum {
    TASK_NONE,
    TASK_PATROL,
    TASK_CHASE,
    TASK_FLANK,
    TASK_SEARCH,
    TASK_SWEEP,
    TASK_KEEP_OFF,
    TASK_FLEE,
    TASK_RECOVER,
    TASKS,
} hunter_task_t;

typedef enum {
    CLUE_NONE,
    CLUE_SPENT, /* it has been to the place, and he was gone */
    CLUE_OLD,
    CLUE_CALLED, /* another hunter sees him now */
    CLUE_SEEN,
    CLUES,
} clue_t;

typedef struct {
    int32_t clue;
    tile_t seen; /* where a hero last was, which way he faced, and how long it will remember */
    int32_t seen_dir;
    int32_t memory_frames;

    int32_t task;
    tile_t goal;

    walk_route_t route; /* from its look-ahead tile */
    int32_t steps_left; /* of the whole way, and the fewest that there have been to this goal */
    int32_t fewest_steps;
    int32_t stalled_tiles;
    int32_t recovery_tiles;
} hunter_t;
