/* The ghosts' minds, for the overlay. */
#pragma once

#include "world/world.h"

void arena_explain(const world_t *world, const sim_t *sim, sketch_t *sketch);
