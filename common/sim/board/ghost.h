/* How ghosts move through the maze. At each tile's centre a ghost takes the exit that it planned,
 * and asks for a plan for the next tile. Its brain gives that plan at the end of the frame. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

/* How a ghost that nobody steers will leave its look-ahead tile; DIR_NONE if it is walled in. */
dir_t ghost_next_exit(const sim_map_t *map, const ghost_t *ghost);

void ghost_become_eyes(const sim_map_t *map, sim_t *sim, int32_t index);

/* One beat each. */
void ghosts_move_eyes(const sim_map_t *map, sim_t *sim);
void ghosts_move_outside(const sim_map_t *map, sim_t *sim, const dir_t sticks[GHOSTS_MAX]);

/* For the ghosts that asked during the frame. */
void ghosts_make_plans(const sim_map_t *map, sim_t *sim);
