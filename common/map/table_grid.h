/* Reads a maze that is a table: one saved from a spreadsheet or a tile editor, or the rows of an
 * array as a program prints them. Each cell is a character, a number or a word. */
#pragma once

#include "map/symbol_grid.h"

/* Returns false, and leaves the grid as it was, if the text is no such table. Titles and a size
 * above it are skipped: `at` then lies after them. */
bool grid_add_table(symbol_grid_t *grid, span_t text);
