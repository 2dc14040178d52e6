/* A maze's walls, door and dots. These take a canvas whose unit is one maze pixel. */
#pragma once

#include "client/render/draw/canvas.h"
#include "client/render/draw/wall_shape.h"
#include "client/render/draw/world_theme.h"
#include "map/dots.h"
#include "map/maze.h"

/* A canvas that puts these tiles in the middle of a box, as large as whole pixels allow. */
canvas_t maze_art_canvas(const canvas_t *canvas, box_t box, extent_t extent);

static inline vec2f_t maze_art_centre(tile_t tile)
{
    return (vec2f_t){(tile.x + 0.5) * TILE_PIXELS, (tile.y + 0.5) * TILE_PIXELS};
}

static inline box_t maze_art_box(extent_t extent)
{
    return (box_t){extent.first.x * TILE_PIXELS, extent.first.y * TILE_PIXELS,
                   extent.width * TILE_PIXELS, extent.height * TILE_PIXELS};
}

colour_t maze_art_colour(const maze_t *maze);

/* These are opaque, so they go first. A board's walls are one sprite. A large maze's are a sprite
 * for each shape of tile, so that scrolling paints nothing new. */
void maze_art_walls(const canvas_t *canvas, const maze_t *maze, colour_t colour);
void maze_art_walls_within(const canvas_t *canvas, const maze_t *maze, extent_t tiles,
                           world_theme_t theme);

typedef struct {
    int32_t seat; /* the owner, or NO_SEAT */
    double opacity;
    double scale;
} pellet_look_t;

/* One look for the pellets without MARK_SECOND_SIDE, and one for those with it. */
void maze_art_dots(const canvas_t *canvas, const maze_t *maze, const dots_t *dots,
                   const pellet_look_t looks[2]);
void maze_art_dots_within(const canvas_t *canvas, const maze_t *maze, extent_t tiles,
                          const dots_t *dots, const pellet_look_t looks[2]);

/* Tells mazes apart without reading a million tiles in every frame. */
uint64_t thumbnail_key(const maze_t *maze);

/* Draws the walls in small, down to many tiles to a pixel, in the middle of the box. Returns a
 * canvas on them whose unit is a maze pixel. */
canvas_t thumbnail_draw(const canvas_t *canvas, box_t box, const maze_t *maze, colour_t colour);

/* A fresh maze of any size in a box, for any canvas. */
void maze_art_preview(const canvas_t *canvas, box_t box, const maze_t *maze);
