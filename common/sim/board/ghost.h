/* How ghosts move through the maze. Movement knows nothing of brains: at each tile's centre a
 * ghost takes the exit that it planned, and asks for a plan for the next tile. */
#pragma once

#include "sim/board/sim.h"

/* Sets a ghost down on a spot outside, heading left. */
void ghost_set_outside(const sim_map_t *map, ghost_t *ghost, pixel_t spot);

/* How a ghost that nobody steers will leave its look-ahead tile; DIR_NONE if it is walled in. */
dir_t ghost_next_exit(const sim_map_t *map, const ghost_t *ghost);

void ghost_become_eyes(const sim_map_t *map, sim_t *sim, int32_t index);

/* One beat each. */
void ghosts_move_eyes(const sim_map_t *map, sim_t *sim);
void ghosts_move_outside(const sim_map_t *map, sim_t *sim, const dir_t sticks[GHOSTS_MAX]);
