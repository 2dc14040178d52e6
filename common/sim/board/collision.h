/* Who catches whom. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

enum { FIRST_GHOST_POINTS = 200, DOUBLINGS_MAX = 3, RIVAL_POINTS = 400, CATCH_POINTS = 500 };

/* One beat's collisions. True if there was any. */
bool collision_resolve(const sim_map_t *map, sim_t *sim, events_t *events);
