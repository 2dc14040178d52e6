/* The mazes and arenas that come with the game. An arena is an ordinary maze, which the rules then
 * turn into open ground. */
#pragma once

#include "map/maze.h"

int32_t shipped_maze_count(void);
int32_t shipped_arena_count(void);

/* Index 0 is "classic", or "forum". */
const char *shipped_maze_name(int32_t index);
const char *shipped_arena_name(int32_t index);

/* By name in any case, or NULL. Release with maze_destroy(). */
maze_t *shipped_maze(const char *name);
maze_t *shipped_arena(const char *name);
