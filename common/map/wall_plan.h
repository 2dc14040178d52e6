/* The generator's plan of half a maze: a grid of cells, each a block of wall, grouped into pieces.
 *
 * Corridors run wherever two different pieces meet. A border between pieces never just stops, so
 * there are no dead ends; no piece is a ring, so all corridors connect. Column 0 lies on the axis
 * of symmetry, and the columns count outward from it. */
#pragma once

#include "base/hash.h"

#include <stdbool.h>

enum { PIECE_NONE, PIECE_OUTSIDE, PIECE_HOUSE, PIECE_FIRST };
enum { HOUSE_COLUMNS = 2, HOUSE_ROWS = 2 };

typedef struct {
    int32_t columns, rows;
    int32_t house_row;
    bool narrow_edge; /* the last column is too thin for pieces of its own */
    int32_t *pieces;  /* row by row */
    bool *tunnels;    /* whether one runs along the top of each row */
} wall_plan_t;

/* Release with wall_plan_free(). */
wall_plan_t wall_plan_draw(int32_t columns, int32_t rows, bool narrow_edge, rng_t *rng);
void wall_plan_free(wall_plan_t *plan);

/* Negative columns are the mirror image. Beyond the grid is PIECE_OUTSIDE. */
static inline int32_t wall_plan_piece(const wall_plan_t *plan, int32_t column, int32_t row)
{
    column = column < 0 ? -column : column;
    bool inside = column < plan->columns && row >= 0 && row < plan->rows;
    return inside ? plan->pieces[row * plan->columns + column] : PIECE_OUTSIDE;
}
