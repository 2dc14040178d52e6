/* Ends a room's match: takes its result to the store and then tells the members, or calls it off.
 */
#pragma once

#include "server/core/lobby/room_entry.h"

/* For a match that is over. The members are told once the store has answered. */
void match_end_save_result(room_t *room, micros_t now);

/* Whether the room's address has had all the results that it may for now. */
bool match_end_is_over_limit(room_entry_t *entry, micros_t now);

/* Calls off a match that has run out of memory, or cannot begin for lack of it. */
void match_end_for_memory(room_t *room, const char *why);

/* Only stops counting and ticking it, as for one that is void. */
void match_end_ticking(room_entry_t *entry);
