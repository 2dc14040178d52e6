/* Where the waiting player of a duel is aiming. Their steering keys move it over the maze, walls
 * and all: a tile for each press, and on and on while the key stays down. A mouse moves it too.
 *
 * Only a press that was made while waiting counts, so a key that is still down from the player's
 * own turn moves nothing. */
#pragma once

#include "base/numbers.h"
#include "map/maze.h"

#define LURE_CURSOR_DELAY MILLISECONDS(140)
#define LURE_CURSOR_STEP_TIME MILLISECONDS(40)

/* Starts zeroed. */
typedef struct {
    bool is_used; /* until then it stands in the middle of the maze */
    tile_t tile;
    uint32_t held; /* a set of directions */
    micros_t next_steps[DIRS];
} lure_cursor_t;

void lure_cursor_key(lure_cursor_t *cursor, const maze_t *maze, dir_t dir, bool down, micros_t now);

/* A tile outside the maze is ignored. */
void lure_cursor_point(lure_cursor_t *cursor, const maze_t *maze, tile_t tile);

/* Moves it on for the keys that are down, and returns where it is. */
tile_t lure_cursor_advance(lure_cursor_t *cursor, const maze_t *maze, micros_t now);
