/* What all the searches of a grid share: the question (a trip), the limit on work, and the answer
 * (a route). */
#pragma once

#include "nav/grid.h"

/* How many more nodes may be expanded. Several searches may share one limit. NULL has no limit. */
typedef struct {
    int64_t left;
} work_t;

/* Takes nothing if there is too little. */
static inline bool work_spend(work_t *work, int64_t amount)
{
    if (work && work->left < amount) {
        return false;
    }
    if (work) {
        work->left -= amount;
    }
    return true;
}

/* Every tile on the way, both ends included. Starts zeroed, and its memory is used again. */
typedef struct {
    tile_t *tiles;
    int32_t count, capacity;
} route_t;

/* A search answers with the cost, COST_OUT_OF_WORK, or COST_NO_PATH if either end is blocked or
 * outside the grid, or there is no way between them. Without a cost, the route is left empty. */
typedef struct {
    tile_t from, to;
    work_t *work;
    route_t *route; /* may be NULL */
} trip_t;

/* Empties the trip's route, and tells whether a search is worth starting. */
bool trip_begin(const trip_t *trip, const grid_t *grid);

void route_reserve(route_t *route, int32_t tiles);
void route_add(route_t *route, tile_t tile);
void route_reverse(route_t *route);
void route_free(route_t *route);
path_cost_t route_cost(const route_t *route);

/* Extends a route to `to` by a way that bends at most once and costs grid_estimate(). False, with
 * nothing added, if both such ways are blocked. */
bool route_add_line(route_t *route, const grid_t *grid, tile_t to);

/* Replaces detours by such lines. It stops early, with a valid route, if the work runs out. */
void route_smooth(route_t *route, const grid_t *grid, work_t *work);
