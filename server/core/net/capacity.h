/* Whether a server can take on more: a room, a heavy maze, a match. */
#pragma once

#include "server/core/lobby/room_table.h"

/* Ticks must be late for this long to make a server overloaded, and on time for as long to end it.
 */
#define OVERLOAD_TIME SECONDS(5)

/* A crowd's handshakes make ticks late only until it is in, so that lateness counts for less. */
enum { RUSH_ARRIVALS_PER_SECOND = 50, RUSH_PATIENCE = 12 };

enum { HEAVY_MAZE_BURST = 20, HEAVY_MAZE_BURST_EACH = 5 };

void capacity_note_arrival(server_state_t *state, micros_t now);

/* Call before the wheel turns. */
void capacity_measure(server_state_t *state, micros_t now);

static inline bool capacity_holds_matches_back(const server_state_t *state)
{
    return state->stats.overloaded || state->stats.draining;
}

/* Each refuses the peer if it returns false. The second is for a room that does not exist yet. */
bool capacity_admit_player(peer_t *peer, bool sets_up_room);
bool capacity_admit_room(const lobby_t *lobby, peer_t *peer);

/* Charges for a maze that the peer wants made for the room, in that mode. */
bool capacity_afford_maze(const room_t *room, peer_t *peer, int32_t mode, error_text_t *error);

/* Drops the slowest readers if all the queues together are too long, and likewise those with the
 * most of an unfinished message. */
void capacity_trim_queues(server_state_t *state);
