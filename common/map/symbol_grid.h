/* A rectangle of symbols that was found in a file, before anybody has said what they mean. */
#pragma once

#include "base/error.h"
#include "map/legend.h"
#include "map/maze.h"

/* Starts zeroed, but for `at`. */
typedef struct {
    const uint8_t *at; /* where it starts in the file */
    int32_t width, height;
    bytes_t cells; /* row by row, each a place in `symbols` */
    int32_t symbol_count;
    struct {
        span_t text;
        int32_t count;
    } symbols[SYMBOLS_MAX];

    bool is_nested;       /* its rows are arrays */
    bool is_drawn;        /* its rows are strings, with a character for each tile */
    int32_t quoted_cells; /* those that are strings of their own */
    int32_t even_rows;    /* those as wide as the first */
    bool is_folded;       /* it was one long list, so its width is a guess */

    const uint8_t *fault_at; /* the first fault, which counts only if this grid is the maze */
    error_text_t fault;
    bool is_trial;    /* it is read only to be ranked, so no time is spent on wording a fault */
    size_t row_start; /* in `cells` */
} symbol_grid_t;

#define GRID_FAULT(grid, where, ...)                                                               \
    ((grid)->fault_at ? (void)0                                                                    \
                      : ((grid)->fault_at = (where),                                               \
                         (grid)->is_trial ? (void)0 : error_set(&(grid)->fault, __VA_ARGS__)))

/* The text must outlive the grid. `at` is where a fault would be reported. */
void grid_add_cell(symbol_grid_t *grid, span_t text, const uint8_t *at);
void grid_end_row(symbol_grid_t *grid, const uint8_t *at);

/* Adds a row with a cell for each character, or for each escape such as \\ or \u2588. */
void grid_add_drawn_row(symbol_grid_t *grid, span_t row, bool has_escapes);

/* Adds a row for each line that is not blank, without the indent that all share. */
void grid_add_drawing(symbol_grid_t *grid, span_t text, bool has_escapes);

/* Closes up a drawing that has a space or a comma after every tile. False if it has not. */
bool grid_drop_separators(symbol_grid_t *grid);

/* The place of a symbol in `symbols`, or -1. */
int32_t grid_find(const symbol_grid_t *grid, const char *text);
int32_t grid_count(const symbol_grid_t *grid, const char *text);

/* The symbol that is most often on the edge, and the percentage of the edge that it has. */
int32_t grid_edge_symbol(const symbol_grid_t *grid, int32_t *percent);

/* A place in `symbols`, or -1 where there is no cell. */
static inline int32_t grid_cell(const symbol_grid_t *grid, tile_t tile)
{
    bool is_inside = tile.x >= 0 && tile.y >= 0 && tile.x < grid->width && tile.y < grid->height;
    size_t index = (size_t)tile.y * (size_t)grid->width + (size_t)tile.x;
    return is_inside && index < grid->cells.size ? grid->cells.data[index] : -1;
}

static inline bool grid_is_edge(const symbol_grid_t *grid, tile_t tile)
{
    return tile.x == 0 || tile.y == 0 || tile.x == grid->width - 1 || tile.y == grid->height - 1;
}
