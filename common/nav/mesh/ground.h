/* Open ground: tiles that bodies cross freely, at any angle. Outside the map all is wall. */
#pragma once

#include "base/fixed.h"
#include "base/numbers.h"
#include "map/maze.h"

/* What crossing a tile costs, as a multiple of the distance: from GROUND_PLAIN to 255. */
enum { GROUND_WALL, GROUND_PLAIN };

/* The largest agent that a mesh of this ground can be built for. */
enum { NAVMESH_RADIUS_MAX = 4 * FIXED_ONE };

typedef struct {
    int32_t width, height;
    uint8_t *costs; /* row by row */
    uint32_t stamp; /* a digest of the costs, whatever the order in which they were set */
} ground_t;

/* Both corners belong to it. */
typedef struct {
    vec_t low, high;
} bounds_t;

/* The inside of a ghost house is plain ground, and its door a wall. */
ground_t ground_of_maze(const maze_t *maze);
void ground_free(ground_t *ground);

/* Whether that changed anything. A tile outside the map never changes. */
bool ground_set_cost(ground_t *ground, tile_t tile, uint8_t cost);

/* The highest cost under a square that slides from one point to another, or GROUND_WALL if it meets
 * a wall. `reach` is half the square's side, and above 0. Touching a tile does not count. */
uint8_t ground_sweep(const ground_t *ground, vec_t from, vec_t to, int32_t reach);

static inline bool ground_contains(const ground_t *ground, tile_t tile)
{
    return tile.x >= 0 && tile.y >= 0 && tile.x < ground->width && tile.y < ground->height;
}

static inline uint8_t ground_cost(const ground_t *ground, tile_t tile)
{
    return ground_contains(ground, tile) ? ground->costs[tile.y * ground->width + tile.x]
                                         : GROUND_WALL;
}

static inline tile_t ground_tile(vec_t point)
{
    return (tile_t){point.x >> FIXED_BITS, point.y >> FIXED_BITS};
}

static inline vec_t ground_centre(tile_t tile)
{
    return (vec_t){tile.x * FIXED_ONE + FIXED_ONE / 2, tile.y * FIXED_ONE + FIXED_ONE / 2};
}

static inline bounds_t bounds_around(vec_t centre, int32_t reach)
{
    return (bounds_t){{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
}

static inline vec_t bounds_nearest(bounds_t box, vec_t point)
{
    return (vec_t){clamp_i32(point.x, box.low.x, box.high.x),
                   clamp_i32(point.y, box.low.y, box.high.y)};
}
