/* A maze's walls in small, down to many tiles to a pixel. */
#pragma once

#include "client/render/draw/canvas.h"
#include "map/maze.h"

/* Tells mazes apart without reading a million tiles in every frame. */
uint64_t thumbnail_key(const maze_t *maze);

/* Draws them in the middle of the box, and returns a canvas on them whose unit is a maze pixel. */
canvas_t thumbnail_draw(const canvas_t *canvas, box_t box, const maze_t *maze, colour_t colour);
