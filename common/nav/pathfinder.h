/* Any of the grid's searches behind one handle, for callers who let the user choose one. */
#pragma once

#include "nav/route.h"

typedef enum {
    PATHFINDER_ASTAR,
    PATHFINDER_DIJKSTRA,
    PATHFINDER_FAST,
    PATHFINDER_HPA, /* the only one that is not exact */
    PATHFINDER_FIELD,
    PATHFINDER_KINDS,
} pathfinder_kind_t;

typedef struct pathfinder pathfinder_t;

/* Keeps no pointer to the maze. */
pathfinder_t *pathfinder_create(pathfinder_kind_t kind, const maze_t *maze, bool diagonals);
void pathfinder_destroy(pathfinder_t *pathfinder);
path_cost_t pathfinder_find(pathfinder_t *pathfinder, const trip_t *trip);
