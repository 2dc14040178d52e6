/* The scores, the clock and whose turn it is. */
#pragma once

#include "client/render/match/effects.h"
#include "client/render/match/layout.h"

/* One for each seat, and in modes with lives, one for those. */
int32_t hud_card_count(const scene_t *scene);
void hud_draw(const canvas_t *canvas, const match_layout_t *layout, const scene_t *scene,
              const effects_t *effects);
