/* The moving pictures of the how-to-play pages. */
#pragma once

#include "client/sdl/draw/pen.h"

void how_to_draw_cornering(const pen_t *pen, box_t box, double seconds);
void how_to_draw_turns(const pen_t *pen, box_t box, double seconds);
void how_to_draw_ghost(const pen_t *pen, box_t box, int32_t ghost, double seconds);
void how_to_draw_mode(const pen_t *pen, box_t box, int32_t mode, double seconds);
void how_to_draw_swarm(const pen_t *pen, box_t box, double seconds);
void how_to_draw_arena(const pen_t *pen, box_t box, double seconds);
void how_to_draw_doors(const pen_t *pen, box_t box, double seconds);
