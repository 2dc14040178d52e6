/* Limits the rooms of swarms and arenas, and how often their mazes are made, for the server and for
 * each address. */
#pragma once

#include "server/core/room/room.h"

enum { HEAVY_MAZE_BURST = 20, HEAVY_MAZE_BURST_EACH = 5 };

/* Whether the limits let the member have the room in that mode, and have a maze made for it. The
 * second counts the maze. */
bool heavy_rooms_have_place(room_t *room, room_member_t *member, int32_t mode, error_text_t *error);
bool heavy_rooms_afford_maze(room_t *room, room_member_t *member, int32_t mode,
                             error_text_t *error);
