/* What holds for every maze that is read or generated. Shared by unit tests and fuzz targets. */
#pragma once

#include "map/maze.h"

/* It survives being written and read. If it has dots and fits a match, it is playable but for its
 * doors, and all its dots and places can be walked to from the start. */
bool maze_keeps_promises(const maze_t *maze, error_text_t *error);

/* The same, and again with its tunnels off. */
bool maze_keeps_promises_sealed_too(const maze_t *maze, error_text_t *error);
