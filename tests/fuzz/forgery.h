/* For what is packed or hashed on the wire: an input is then a list of edits to the plain numbers
 * of a real match, which are sent as a server would send them. */
#pragma once

#include "match/match.h"
#include "protocol/messages.h"

/* Seven bytes of input: flags, a place and a value, lowest bytes first. */
typedef struct {
    uint8_t kind; /* the target's own, 0 to 63 */
    bool is_relative;
    size_t place;
    int32_t value;
} edit_t;

bool edit_next(span_t *input, edit_t *edit);
int32_t edit_apply(edit_t edit, int32_t number);

enum { FORGERY_SETUPS = 8 };

/* Boards with and without doors, swarms and arenas. The caller destroys it. */
match_t *forgery_match(int32_t setup);

/* The message of one frame from a server, valid until the next call. NULL if it is refused. */
const message_t *forgery_receive(const bytes_t *sent);

/* Runs the turn, and takes from it all that a screen or a bot would. */
void forgery_play(const sim_map_t *map, turn_t *turn, int32_t frames, uint64_t seed);
