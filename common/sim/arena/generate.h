/* Generated arenas: a grid of rooms, with gaps, doors and pillars. */
#pragma once

#include "map/maze.h"

/* Bare floor, all of it connected even with every door shut. A `side` of 0 gives a usual size. */
maze_t *arena_generate_rooms(uint64_t seed, int32_t side);
