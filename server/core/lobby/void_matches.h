/* Remembers for a week the matches that could not go on after a restart, so that their players are
 * told why. A client that has kept running knows its match's id. One that was closed meanwhile has
 * only its seat key, so a hash of each key is kept too. */
#pragma once

#include "server/core/lobby/stored_rooms.h"

/* Starts zeroed. */
typedef struct {
    bytes_t items; /* oldest first */
} void_matches_t;

/* Also replaces the stored room with this. The room need have nothing but its seats' keys. */
void void_matches_add(void_matches_t *voids, stored_rooms_t *file, const char *match,
                      const room_t *room, void_reason_t reason);

/* For one that the file has. */
void void_matches_restore(void_matches_t *voids, stored_rooms_t *file, const stored_room_t *stored,
                          int64_t age_seconds);

const char *void_reason_text(void_reason_t reason);

/* Whether that match is void. If so, `words` are what its players are told. */
bool void_matches_explain(const void_matches_t *voids, const char *match, error_text_t *words);

/* Tells a member who has just joined if its seat key was last used in a void match, but only once.
 */
void void_matches_tell(void_matches_t *voids, room_member_t *member);
