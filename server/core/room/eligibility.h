/* Decides whether a room's next match is stored, whether it is the standard game, and whether it is
 * rated. All of that is settled before it begins, so that nobody can change it once they are
 * losing. */
#pragma once

#include "server/core/room/room.h"

/* The players of a rated match that is running somewhere on the server. */
typedef struct {
    list_t node;
    uint64_t name_hashes[2];
} rated_names_t;

/* Judges by the settings and the seats as they are now. `is_over_limit` says that the address that
 * set the room up may store no more results for now. */
void eligibility_update(room_t *room, bool is_over_limit, const list_t *rated_matches);
