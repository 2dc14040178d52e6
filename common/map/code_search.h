/* Finds the maze in a program. A program has many arrays: of colours, of directions, of sprites.
 * This tries each shape of code_grids.h all over the text, and ranks what it finds. */
#pragma once

#include "map/symbol_grid.h"

typedef struct {
    symbol_grid_t grid; /* its `at` is NULL if there is nothing like a maze */
    bool is_convincing; /* else it is only the best of some small arrays */
    int32_t count;      /* of the mazes in the text */
    int32_t number;     /* of this one among them, from 1 */
} found_maze_t;

/* `wanted` is a maze's number, or 0 for the most likely one. Free the grid's cells. */
void code_search(span_t text, int32_t wanted, found_maze_t *found);
