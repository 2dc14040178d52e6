/* The picture of a swarm or an arena: one pane or two, and the minimap. */
#pragma once

#include "client/sdl/play/effects.h"
#include "client/sdl/play/layout.h"
#include "client/sdl/play/lookout.h"

/* Returns the first pane's pen. */
pen_t world_view_draw(const pen_t *pen, const match_layout_t *layout, const scene_t *scene,
                      const effects_t *effects, const lookout_t *lookout, bool minds);
