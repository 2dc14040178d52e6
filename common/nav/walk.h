/* A playable maze as actors walk it: a grid of cells that includes the parts of the tunnels outside
 * the maze. */
#pragma once

#include "map/maze.h"

enum {
    WALK_SIDE_MAX = MAZE_PLAY_SIDE_MAX + 2 * TUNNEL_TILES,
    WALK_CELLS_MAX = WALK_SIDE_MAX * WALK_SIDE_MAX,
    WALK_UNREACHABLE = UINT16_MAX,
};

typedef struct {
    int32_t columns, rows;
    uint8_t *exits; /* by cell, with every door open */
    bool wraps_across, wraps_down;
    uint8_t (*doors)[DIRS]; /* by cell: 1 more than the door that each exit enters. NULL if none */
    int32_t shut;           /* 0 in the shared walk; a copy may say which doors are shut */
} walk_t;

walk_t walk_of_maze(const maze_t *maze);
void walk_free(walk_t *walk);

static inline int32_t walk_cell_count(const walk_t *walk)
{
    return walk->columns * walk->rows;
}

/* Any tile has a cell: past a tunnel's end it is the one that the tunnel leads to. */
static inline int32_t walk_cell(const walk_t *walk, tile_t tile)
{
    int32_t column = tile.x + TUNNEL_TILES;
    int32_t row = tile.y + TUNNEL_TILES;
    if (column < 0 || column >= walk->columns || row < 0 || row >= walk->rows) {
        column = (column % walk->columns + walk->columns) % walk->columns;
        row = (row % walk->rows + walk->rows) % walk->rows;
    }
    return row * walk->columns + column;
}

static inline tile_t walk_tile(const walk_t *walk, int32_t cell)
{
    return (tile_t){cell % walk->columns - TUNNEL_TILES, cell / walk->columns - TUNNEL_TILES};
}

/* The exits from a cell that enter any of those doors. */
uint32_t walk_ways_into(const walk_t *walk, int32_t cell, int32_t doors);

/* Nobody can enter a shut door, but an actor inside one can leave it. */
static inline uint32_t walk_cell_exits(const walk_t *walk, int32_t cell)
{
    return walk->exits[cell] & ~(walk->shut ? walk_ways_into(walk, cell, walk->shut) : 0);
}

static inline uint32_t walk_exits(const walk_t *walk, tile_t tile)
{
    return walk_cell_exits(walk, walk_cell(walk, tile));
}

static inline int32_t walk_next(const walk_t *walk, int32_t cell, dir_t dir)
{
    return walk_cell(walk, tile_step(walk_tile(walk, cell), dir, 1));
}

/* Fills in the fewest steps between `from` and each cell. */
void walk_distances(const walk_t *walk, tile_t from, uint16_t *distances);

/* The same, but it may stop once it has reached the cell `last`, and so every nearer one. */
void walk_distances_until(const walk_t *walk, tile_t from, int32_t last, uint16_t *distances);
