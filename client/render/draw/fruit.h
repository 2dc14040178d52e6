/* The eight prizes. */
#pragma once

#include "client/render/draw/canvas.h"

/* Draws nothing for FRUIT_NONE, or for a fruit that a later release has added. */
void fruit_draw(const canvas_t *canvas, int32_t fruit, vec2f_t at, double size);
