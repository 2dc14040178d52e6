/* Takes a connection's join message. It checks the password, has the store check the names, and
 * then gives the user a place: their old seat, a new seat, a room to watch, or just the lobby. */
#pragma once

#include "server/core/lobby/lobby.h"

/* `frame` is the message as it came, which the signatures of a signed join cover. */
void join_take(lobby_t *lobby, user_t *user, const join_t *sent, span_t frame, micros_t now);
