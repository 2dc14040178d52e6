/* What a seated player can ask of their room. */
#pragma once

#include "server/core/room/room.h"

/* Does nothing with a message that is no such request. */
void room_commands_take(room_t *room, peer_t *peer, const message_t *message, micros_t now);
