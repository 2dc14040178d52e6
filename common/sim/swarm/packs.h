/* The small ghosts. They go in packs, one behind the other: a thousand that each went its own way
 * would close every corridor, but a hundred packs leave gaps and are easy to see. The ghost at the
 * head follows the flow fields, and a ghost that loses the one in front becomes a head too.
 *
 * A wave brings new packs, and replaces those that were wiped out, a few in each stride. */
#pragma once

#include "sim/swarm/context.h"

enum { WAVE_FRAMES = 15 * FRAMES_PER_SECOND };

void packs_step(const swarm_t *swarm, events_t *events);
void packs_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events);

/* Sends away each pack that has a ghost within so many tiles. */
void packs_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles);
void packs_capture(const swarm_t *swarm, throng_t *throng);
bool packs_are_sound(const swarm_t *swarm);
