/* Fills in what a maze file left out. A match needs starts, a place for the fruit, and homes and
 * scatter targets for the ghosts. A file may give any of these or none. A maze that has them all is
 * not changed. */
#pragma once

#include "base/bytes.h"
#include "map/maze_draft.h"
#include "map/maze_warnings.h"

/* The maze must have an open tile. One that is too large to play gets no places. */
void maze_complete(maze_draft_t *draft, maze_warnings_t *warnings);

/* Turns the tunnels off. Dots that this cuts off are left out, and starts are moved. */
void maze_seal(maze_t *maze);

/* Keeps what fits and is printable. */
void maze_set_name(maze_t *maze, span_t name);
