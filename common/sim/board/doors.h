/* Doors on a board. They move between frames, so within a frame the maze stands still. */
#pragma once

#include "sim/board/sim.h"

/* Ends a frame: heroes tread switches, doors move, and ghosts whose plans that spoils ask again. */
void board_doors_advance(const sim_map_t *map, sim_t *sim, events_t *events);
