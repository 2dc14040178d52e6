/* Decides whether a room's match may start, has it made, by a worker if it is costly, and puts it
 * on the tick wheel. */
#pragma once

#include "server/core/lobby/room_entry.h"

/* If it cannot start, the members are shown the room. `made` is the room's next match, if a worker
 * has just made it. */
void match_start_or_show(room_t *room, opening_t *made, micros_t now);

/* Counts and ticks a match that was stored. */
void match_start_again(room_t *room, micros_t now);

/* For a room that is closing, while a worker may be making its match. */
void match_start_cancel(room_entry_t *entry);
