/* The lines of a tournament's two lists. */
#pragma once

#include "client/app/tournament_model.h"
#include "client/render/draw/canvas.h"

/* Without a row, it draws the titles. */
void tournament_draw_standing(const canvas_t *canvas, box_t box, const tournament_model_t *model,
                              const tournament_row_t *row, colour_t colour);

/* `own` is the reader's row, or NULL. */
void tournament_draw_fixture(const canvas_t *canvas, box_t box, const tournament_fixture_t *fixture,
                             const tournament_row_t *own);
