/* A whole swarm or arena in small, with all that moves in it. */
#pragma once

#include "client/render/match/world_camera.h"

/* Each shot is outlined on it. */
void minimap_draw(const canvas_t *canvas, box_t box, const scene_t *scene,
                  const world_camera_t *world_camera, const camera_target_t *shots,
                  int32_t shot_count);
