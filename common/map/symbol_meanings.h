/* Works out what a grid's symbols stand for, and how certain that is. Only a format's own habits
 * make a meaning certain. The shape of the maze can make a wall likely, and all else is a
 * suggestion for the user to confirm. */
#pragma once

#include "map/legend.h"
#include "map/symbol_grid.h"

/* Fills the legend's table in the grid's order. */
void symbol_meanings_find(span_t text, const symbol_grid_t *grid, legend_t *legend);

/* In the style of the canvas tutorials, each tile is a string, '.' is a dot and 'p' a pellet. */
bool grid_is_of_canvas_style(const symbol_grid_t *grid);

/* Pelita's bots in the order of our team starts, as "axby" or "0123". NULL for any other grid. */
const char *grid_pelita_bots(const symbol_grid_t *grid);
