/* The shape of the walls. A wall's spine runs through the centres of its tiles and bends in quarter
 * circles, so each tile's part follows from its eight neighbours alone. The outline runs just
 * outside the spine, which makes a corridor look nearly two tiles wide. */
#pragma once

#include "client/render/draw/shapes.h"
#include "map/maze.h"

/* The tiles that are drawn. They take in one more on each side where the maze has an open edge. */
typedef struct {
    tile_t first;
    int32_t width, height;
} extent_t;

extent_t wall_extent(const maze_t *maze);

/* Outside the maze, walls line the tunnels' mouths and close the edges that do not wrap. */
bool wall_stands_at(const maze_t *maze, tile_t tile);

/* A bit for each neighbour that a tile joins, clockwise from the one on its right. */
uint8_t wall_joins(const maze_t *maze, tile_t tile);

/* How far outside the outline a point lies, in maze pixels, given from the tile's centre. */
double wall_distance(uint8_t joins, vec2f_t point);
