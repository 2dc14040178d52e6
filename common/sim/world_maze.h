/* What the swarm and the arena may assume of their maze: it has no tunnels and no house, every
 * start is on open floor, and each dot is alone in its block. */
#pragma once

#include "map/maze.h"

bool world_check_maze(const maze_t *maze, error_text_t *error);
