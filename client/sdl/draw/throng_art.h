/* Small ghosts and blockers. There may be a thousand, so each is a single copy of one stamp. */
#pragma once

#include "client/sdl/draw/figures.h"
#include "world/throng.h"

/* The kind is any but FIGURE_BLOCKER. The pose's colour is not used. */
void throng_art_ghost(const pen_t *pen, figure_kind_t kind, pose_t pose, bool flashing);
void throng_art_blocker(const pen_t *pen, vec_t at, double radius);
