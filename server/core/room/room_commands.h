/* What a seated player can ask of their room: to start, pause, answer the quiz, send an emote, or
 * change the maze and the settings. Each of these may set the room's events. */
#pragma once

#include "server/core/room/room.h"

/* Does nothing with a message that is no such request, nor with a change of maze or settings. */
void room_commands_take(room_t *room, room_member_t *member, const message_t *message,
                        micros_t now);

/* A change can be costly, so the room's owner makes it. It asks the first before, and calls the
 * second after. */
bool room_commands_may_change(const room_t *room, error_text_t *error);
void room_commands_note_change(room_t *room, const room_member_t *member);
