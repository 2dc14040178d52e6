/* A maze's tiles as the searches see them: open or blocked, without wrapping. The inside of a ghost
 * house is open here and its door blocked, so the costs are those of the file that it came from. */
#pragma once

#include "base/numbers.h"
#include "map/maze.h"

#include <stdlib.h>

/* Fixed point. A path across the largest maze is off by under 0.0002 of a step. */
typedef int64_t path_cost_t;

#define COST_STRAIGHT ((path_cost_t)1 << 32)
#define COST_DIAGONAL ((path_cost_t)6074001000) /* that times the square root of two */
#define COST_NO_PATH ((path_cost_t)-1)
#define COST_OUT_OF_WORK ((path_cost_t)-2) /* the search stopped before it knew */

enum { GRID_MOVES = 8, NO_REGION = 0 };

/* The straight ones come first, in the order of dir_t. */
extern const tile_t GRID_STEPS[GRID_MOVES];

typedef struct {
    int32_t width, height;
    bool diagonals; /* such a move needs both tiles beside it open */
    int32_t offsets[GRID_MOVES];
    uint8_t *moves; /* by index: a bit for each of GRID_STEPS that can be taken */
    /* By index, NO_REGION where blocked. Tiles with a way between them share a number, so a miss
     * costs nothing. Blocking a tile splits no region: a search finds that out. */
    int32_t *regions;
    int32_t *stack;   /* for numbering them */
    uint64_t changes; /* how often a tile has been opened or blocked */
} grid_t;

/* Keeps no pointer to the maze. */
grid_t *grid_create(const maze_t *maze, bool diagonals);
void grid_destroy(grid_t *grid);
void grid_set_open(grid_t *grid, tile_t tile, bool open);

static inline int32_t grid_size(const grid_t *grid)
{
    return grid->width * grid->height;
}

static inline int32_t grid_index(const grid_t *grid, tile_t tile)
{
    return tile.y * grid->width + tile.x;
}

static inline tile_t grid_tile(const grid_t *grid, int32_t index)
{
    return (tile_t){index % grid->width, index / grid->width};
}

static inline bool grid_contains(const grid_t *grid, tile_t tile)
{
    return tile.x >= 0 && tile.y >= 0 && tile.x < grid->width && tile.y < grid->height;
}

static inline int32_t grid_region(const grid_t *grid, tile_t tile)
{
    return grid_contains(grid, tile) ? grid->regions[grid_index(grid, tile)] : NO_REGION;
}

static inline bool grid_is_open(const grid_t *grid, tile_t tile)
{
    return grid_region(grid, tile) != NO_REGION;
}

static inline bool grid_may_join(const grid_t *grid, tile_t a, tile_t b)
{
    return grid_is_open(grid, a) && grid_region(grid, a) == grid_region(grid, b);
}

static inline tile_t grid_step(tile_t from, int32_t move, int32_t steps)
{
    return (tile_t){from.x + GRID_STEPS[move].x * steps, from.y + GRID_STEPS[move].y * steps};
}

static inline path_cost_t grid_move_cost(int32_t move)
{
    return move < DIRS ? COST_STRAIGHT : COST_DIAGONAL;
}

/* The cost with no walls in the way. */
static inline path_cost_t grid_estimate(const grid_t *grid, tile_t a, tile_t b)
{
    int32_t dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    int32_t slanted = grid->diagonals ? min_i32(dx, dy) : 0;
    return slanted * COST_DIAGONAL + (dx + dy - 2 * slanted) * COST_STRAIGHT;
}
