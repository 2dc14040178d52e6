/* People coming to a room and going from it: joining, dropping, coming back and leaving. */
#pragma once

#include "server/core/room/room.h"

/* Whether any seat but `own_seat` has this name. */
bool seating_has_name(const room_t *room, int32_t own_seat, const char *name);

/* Gives a seat this name, with a number after it if another seat has it already. */
void seating_name(room_t *room, int32_t seat, const char *name);

void seating_watch(room_t *room, peer_t *peer);

/* Gives back the seats that the peer's key holds; after a match, only if that is the one that the
 * peer was in. False if it holds none, or a claimed name's over a link that is not private. */
bool seating_resume(room_t *room, peer_t *peer, const char *match, micros_t now);

/* False if there are not enough free seats. */
bool seating_join(room_t *room, peer_t *peer, micros_t now);

/* The peer has one player, and the seat is empty. */
void seating_take_seat(room_t *room, peer_t *peer, int32_t seat, micros_t now);

/* A player who drops may come back. One who leaves forfeits. */
void seating_drop(room_t *room, peer_t *peer, micros_t now);
void seating_leave(room_t *room, peer_t *peer, micros_t now);
