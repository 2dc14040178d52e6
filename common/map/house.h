/* Finds the ghost house in a maze's tiles, and places the ghosts in it. `region` is where the
 * heroes can walk. */
#pragma once

#include "map/maze_warnings.h"
#include "map/reach.h"

/* In a maze with no door, gives one to an empty walled-off room, if there is such a room. */
void house_add_door(maze_t *maze, const reach_t *region, maze_warnings_t *warnings);

/* Sets has_house, and with a house its tiles, exit, homes and bob. */
void house_set_up(maze_t *maze, const reach_t *region, maze_warnings_t *warnings);
