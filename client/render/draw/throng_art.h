/* Small ghosts and blockers. There may be a thousand, so each is a single copy of one sprite. */
#pragma once

#include "client/render/draw/sprites.h"
#include "sim/throng.h"

/* The kind is any but FIGURE_BLOCKER. The pose's colour is not used. */
void throng_art_ghost(const canvas_t *canvas, figure_kind_t kind, pose_t pose, bool flashing);
void throng_art_blocker(const canvas_t *canvas, vec2f_t at, double radius);
