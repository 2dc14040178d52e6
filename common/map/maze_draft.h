/* A maze as a file gave it, before maze_complete() has chosen what the file left out. */
#pragma once

#include "map/maze.h"

/* Only in a draft: a pellet whose side is still to be chosen. */
enum { MARK_NO_SIDE = 0x80 };

/* The tiles, and which places the file gave. */
typedef struct {
    maze_t *maze;
    bool has_start, has_fruit, has_ghost_count, has_team_start[HEROES_MAX];
    int32_t homes, scatter_targets; /* how many, from Blinky on */
    bool start_may_move;            /* to where most of the dots are */
    bool wants_marks;               /* its format has no slow or no-up tiles: choose some */
} maze_draft_t;
