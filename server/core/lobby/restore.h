/* Brings stored rooms back after a restart, or makes their matches void. */
#pragma once

#include "server/core/lobby/room_table.h"

/* After this long nobody is coming back, and a room would only be in the way of new players. */
enum { RESTORE_AGE_MAX_SECONDS = 30 * 60 };

/* NULL if the room is not back. */
room_t *restore_room(room_table_t *table, const stored_room_t *stored, micros_t now);

/* For ROOM_EVENT_VOID. The room stays, empty. */
void restore_give_up_waiting(room_t *room);
