/* A whole swarm or arena in small, with all that moves in it. */
#pragma once

#include "client/sdl/play/lookout.h"

/* Each shot is outlined on it. */
void minimap_draw(const pen_t *pen, box_t box, const scene_t *scene, const lookout_t *lookout,
                  const shot_t *shots, int32_t shot_count);
