/* Writes a maze in the native format, with every start, home and target written out. */
#pragma once

#include "base/bytes.h"
#include "map/maze.h"

/* Appends. A maze that was read, generated or sealed reads back as maze_equal() to itself. */
void maze_write(const maze_t *maze, bytes_t *out);
