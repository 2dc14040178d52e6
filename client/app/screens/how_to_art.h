/* The moving pictures of the how-to-play pages. */
#pragma once

#include "client/render/draw/canvas.h"

void how_to_draw_cornering(const canvas_t *canvas, box_t box, double seconds);
void how_to_draw_turns(const canvas_t *canvas, box_t box, double seconds);
void how_to_draw_lure(const canvas_t *canvas, box_t box, double seconds);
void how_to_draw_ghost(const canvas_t *canvas, box_t box, int32_t ghost, double seconds);
void how_to_draw_mode(const canvas_t *canvas, box_t box, int32_t mode, double seconds);
void how_to_draw_swarm(const canvas_t *canvas, box_t box, double seconds);
void how_to_draw_arena(const canvas_t *canvas, box_t box, double seconds);
void how_to_draw_doors(const canvas_t *canvas, box_t box, double seconds);
