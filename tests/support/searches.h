/* What tests and benchmarks of the grid's searches share. */
#pragma once

#include "nav/grid_search.h"
#include "nav/pathfinder.h"

static const char *const PATHFINDER_NAMES[PATHFINDER_KINDS] = {"astar", "dijkstra", "fast", "hpa",
                                                               "field"};
