/* Whether a room's next match counts: whether it is stored, is the standard game, and is rated. All
 * of that is settled before it begins, so that nobody can change it once they are losing. */
#pragma once

#include "server/core/room/room.h"

/* Judges the next match by the settings and the seats as they are now. */
void eligibility_update(room_t *room, micros_t now);

/* Between these two, any other match that one of a rated match's names begins is unrated. */
void eligibility_begin_match(room_t *room);
void eligibility_end_match(room_t *room);

/* Counts a stored result against the address that set the room up. A tournament's are free. */
void eligibility_charge_result(room_t *room, micros_t now);
