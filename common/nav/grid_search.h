/* Dijkstra's search and A* over a grid, tile by tile. */
#pragma once

#include "nav/route.h"

typedef enum { SEARCH_ASTAR, SEARCH_DIJKSTRA } search_kind_t;

/* Holds the memory for any number of searches. */
typedef struct grid_search grid_search_t;

/* Borrows the grid, which may change between searches. */
grid_search_t *grid_search_over(const grid_t *grid);
void grid_search_destroy(grid_search_t *search);

/* After this, no search that is allowed so much work allocates, except for its route. */
void grid_search_reserve(grid_search_t *search, int32_t work);

path_cost_t grid_search_find(grid_search_t *search, search_kind_t kind, const trip_t *trip);
