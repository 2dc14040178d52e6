/* Turns any maze into an arena, or generates one of rooms. It keeps the best connected part of the
 * floor, and chooses the starts, the dots, the pellets and the homes that the maze lacks. */
#pragma once

#include "sim/rules.h"

/* As sim_rules_t.make_maze. */
maze_t *arena_make_maze(const maze_t *chosen, const maze_request_t *request, error_text_t *error);

/* Whether all is open within so many tiles, along both axes. */
bool tile_has_room(const maze_t *maze, tile_t centre, int32_t tiles);
