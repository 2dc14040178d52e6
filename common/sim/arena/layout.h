/* Turns any maze into an arena. */
#pragma once

#include "sim/rules.h"

/* Both corners belong to it. */
typedef struct {
    tile_t first, last;
} tile_box_t;

/* As sim_rules_t.make_maze. */
maze_t *arena_make_maze(const maze_t *chosen, const maze_request_t *request, error_text_t *error);

/* Whether all is open within so many tiles, along both axes. */
bool tile_has_room(const maze_t *maze, tile_t centre, int32_t tiles);
