/* A server's lobby: the ways into a game, its open rooms and its live matches. */
#pragma once

#include "protocol/room.h"

/* Starts zeroed, on the quick match. */
typedef struct {
    int32_t action;
    char room[ROOM_NAME_SIZE]; /* the focus, unless empty: it follows a room as the list changes */
    int32_t first_shown;
} lobby_list_t;
