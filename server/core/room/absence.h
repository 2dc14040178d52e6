/* What it does to a running match that a player is missing.
 *
 * A player who drops has AWAY_TIME_MAX in all to come back, and then forfeits. Meanwhile the match
 * waits for them in only two cases: when their own turn is due, and when it is over and they would
 * win or draw. So one player's link never interrupts another's play, and nobody wins while away. */
#pragma once

#include "server/core/room/room.h"

/* Call before the peer is taken from its seats, and absence_settle() after. */
void absence_begin(room_t *room, const peer_t *peer, micros_t now);

/* The peer has its seats back. */
void absence_end(room_t *room, const peer_t *peer, micros_t now);

/* The seats are empty for good. */
void absence_forfeit(room_t *room, const peer_t *peer);

/* Pauses or finishes the match if that is due, and tells everyone how things stand. */
void absence_settle(room_t *room, micros_t now);

/* Once a tick, after its frames. This is also what finishes a match that has been played out. */
void absence_tick(room_t *room, micros_t now);
