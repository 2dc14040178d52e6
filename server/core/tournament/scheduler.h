/* Calls each fixture when it is ready, brings its two entrants to its room, and rules on it. */
#pragma once

#include "server/core/lobby/room_table.h"

/* How long a result stays on show before its players are moved on. */
#define SCHEDULER_REST_TIME SECONDS(6)
#define SCHEDULER_PROGRAM_REST_TIME SECONDS(1)

void scheduler_sweep(lobby_t *lobby, micros_t now);

/* Out of its room, where it forfeits a running match. */
void scheduler_lead_to_lobby(peer_t *peer, micros_t now);

/* When a server that has nothing else to do must sweep again: `soon`, a set start, or NEVER. */
micros_t scheduler_deadline(const lobby_t *lobby, micros_t soon);

/* Before a join that names a tournament's room is welcomed. Refuses the peer if it returns false.
 */
bool scheduler_admit(lobby_t *lobby, peer_t *peer, const char *room);
