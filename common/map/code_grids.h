/* The shapes in which programmers write a maze. Each reader starts at the current token. If that
 * shape starts there, it fills a fresh grid. It always moves on by at least one token, and never
 * back, so trying it all over a file takes linear time. */
#pragma once

#include "map/code_tokens.h"
#include "map/symbol_grid.h"

typedef void grid_reader_t(code_tokens_t *code, symbol_grid_t *grid);

/* [[1, 1], [1, 1]], in any kind of bracket. Or one flat list, with a line for each row. */
grid_reader_t read_array_of_cells;

/* ["##", "##"], or such strings joined with + or with nothing. */
grid_reader_t read_string_rows;

/* One string of several lines. */
grid_reader_t read_long_string;
