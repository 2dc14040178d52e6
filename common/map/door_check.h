/* Whether a board's doors and switches make a game. */
#pragma once

#include "map/maze.h"

/* For a maze that fits a match and has its places on floor. It trusts nothing about the doors. */
bool doors_check_playable(const maze_t *maze, error_text_t *error);
