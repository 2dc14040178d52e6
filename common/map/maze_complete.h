/* Makes a maze whole. A file may give any of the places that a match needs, or none; the rest are
 * chosen here. A maze that is already whole comes through unchanged. */
#pragma once

#include "base/bytes.h"
#include "map/maze.h"
#include "map/maze_warnings.h"

/* Only in a draft: a pellet whose side is still to be chosen. */
enum { MARK_NO_SIDE = 0x80 };

/* Tiles, and which of the maze's places have been given. `ghosts` is 0 in the maze if it has not.
 */
typedef struct {
    maze_t *maze;
    bool has_start, has_fruit, has_team_start[HEROES_MAX];
    int32_t homes, scatter_targets; /* how many, from Blinky on */
    bool start_may_move;            /* to where most of the dots are */
    bool wants_marks;               /* its format has no slow or no-up tiles: choose some */
} maze_draft_t;

/* The maze must have an open tile. One that is too large to play gets no places. */
void maze_complete(maze_draft_t *draft, maze_warnings_t *notes);

/* Turns the tunnels off. Dots that this cuts off are left out, and starts are moved. */
void maze_seal(maze_t *maze);

/* Keeps what fits and is printable. */
void maze_set_name(maze_t *maze, span_t name);

static inline bool maze_fits_a_match(const maze_t *maze)
{
    return maze->width <= MAZE_PLAY_SIDE_MAX && maze->height <= MAZE_PLAY_SIDE_MAX;
}
