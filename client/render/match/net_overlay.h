/* The figures of the connection. */
#pragma once

#include "client/core/scene.h"
#include "client/render/draw/canvas.h"

/* In the bottom left corner of a box. */
void net_overlay_draw(const canvas_t *canvas, box_t within, const scene_t *scene);
