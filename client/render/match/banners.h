/* What lies over the board between spells of play: the countdown, a turn's total, the card that
 * opens a match, and the one that announces a round. They keep clear of the players. */
#pragma once

#include "client/render/match/effects.h"

void banners_draw(const canvas_t *canvas, const canvas_t *board_canvas, box_t board,
                  const scene_t *scene, const effects_t *effects);
