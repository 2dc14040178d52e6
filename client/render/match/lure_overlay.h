/* A duel's lures on the board, the waiting player's aim, and the line that tells a newcomer what to
 * do about them. Players, watchers and replays all see the same lures. */
#pragma once

#include "client/render/match/match_text.h"
#include "client/render/ui/ui.h"

/* These two take the board's canvas. The lures go under the actors, and the aim over them. */
void lure_overlay_draw(const canvas_t *canvas, const scene_t *scene);
void lure_overlay_draw_aim(const canvas_t *canvas, const scene_t *scene);

/* Empty when there is nothing to say. */
phrase_t lure_overlay_hint(const scene_t *scene, bool pad_names);

/* Along the maze's bottom wall, where it hides no corridor. */
void lure_overlay_draw_hint(const ui_t *ui, const match_layout_t *layout, const scene_t *scene);

/* This turn's allowance, from the right of a row, with the spent ones dim. Returns its width. */
double lure_overlay_draw_stock(const canvas_t *canvas, box_t row, const scene_t *scene);
