/* Whether a board's doors and switches make a game. */
#pragma once

#include "map/maze.h"
#include "map/maze_notes.h"

/* For a maze that fits a match and has its places on floor. It trusts nothing about the doors. */
bool doors_check_playable(const maze_t *maze, problem_t *problem);

/* For a playable maze: warns if one player could shut another in. */
void doors_note_risks(const maze_t *maze, maze_notes_t *notes);
