/* The picture of a swarm or an arena: one pane or two, and the minimap. */
#pragma once

#include "client/render/match/effects.h"
#include "client/render/match/layout.h"
#include "client/render/match/world_camera.h"

/* Returns the first pane's canvas. */
canvas_t world_view_draw(const canvas_t *canvas, const match_layout_t *layout, const scene_t *scene,
                         const effects_t *effects, const world_camera_t *world_camera, bool minds);
