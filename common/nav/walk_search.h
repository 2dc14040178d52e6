/* A* for an actor who goes through tunnels and turns back only at a dead end. It allocates nothing
 * and keeps nothing, so the rules can call it. */
#pragma once

#include "nav/walk.h"

enum { WALK_ROUTE_MAX = 48, WALK_SEARCH_WORK_MAX = 1024, WALK_STEPS_PER_WORD = 16 };

/* The first steps of a way. It is plain numbers, and any directions in it are safe to follow. */
typedef struct {
    tile_t from;
    int32_t length;
    uint32_t steps[WALK_ROUTE_MAX / WALK_STEPS_PER_WORD];
} walk_route_t;

typedef struct {
    tile_t from, to;
    dir_t heading; /* with which it enters `from` */
    int32_t work;  /* how many nodes may be expanded, up to WALK_SEARCH_WORK_MAX */
    /* What entering a cell costs beyond its one step, from 0 to 255. */
    int32_t (*toll)(const void *context, int32_t cell);
    const void *context;
} walk_trip_t;

/* Returns the steps of the whole way. If the goal is out of reach, or of the work, the way leads as
 * near to it as was found, and the straight distance from there is added. */
int32_t walk_search(const walk_t *walk, const walk_trip_t *trip, walk_route_t *route);

/* The exits from a cell, less the way back unless that is all. */
static inline uint32_t walk_onward(const walk_t *walk, int32_t cell, dir_t heading)
{
    return exits_onward(walk_cell_exits(walk, cell), heading);
}

static inline dir_t walk_route_step(const walk_route_t *route, int32_t step)
{
    return (dir_t)(route->steps[step / WALK_STEPS_PER_WORD] >> step % WALK_STEPS_PER_WORD * 2 & 3);
}

/* Takes the first step off a route that has one. */
void walk_route_advance(const walk_t *walk, walk_route_t *route);

/* Fills in the cell that each step leads to, as far as the way is open. Returns how many. */
int32_t walk_route_cells(const walk_t *walk, const walk_route_t *route,
                         int32_t cells[WALK_ROUTE_MAX]);
