/* The lines of a tournament's two lists. */
#pragma once

#include "client/sdl/draw/pen.h"
#include "client/sdl/tournament_sheet.h"

/* Without a row, it draws the titles. */
void tournament_draw_standing(const pen_t *pen, box_t box, const sheet_t *sheet,
                              const tournament_row_t *row, colour_t colour);

/* `own` is the reader's row, or NULL. */
void tournament_draw_fixture(const pen_t *pen, box_t box, const tournament_fixture_t *fixture,
                             const tournament_row_t *own);
