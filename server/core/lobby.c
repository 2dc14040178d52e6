#include "server/core/lobby.h"

#include "base/hash.h"
#include "server/core/audience.h"
#include "server/core/capacity.h"

#include <string.h>

/* A few at a time, or they would bring the overload back. */
enum { RELEASES_PER_SWEEP = 10 };

void lobby_init(lobby_t *lobby, host_t *host)
{
    lobby->host = host;
    lobby->hash_seed = (uint64_t)host_seed(host);
    list_init(&lobby->rooms);
    list_init(&lobby->televisions);
    for (size_t i = 0; i < LOBBY_BUCKETS; i++) {
        list_init(&lobby->buckets[i]);
    }
}

void lobby_free(lobby_t *lobby)
{
    LIST_EACH (node, &lobby->rooms) {
        lobby_close_room(lobby, LOBBY_ROOM(node));
    }
    bytes_free(&lobby->listing);
    cups_free(&lobby->cups);
}

static list_t *bucket_of(lobby_t *lobby, const char *name)
{
    uint64_t hash = lobby->hash_seed;
    for (; *name; name++) {
        hash = hash_add(hash, *name);
    }
    return &lobby->buckets[hash_below(hash, LOBBY_BUCKETS)];
}

room_t *lobby_find_room(lobby_t *lobby, const char *name)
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

room_t *lobby_open_room(lobby_t *lobby, const char *name, visitor_t *maker)
{
    room_t *room = room_create(lobby->host, name);
    room->maker = visitor_hold_again(maker);
    if (maker) {
        maker->rooms++;
    }
    list_append(&lobby->rooms, &room->node);
    list_append(bucket_of(lobby, name), &room->bucket_node);
    lobby->room_count++;
    return room;
}

void lobby_close_room(lobby_t *lobby, room_t *room)
{
    lobby->room_count--;
    if (room->maker) {
        room->maker->rooms--;
        visitors_let_go(&lobby->host->visitors, room->maker, lobby->host->now);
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
    int32_t releases = capacity_holds_matches_back(lobby->host) ? 0 : RELEASES_PER_SWEEP;
    LIST_EACH (node, &lobby->rooms) {
        room_t *room = LOBBY_ROOM(node);
        if (!is_needed(room, now)) {
            lobby_close_room(lobby, room);
        } else if (room->held_back && releases > 0) {
            releases--;
            room_settle(room, now);
        } else if (room->info_stale) {
            audience_send_info(room);
        }
    }
}
