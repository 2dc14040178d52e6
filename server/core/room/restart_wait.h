/* After a restart, a match stands still until its players are back, and then counts down.
 *
 * The restart is nobody's fault, so the wait costs nobody their time away. It lasts RESTART_WAIT at
 * most. If nobody has come by then, the match is void. Otherwise those who are missing forfeit, but
 * the match is no longer rated, as they may have had no way to come back. */
#pragma once

#include "server/core/room/room.h"

/* For a room that has just been read, and whose match is not over. */
void restart_wait_begin(room_t *room, micros_t now);

/* Call it before each tick while `info.is_restored` is set. It may set ROOM_EVENT_VOID. */
void restart_wait_tick(room_t *room, micros_t now);
