/* The ghosts' minds, for the overlay. */
#pragma once

#include "sim/rules.h"

void arena_explain(const world_t *world, const sim_t *sim, nav_debug_t *nav_debug);
