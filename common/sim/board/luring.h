/* What a lure does to the board's ghosts: which one follows it, by which way, and when a catch is
 * the lure's doing. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

/* The nearest in a straight line of the ghosts that are outside and follow no lure, or NO_GHOST. */
int32_t luring_nearest_ghost(const sim_map_t *map, const sim_t *sim, tile_t tile);

/* Before each frame of play. Lures that are due get a ghost. */
void luring_begin_due(const sim_map_t *map, sim_t *sim, int32_t frame, events_t *events);

/* After each one. A lure ends with its time, and when its ghost is eaten or the hero is caught.
 */
void luring_end_spent(sim_t *sim, int32_t frame, events_t *events);

/* Whether a lure's ghost is after the hero, and not the lure. A blue one never is. */
static inline bool luring_pounces(const sim_t *sim, const lure_t *lure)
{
    return !sim->ghosts[lure->ghost].blue &&
           lure_ring_has(lure->tile, pixel_tile(sim->heroes[0].at));
}

static inline tile_t luring_target(const sim_t *sim, const lure_t *lure)
{
    return luring_pounces(sim, lure) ? pixel_tile(sim->heroes[0].at) : lure->tile;
}

/* The first step of the shortest way to the target, which may be the way back. So a ghost that has
 * arrived paces to and fro over the tile. */
dir_t luring_exit(const sim_map_t *map, tile_t from, dir_t heading, tile_t target);
