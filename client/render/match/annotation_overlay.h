/* The bots' marks and notes in a replay. Marks are outlines on the board, and each note stands
 * under its bot's name, in a place of its own that hides nothing. */
#pragma once

#include "client/core/scene.h"
#include "client/render/draw/canvas.h"

/* It takes the board's canvas, and goes under the actors. */
void annotation_overlay_draw_marks(const canvas_t *canvas, const scene_t *scene);

/* Whether that box has room for a card for each note. */
bool annotation_overlay_fits(box_t box, const scene_t *scene);

/* The height of a strip of that width with all the notes. 0 if there are none to show. */
double annotation_overlay_strip_height(double width, const scene_t *scene);

/* In a box that fits, or in such a strip. */
void annotation_overlay_draw_notes(const canvas_t *canvas, box_t box, const scene_t *scene);
