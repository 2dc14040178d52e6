/* The four large ghosts of a swarm. A behaviour tree chooses each one's goal, and HPA* finds the
 * route to it. Unlike a board's hunters, leaders always know where the heroes are. To make up for
 * that, each rests for part of the time. */
#pragma once

#include "sim/swarm/context.h"

void leaders_start(const swarm_t *swarm);
void leaders_step(const swarm_t *swarm);
void leaders_frighten(const swarm_t *swarm);
void leaders_meet_heroes(const swarm_t *swarm, sim_t *sim, events_t *events);

/* Sends home those within so many tiles. */
void leaders_rout_near(const swarm_t *swarm, tile_t tile, int32_t tiles);

/* The doors that cannot shut because a leader is in them. */
int32_t leaders_held_doors(const swarm_t *swarm);
bool leaders_are_sound(const swarm_t *swarm);
pixel_t leader_pixel(const swarm_leader_t *leader);

/* Adds one leader's action and route to the overlay. */
void leader_explain(const swarm_leader_t *leader, int32_t owner, nav_debug_t *nav_debug);
