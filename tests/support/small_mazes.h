/* Small mazes with awkward shapes. The golden hashes rely on them, so each gives all its places. */
#pragma once

#include "map/maze.h"

enum { SMALL_MAZES = 6 };

extern const char *const SMALL_MAZE_NAMES[SMALL_MAZES];

/* Release with maze_destroy(). */
maze_t *small_maze(const char *name);
