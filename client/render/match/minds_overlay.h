/* Shows why each ghost goes where it goes. */
#pragma once

#include "client/core/scene.h"
#include "client/render/draw/maze_art.h"
#include "client/render/match/layout.h"

/* The maze's own extent, with room for the scatter targets that lie just outside it. */
extent_t minds_extent(const maze_t *maze);

/* With the board's canvas. A target beyond the extent becomes an arrow at its edge. */
void minds_draw_marks(const canvas_t *canvas, const scene_t *scene, extent_t extent);

/* The mode and its timer, then a few words on each ghost. */
void minds_draw_notes(const canvas_t *canvas, const box_t boxes[NOTES], const scene_t *scene);
