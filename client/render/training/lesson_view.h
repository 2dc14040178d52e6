/* The lesson as it is seen: one prompt at a time, how far the player has come, and the board. */
#pragma once

#include "client/core/lesson.h"
#include "client/render/match/effects.h"
#include "client/render/match/match_text.h"
#include "client/render/ui/ui.h"

/* It speaks of a touch screen, a pad or keys, whichever the player has. */
headline_t lesson_view_prompt(lesson_status_t status, const scene_t *scene, bool pad_names);

/* Draws all but the way to skip it. The layout has the board, the footer, and as `quiz` the room
 * that is left free. */
match_layout_t lesson_view_draw(const ui_t *ui, lesson_status_t status, const scene_t *scene,
                                const effects_t *effects);
