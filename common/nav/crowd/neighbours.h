/* Finds the agents near an agent, with a grid of buckets. The grid wraps around, so it is the same
 * small size on any map. */
#pragma once

#include "nav/crowd/agents.h"

enum { NEIGHBOURS_MAX = 10, NEIGHBOUR_GRID_SIDE = 32 };

typedef struct {
    int32_t range;
    int16_t first[NEIGHBOUR_GRID_SIDE][NEIGHBOUR_GRID_SIDE];
    int16_t next[CROWD_AGENTS_MAX];
} neighbour_grid_t;

typedef struct {
    int16_t count;
    int16_t agents[NEIGHBOURS_MAX]; /* the nearest first */
    uint32_t blockers;              /* a set, which is the caller's to fill */
} neighbours_t;

void neighbour_grid_fill(neighbour_grid_t *grid, const crowd_t *crowd, int32_t range);

/* One in the same cell as the point, or CROWD_NOBODY. `next` leads to the others. */
int32_t neighbour_grid_first(const neighbour_grid_t *grid, vec_t point);

/* Those within the grid's range. An agent that is squeezing through has no neighbours, and is not
 * the neighbour of any other. */
neighbours_t neighbours_of(const neighbour_grid_t *grid, const crowd_t *crowd, int32_t index);
