/* A server's rooms by name, and the clearing up of those that nobody needs. */
#pragma once

#include "server/core/room/room.h"
#include "server/core/tournament/hosted.h"

enum { LOBBY_BUCKETS = 1024 };

/* A result is left on show for this long before a TV moves on. */
#define TV_RESULT_TIME SECONDS(8)

typedef struct lobby {
    server_state_t *state;
    uint64_t hash_seed; /* so that nobody can choose names that collide */
    int32_t room_count;
    list_t rooms; /* oldest first */
    list_t buckets[LOBBY_BUCKETS];
    list_t televisions; /* peers */
    bytes_t listing;    /* encoded once for all who ask within a second */
    micros_t listed;
    hosted_tournaments_t tournaments;
} lobby_t;

#define LOBBY_ROOM(list_node) LIST_ITEM(list_node, room_t, node)

void lobby_init(lobby_t *lobby, server_state_t *state);
void lobby_free(lobby_t *lobby);

/* The name is in capitals. */
room_t *room_table_find(lobby_t *lobby, const char *name);

room_t *room_table_open(lobby_t *lobby, const char *name, ip_usage_t *creator_ip);
void room_table_close(lobby_t *lobby, room_t *room);

/* Sends the rooms' small news, starts matches that were held back, and closes those that nobody
 * needs. */
void lobby_sweep(lobby_t *lobby, micros_t now);
