/* The arenas that come with the game. They are ordinary mazes, which the rules then turn into open
 * ground. */
#pragma once

#include "map/maze.h"

int32_t shipped_arena_count(void);

/* Index 0 is "forum". */
const char *shipped_arena_name(int32_t index);

/* By name in any case, or NULL. Release with maze_destroy(). */
maze_t *shipped_arena(const char *name);
