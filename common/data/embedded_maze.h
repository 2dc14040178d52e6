/* Look-ups in a set of embedded maze files. */
#pragma once

#include "data/embedded.h"
#include "map/maze.h"

const char *embedded_maze_name(const embedded_t *set, int32_t index);

/* By name in any case, or NULL. Release with maze_destroy(). */
maze_t *embedded_maze(const embedded_t *set, const char *name);
