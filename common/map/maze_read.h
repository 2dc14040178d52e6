/* Reads a maze in any format of docs/reference/mazes.md, and tells which one it is from the
 * content. */
#pragma once

#include "base/bytes.h"
#include "map/legend.h"
#include "map/maze.h"
#include "map/maze_warnings.h"

enum { MAZE_FILE_MAX = 4 << 20 };

/* NULL on failure. The maze is complete: if it has dots and is small enough, it is playable.
 * `warnings` may be NULL. */
maze_t *maze_read(span_t text, maze_warnings_t *warnings, error_text_t *error);

/* The same, with what the user says about the symbols. It fills in the legend's table. */
maze_t *maze_read_with_legend(span_t text, legend_t *legend, maze_warnings_t *warnings,
                              error_text_t *error);
