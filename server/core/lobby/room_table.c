#include "server/core/lobby/room_table.h"

#include "base/hash.h"
#include "server/core/net/capacity.h"
#include "server/core/room/broadcast.h"

#include <string.h>

/* A few at a time, or they would bring the overload back. */
enum { RELEASES_PER_SWEEP = 10 };

void lobby_init(lobby_t *lobby, server_state_t *state)
{
    lobby->state = state;
    lobby->hash_seed = (uint64_t)server_seed(state);
    list_init(&lobby->rooms);
    list_init(&lobby->televisions);
    for (size_t i = 0; i < LOBBY_BUCKETS; i++) {
        list_init(&lobby->buckets[i]);
    }
}

void lobby_free(lobby_t *lobby)
{
    LIST_EACH (node, &lobby->rooms) {
        room_table_close(lobby, LOBBY_ROOM(node));
    }
    bytes_free(&lobby->listing);
    hosted_list_free(&lobby->tournaments);
}

static list_t *bucket_of(lobby_t *lobby, const char *name)
{
    uint64_t hash = lobby->hash_seed;
    for (; *name; name++) {
        hash = hash_add(hash, *name);
    }
    return &lobby->buckets[hash_below(hash, LOBBY_BUCKETS)];
}

room_t *room_table_find(lobby_t *lobby, const char *name)
{
    list_t *bucket = bucket_of(lobby, name);
    LIST_EACH (node, bucket) {
        room_t *room = LIST_ITEM(node, room_t, bucket_node);
        if (strcmp(room->info.name, name) == 0) {
            return room;
        }
    }
    return NULL;
}

room_t *room_table_open(lobby_t *lobby, const char *name, ip_usage_t *creator_ip)
{
    room_t *room = room_create(lobby->state, name);
    room->creator_ip = ip_usage_hold(creator_ip);
    if (creator_ip) {
        creator_ip->rooms++;
    }
    list_append(&lobby->rooms, &room->node);
    list_append(bucket_of(lobby, name), &room->bucket_node);
    lobby->room_count++;
    return room;
}

void room_table_close(lobby_t *lobby, room_t *room)
{
    lobby->room_count--;
    if (room->creator_ip) {
        room->creator_ip->rooms--;
        ip_table_let_go(&lobby->state->ip_table, room->creator_ip, lobby->state->now);
    }
    list_remove(&room->node);
    list_remove(&room->bucket_node);
    room_destroy(room);
}

static bool is_needed(const room_t *room, micros_t now)
{
    return room_is_playing(room) || room->is_awaited || !list_is_empty(&room->peers) ||
           (room_shows_result(room) && now < room->game->kept_until);
}

void lobby_sweep(lobby_t *lobby, micros_t now)
{
    int32_t releases = capacity_holds_matches_back(lobby->state) ? 0 : RELEASES_PER_SWEEP;
    LIST_EACH (node, &lobby->rooms) {
        room_t *room = LOBBY_ROOM(node);
        if (!is_needed(room, now)) {
            room_table_close(lobby, room);
        } else if (room->held_back && releases > 0) {
            releases--;
            room_settle(room, now);
        } else if (room->info_stale) {
            broadcast_send_info(room);
        }
    }
}
