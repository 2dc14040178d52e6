/* How people find rooms without knowing their names. There is the public list of rooms. There are
 * TVs, which are watchers that follow the best match. And there is quick match, which pairs players
 * by rating: each waits in a room of their own, and the gap that they accept grows as they wait. */
#pragma once

#include "server/core/lobby/held_requests.h"
#include "server/core/lobby/room_table.h"
#include "server/core/lobby/user.h"

/* A result stays on show for this long before a TV moves on. */
#define TV_RESULT_TIME SECONDS(8)

typedef struct lobby {
    room_table_t table;
    held_requests_t held;
    list_t televisions;
    bytes_t listing; /* encoded once for all who ask within a second */
    micros_t listed;

    /* The one question that a join has for the tournaments, which are a layer above. */
    bool (*is_entrant)(void *tournaments, int32_t id, const char *name);
    void *tournaments;
} lobby_t;

void lobby_send_list(lobby_t *lobby, peer_t *peer, micros_t now);

/* Gives the public rooms from the `first` on: live ones, best first, and then the rest, oldest
 * first. With `only_open`, it gives just those that a player can join. Returns how many there are
 * in all. */
int32_t lobby_page(lobby_t *lobby, bool only_open, int64_t first, const room_info_t **page,
                   int32_t capacity);

/* Moves each TV whose match is over, or that has none, to the best live one. */
void lobby_tune_televisions(lobby_t *lobby, micros_t now);

/* The waiting room that suits a newcomer best, or NULL. */
room_t *quick_match_find(room_table_t *table, const room_member_t *member, const settings_t *wanted,
                         micros_t now);

/* Brings together those who have waited long enough for each other. */
void quick_match_sweep(room_table_t *table, micros_t now);
