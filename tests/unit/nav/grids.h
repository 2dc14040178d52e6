/* Seeded grids for the tests of the searches. */
#pragma once

#include "base/hash.h"
#include "nav/route.h"

/* Up to 70 tiles a side: empty, scattered with blocks, or crossed by walls. */
maze_t *random_maze(rng_t *rng);

/* Now and then just outside the grid. */
tile_t random_tile(rng_t *rng, const grid_t *grid);

/* Whether the trip's route joins its ends by legal moves at that cost, or is empty without one. */
bool route_is_valid(const grid_t *grid, const trip_t *trip, path_cost_t cost);
