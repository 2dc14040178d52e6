/* Exact shortest paths on a grid that never changes: A* over its subgoal graph. Distances to a few
 * landmarks, far apart, tell the search about the walls, which the straight estimate ignores. */
#pragma once

#include "nav/route.h"

typedef struct subgoal_search subgoal_search_t;

/* Borrows the grid. */
subgoal_search_t *subgoal_search_create(const grid_t *grid);
void subgoal_search_destroy(subgoal_search_t *search);
path_cost_t subgoal_search_find(subgoal_search_t *search, const trip_t *trip);
