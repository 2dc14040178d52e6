/* Distances, sets of directions and boxes of tiles, as the rules and the bots use them. */
#pragma once

#include "base/numbers.h"
#include "map/reach.h"

#include <stdlib.h>

/* Across plus down, whatever the walls. */
static inline int32_t tiles_apart(tile_t a, tile_t b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

static inline int32_t pixels_apart(pixel_t a, pixel_t b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* For two tiles in one row or column. */
static inline dir_t dir_between(tile_t from, tile_t to)
{
    return stick_toward(sign_i32(to.x - from.x), sign_i32(to.y - from.y));
}

/* Whether the set has more than one direction. */
static inline bool dirs_fork(uint32_t dirs)
{
    return dirs & (dirs - 1);
}

/* DIR_NONE if the set is empty. */
static inline dir_t dirs_first(uint32_t dirs)
{
    return (dir_t)__builtin_ctz(dirs | 1U << DIR_NONE);
}

/* Both corners belong to it. */
typedef struct {
    tile_t first, last;
} tile_box_t;

static inline tile_box_t tile_box_around(tile_t centre, int32_t tiles)
{
    return (tile_box_t){{centre.x - tiles, centre.y - tiles}, {centre.x + tiles, centre.y + tiles}};
}

static inline bool tile_box_has(tile_box_t box, tile_t tile)
{
    return tile.x >= box.first.x && tile.x <= box.last.x && tile.y >= box.first.y &&
           tile.y <= box.last.y;
}

/* Row by row. After the last tile comes one outside the box. */
static inline tile_t tile_box_next(tile_box_t box, tile_t tile)
{
    return tile.x < box.last.x ? (tile_t){tile.x + 1, tile.y} : (tile_t){box.first.x, tile.y + 1};
}
