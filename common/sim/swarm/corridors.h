/* What a swarm derives from its maze: the ways out of each tile, and routes for the leaders. */
#pragma once

#include "map/doors.h"
#include "nav/hpa.h"
#include "sim/tiles.h"

enum { CORRIDOR_DOOR = 0x10, CORRIDOR_BY_DOOR = 0x20, CORRIDOR_PELLETS_MAX = 512 };

typedef struct {
    const maze_t *maze;
    uint8_t *ways; /* by maze_index(): the exits with every door open, and the marks above */
    int32_t open_tiles;
    tile_t pellets[CORRIDOR_PELLETS_MAX];
    int32_t pellet_count;
    grid_t *open_grid;  /* with every door open */
    grid_t *route_grid; /* with `route_doors` shut */
    int32_t route_doors;
    hpa_t *hpa;
    route_t route;
} corridors_t;

void corridors_init(corridors_t *corridors, const maze_t *maze);
void corridors_free(corridors_t *corridors);

/* Of a tile in the maze, with that set of doors shut. */
uint32_t corridors_exits(const corridors_t *corridors, tile_t tile, int32_t shut_doors);

static inline int32_t corridors_doors_at(const corridors_t *corridors, tile_t tile)
{
    const maze_t *maze = corridors->maze;
    return corridors->ways[maze_index(maze, tile)] & CORRIDOR_DOOR ? doors_on_tile(maze, tile) : 0;
}

/* Moves a tile, which may lie anywhere, to floor close by that is no door. False if there is none.
 */
bool corridors_find_floor(const corridors_t *corridors, tile_t *tile);

/* Repairs the clusters whose doors have changed. */
const hpa_t *corridors_clusters(corridors_t *corridors, int32_t shut_doors);

/* One search of bounded work. NULL if it finds no way; else it lasts until the next. */
const route_t *corridors_route(corridors_t *corridors, tile_t from, tile_t to, int32_t shut_doors);
