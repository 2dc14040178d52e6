#include "server/core/lobby/lobby.h"

#include "base/alloc.h"
#include "server/core/room/seating.h"

#include <stdlib.h>

#define LISTING_LIFE SECONDS(1)

enum { PERSON_MERIT = 10000, WATCHER_MERIT = 10 };

static bool is_live(const room_t *room)
{
    return room_is_playing(room) && !room->info.settings.is_private &&
           room->info.pause != PAUSE_ASKED;
}

static bool is_open(const room_t *room)
{
    return !room->info.settings.is_private && !room->info.tournament && !room_is_playing(room) &&
           !room_is_deserted(room) && room_count_seats(room, SEAT_EMPTY) > 0;
}

/* People before bots, then their ratings and their audience. Only two count, or any four beginners
 * would outrank a final. */
static int64_t merit(const room_t *room)
{
    int32_t people = 0;
    int64_t ratings = 0;
    for (int32_t seat = 0; seat < room->info.seat_count && people < 2; seat++) {
        const peer_t *peer = room->seats[seat].peer;
        people += peer && !peer->is_program;
        ratings += room->info.seats[seat].rating;
    }
    return (int64_t)people * PERSON_MERIT + ratings + (int64_t)room->info.watchers * WATCHER_MERIT;
}

/* Fills `best`, best first, and returns how many live rooms there are in all. */
static int32_t rank_live_rooms(lobby_t *lobby, room_t **best, int32_t capacity)
{
    int32_t total = 0;
    LIST_EACH (node, &lobby->rooms) {
        room_t *room = LOBBY_ROOM(node);
        if (!is_live(room)) {
            continue;
        }
        int32_t place = min_i32(total++, capacity);
        for (; place > 0 && merit(best[place - 1]) < merit(room); place--) {
            if (place < capacity) {
                best[place] = best[place - 1];
            }
        }
        if (place < capacity) {
            best[place] = room;
        }
    }
    return total;
}

static void encode_listing(lobby_t *lobby)
{
    room_list_t list = {0};
    room_t *best[LISTED_ROOMS_MAX];
    list.live_total = rank_live_rooms(lobby, best, LISTED_ROOMS_MAX);
    for (; list.live_count < min_i32(list.live_total, LISTED_ROOMS_MAX); list.live_count++) {
        list.live[list.live_count] = best[list.live_count]->info;
    }
    LIST_EACH (node, &lobby->rooms) {
        if (is_open(LOBBY_ROOM(node)) && list.open_total++ < LISTED_ROOMS_MAX) {
            list.open[list.open_count++] = LOBBY_ROOM(node)->info;
        }
    }
    lobby->listing.size = 0;
    message_write(&lobby->listing, MSG_ROOM_LIST, &list);
}

void lobby_send_list(lobby_t *lobby, peer_t *peer, micros_t now)
{
    if (lobby->listing.size == 0 || now - lobby->listed >= LISTING_LIFE) {
        encode_listing(lobby);
        lobby->listed = now;
    }
    peer_send_bytes(peer, bytes_span(&lobby->listing));
}

typedef struct {
    const room_info_t *info;
    int64_t merit;
    int32_t age_rank;
} entry_t;

static int compare_entries(const void *left, const void *right)
{
    const entry_t *a = left;
    const entry_t *b = right;
    return a->merit == b->merit ? a->age_rank - b->age_rank : a->merit > b->merit ? -1 : 1;
}

int32_t lobby_page(lobby_t *lobby, int64_t first, const room_info_t **page, int32_t capacity)
{
    entry_t *entries = alloc_zeroed((size_t)lobby->room_count + 1, sizeof *entries);
    int32_t total = 0;
    LIST_EACH (node, &lobby->rooms) {
        const room_t *room = LOBBY_ROOM(node);
        if (!room->info.settings.is_private && (is_live(room) || !room_is_deserted(room))) {
            entries[total] = (entry_t){&room->info, is_live(room) ? merit(room) : -1, total};
            total++;
        }
    }
    qsort(entries, (size_t)total, sizeof *entries, compare_entries);
    for (int32_t i = 0; i < capacity && i < total - first; i++) {
        page[i] = entries[first + i].info;
    }
    free(entries);
    return total;
}

static bool has_a_show(const peer_t *peer, micros_t now)
{
    const room_t *room = peer->room;
    return room &&
           (is_live(room) || (room_shows_result(room) && now - room->game->ended < TV_RESULT_TIME));
}

void lobby_tune_televisions(lobby_t *lobby, micros_t now)
{
    room_t *best = NULL;
    bool ranked = false;
    LIST_EACH (node, &lobby->televisions) {
        peer_t *peer = LIST_ITEM(node, peer_t, television_node);
        if (has_a_show(peer, now)) {
            continue;
        }
        if (!ranked) {
            rank_live_rooms(lobby, &best, 1);
            ranked = true;
        }
        if (peer->room) {
            seating_leave(peer->room, peer, now);
            peer_welcome(peer);
        }
        if (best) {
            seating_watch(best, peer);
        }
    }
}

void lobby_add_television(lobby_t *lobby, peer_t *peer, micros_t now)
{
    list_append(&lobby->televisions, &peer->television_node);
    peer_welcome(peer);
    lobby_tune_televisions(lobby, now);
}
