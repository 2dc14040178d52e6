/* A server's rooms by name, and the clearing up of those that nobody needs. */
#pragma once

#include "server/core/cup/cup.h"
#include "server/core/room.h"

enum { LOBBY_BUCKETS = 1024 };

/* A result is left on show for this long before a TV moves on. */
#define TV_RESULT_TIME SECONDS(8)

typedef struct lobby {
    host_t *host;
    uint64_t hash_seed; /* so that nobody can choose names that collide */
    int32_t room_count;
    list_t rooms; /* oldest first */
    list_t buckets[LOBBY_BUCKETS];
    list_t televisions; /* peers */
    bytes_t listing;    /* encoded once for all who ask within a second */
    micros_t listed;
    cups_t cups;
} lobby_t;

#define LOBBY_ROOM(list_node) LIST_ITEM(list_node, room_t, node)

void lobby_init(lobby_t *lobby, host_t *host);
void lobby_free(lobby_t *lobby);

/* The name is in capitals. */
room_t *lobby_find_room(lobby_t *lobby, const char *name);

room_t *lobby_open_room(lobby_t *lobby, const char *name, visitor_t *maker);
void lobby_close_room(lobby_t *lobby, room_t *room);

/* Sends the rooms' small news, starts matches that were held back, and closes those that nobody
 * needs. */
void lobby_sweep(lobby_t *lobby, micros_t now);
