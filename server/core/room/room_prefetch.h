/* A busy server comes back to a room only after thousands of others have pushed it out of the
 * processor's caches, and waiting for its memory costs more than playing its frames. So it is
 * fetched while the rooms before it tick. */
#pragma once

#include "server/core/room/room.h"

/* `distance` is how many other ticks come first. Call it for each from ROOM_PREFETCH_DEPTH down to
 * 1, since each step follows the pointers that the one before has fetched. */
enum { ROOM_PREFETCH_DEPTH = 4 };
void room_prefetch_tick(const room_t *room, int32_t distance);

/* Fetches what an input of this member will touch. */
void room_prefetch_input(const room_member_t *member);
