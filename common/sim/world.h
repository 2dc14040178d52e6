/* The way into the simulations: the rules of each terrain, and the memory that the large ones need
 * beside a sim_t. A board needs none, so its world is NULL, which counts as an empty state. */
#pragma once

#include "base/bytes.h"
#include "sim/rules.h"

extern const sim_rules_t *const SIM_RULES[TERRAINS];

world_t *world_create(const maze_t *maze);
void world_destroy(world_t *world);

static inline span_t world_state(const world_t *world)
{
    return world ? (span_t){world->state, world->rules->state_size} : (span_t){0};
}

/* Replaces the state with that of another world in the same maze. */
void world_restore(world_t *world, span_t state);

/* Fills in the overlay around one hero. Not for a board. */
void world_explain(const world_t *world, const sim_t *sim, int32_t hero, nav_debug_t *nav_debug);
