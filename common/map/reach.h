/* How far a hero has to walk to each tile, tunnels included, in a maze small enough to play. */
#pragma once

#include "map/maze.h"

enum { OUT_OF_REACH = INT16_MAX };

typedef struct {
    const maze_t *maze;
    int16_t steps[MAZE_PLAY_TILES_MAX]; /* by maze_index(), from the nearest source */
} reach_t;

typedef struct {
    int32_t tiles, dots; /* pellets count as dots */
} tile_set_t;

/* With no source yet. */
void reach_init(reach_t *reach, const maze_t *maze);

/* Adds a source, and counts the tiles that it brings nearer. A closed tile adds nothing. */
tile_set_t reach_spread(reach_t *reach, tile_t source);

static inline int32_t reach_steps(const reach_t *reach, tile_t tile)
{
    return maze_contains(reach->maze, tile) ? reach->steps[maze_index(reach->maze, tile)]
                                            : OUT_OF_REACH;
}

static inline bool reach_has(const reach_t *reach, tile_t tile)
{
    return reach_steps(reach, tile) != OUT_OF_REACH;
}

/* The reverse of maze_index(). */
static inline tile_t maze_tile_at(const maze_t *maze, int32_t index)
{
    return (tile_t){index % maze->width, index / maze->width};
}

/* The tile that an exit leads to, which through a tunnel is on the far edge. */
static inline tile_t reach_step(const maze_t *maze, tile_t tile, dir_t exit)
{
    tile_t next = tile_step(tile, exit, 1);
    return maze_contains(maze, next)
               ? next
               : tile_step(next, exit, dir_dx(exit) ? -maze->width : -maze->height);
}
