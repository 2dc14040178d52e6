/* What a program says about its own symbols: in a comment such as `0 - dots, 1 - wall`, or with a
 * constant such as `WALL = 1`. Words are easy to mistake, so they only ever make a suggestion. */
#pragma once

#include "map/symbol_grid.h"

/* What words such as POWER_PELLET or "ghost lair" suggest, or MEANINGS. */
meaning_t meaning_of_words(span_t words);

/* A meaning for each of the grid's symbols, or MEANINGS where the text gives none, or two. */
void symbol_notes_find(span_t text, const symbol_grid_t *grid, meaning_t found[SYMBOLS_MAX]);
