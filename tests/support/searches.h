/* What tests and benchmarks of the grid's searches share. */
#pragma once

#include "nav/grid_search.h"
#include "nav/pathfinder.h"

static const char *const PATHFINDER_NAMES[PATHFINDER_KINDS] = {"astar", "dijkstra", "fast", "hpa",
                                                               "field"};

static inline path_cost_t grid_search_cost(grid_search_t *search, search_kind_t kind, tile_t from,
                                           tile_t to)
{
    return grid_search_find(search, kind, &(trip_t){.from = from, .to = to});
}
