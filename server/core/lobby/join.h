/* What becomes of a newcomer: their names are checked with the store, and they get a place. */
#pragma once

#include "server/core/lobby/room_table.h"

void join_take(lobby_t *lobby, peer_t *peer, const join_t *sent, micros_t now);

/* Goes on with a join once the store has answered for its names. */
void join_take_claim(lobby_t *lobby, peer_t *peer, const join_t *join, const store_reply_t *reply,
                     micros_t now);
