/* How members come to a room and go from it: joining, watching, dropping, coming back and leaving.
 * Each of these may set the room's events. */
#pragma once

#include "server/core/room/room.h"

void seating_watch(room_t *room, room_member_t *member);

/* `seat` is an empty one for a member with one player, or NO_SEAT for any that are free. False if
 * too few are free. */
bool seating_join(room_t *room, room_member_t *member, int32_t seat);

/* Gives back the seats that the member's key holds. After a match, `match` must be its id. False if
 * the key holds none, or if it would give a claimed name to a connection that others can read. */
bool seating_resume(room_t *room, room_member_t *member, const char *match, micros_t now);

/* A player who drops may come back. One who leaves forfeits. */
void seating_drop(room_t *room, room_member_t *member, micros_t now);
void seating_leave(room_t *room, room_member_t *member, micros_t now);

/* Only this member's client can resume the seat from now on. */
void seating_keep_for(room_t *room, int32_t seat, const room_member_t *member);
