/* Draws a maze from a seed: mirror-symmetric, connected, with no dead end and no 2 x 2 open area,
 * and with a house, tunnels and four pellets. The same seed and size give the same maze. */
#pragma once

#include "map/maze.h"

enum {
    MAZE_GENERATE_WIDTH = 28,
    MAZE_GENERATE_HEIGHT = 31,
    MAZE_GENERATE_WIDTH_MIN = 13, /* the most is MAZE_SIDE_MAX either way */
    MAZE_GENERATE_HEIGHT_MIN = 11,
};

/* Exactly that size and named "random", or NULL if the size is out of range. */
maze_t *maze_generate(uint64_t seed, int32_t width, int32_t height, error_text_t *error);
