/* Directions, tiles and pixels. (0,0) is a maze's top left corner and y grows downward. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* In the order in which the arcade's ghosts break ties. */
typedef enum {
    DIR_UP,
    DIR_LEFT,
    DIR_DOWN,
    DIR_RIGHT,
    DIR_NONE,
    DIR_UP_LEFT, /* only a stick has the diagonals, and they count only on open ground */
    DIR_DOWN_LEFT,
    DIR_DOWN_RIGHT,
    DIR_UP_RIGHT,
} dir_t;

enum {
    DIRS = 4,
    STICKS = DIR_UP_RIGHT + 1,
    TILE_PIXELS = 8,
    TILE_CENTRE_X = 3,
    TILE_CENTRE_Y = 4,
    TUNNEL_TILES = 2, /* how far a tunnel runs on out of sight, past each edge */
};

typedef struct {
    int32_t x, y;
} tile_t;

typedef struct {
    int32_t x, y;
} pixel_t;

extern const char *const DIR_NAMES[STICKS];

static inline int32_t dir_dx(dir_t dir)
{
    return (dir == DIR_RIGHT) - (dir == DIR_LEFT);
}

static inline int32_t dir_dy(dir_t dir)
{
    return (dir == DIR_DOWN) - (dir == DIR_UP);
}

/* As the two above, for any stick. */
static inline int32_t stick_dx(dir_t stick)
{
    return stick > DIR_NONE ? (stick >= DIR_DOWN_RIGHT ? 1 : -1) : dir_dx(stick);
}

static inline int32_t stick_dy(dir_t stick)
{
    return stick > DIR_NONE ? (stick == DIR_UP_LEFT || stick == DIR_UP_RIGHT ? -1 : 1)
                            : dir_dy(stick);
}

/* Each is -1, 0 or 1. */
static inline dir_t stick_toward(int32_t dx, int32_t dy)
{
    static const dir_t sticks[3][3] = {{DIR_UP_LEFT, DIR_UP, DIR_UP_RIGHT},
                                       {DIR_LEFT, DIR_NONE, DIR_RIGHT},
                                       {DIR_DOWN_LEFT, DIR_DOWN, DIR_DOWN_RIGHT}};
    return sticks[dy + 1][dx + 1];
}

static inline dir_t dir_opposite(dir_t dir)
{
    return (dir_t)(dir ^ 2U);
}

/* Sets of directions are bit masks. No set holds DIR_NONE. */
static inline uint32_t dir_bit(dir_t dir)
{
    return (1U << dir) & 15U;
}

static inline tile_t tile_step(tile_t from, dir_t dir, int32_t tiles)
{
    return (tile_t){from.x + dir_dx(dir) * tiles, from.y + dir_dy(dir) * tiles};
}

static inline bool tile_equal(tile_t a, tile_t b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int32_t tile_distance_squared(tile_t a, tile_t b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static inline pixel_t tile_centre(tile_t tile)
{
    return (pixel_t){tile.x * TILE_PIXELS + TILE_CENTRE_X, tile.y * TILE_PIXELS + TILE_CENTRE_Y};
}

/* Rounds down, in the tunnels left of and above the maze too. */
static inline tile_t pixel_tile(pixel_t pixel)
{
    return (tile_t){pixel.x >> 3, pixel.y >> 3};
}

static inline bool pixel_equal(pixel_t a, pixel_t b)
{
    return a.x == b.x && a.y == b.y;
}

/* The exits that do not turn back, unless that is the only one. */
static inline uint32_t exits_onward(uint32_t exits, dir_t heading)
{
    uint32_t onward = exits & ~dir_bit(dir_opposite(heading));
    return onward ? onward : exits;
}
