/* Checks that a board can be played on: it is small enough, everyone starts on open floor, the
 * ghosts can leave their house, and the doors leave a way to every dot. */
#pragma once

#include "map/maze.h"

/* Assumes nothing about the maze's fields, so it is safe for a maze that came from the network. */
bool maze_check_playable(const maze_t *maze, error_text_t *error);

/* Only the part about doors, for a maze that is small enough and has its starts on floor. */
bool doors_check_playable(const maze_t *maze, error_text_t *error);

/* Whether a board with dots has enough floor around its start for a game. This is asked of a maze
 * that somebody offers, and not of one in a replay, which has been played already. */
bool maze_check_room(const maze_t *maze, error_text_t *error);
