/* The dots and pellets still on a board: one bit for each, by dot_index(). */
#pragma once

#include "map/maze.h"

enum { DOT_WORDS = MAZE_PLAY_TILES_MAX / 32 };

typedef struct {
    uint32_t words[DOT_WORDS];
} dots_t;

/* A maze too large for a bit to each tile has at most one dot in each square block of tiles, whose
 * side is 2 to this power. */
static inline int32_t dot_block_bits(const maze_t *maze)
{
    int32_t side = maze->width > maze->height ? maze->width : maze->height;
    return side <= MAZE_PLAY_SIDE_MAX ? 0 : 32 - __builtin_clz((side - 1) / MAZE_PLAY_SIDE_MAX);
}

/* The block's number, row by row. On a board that is maze_index(). */
static inline int32_t dot_index(const maze_t *maze, tile_t tile)
{
    int32_t bits = dot_block_bits(maze);
    return (tile.y >> bits) * (((maze->width - 1) >> bits) + 1) + (tile.x >> bits);
}

static inline int32_t dot_index_count(const maze_t *maze)
{
    return dot_index(maze, (tile_t){maze->width - 1, maze->height - 1}) + 1;
}

static inline bool dots_has(const dots_t *dots, int32_t index)
{
    return dots->words[index >> 5] >> (index & 31) & 1U;
}

static inline void dots_flip(dots_t *dots, int32_t index)
{
    dots->words[index >> 5] ^= 1U << (index & 31);
}

static inline bool dots_at(const dots_t *dots, const maze_t *maze, tile_t tile)
{
    tile_kind_t kind = maze_kind(maze, tile);
    return (kind == TILE_DOT || kind == TILE_PELLET) && dots_has(dots, dot_index(maze, tile));
}

/* A fresh board. */
dots_t dots_of_maze(const maze_t *maze);
