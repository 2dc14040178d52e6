#include "server/core/lobby/lobby.h"

#include "base/alloc.h"
#include "server/core/room/seating.h"

#include <stdlib.h>

#define LISTING_LIFE SECONDS(1)

enum { PERSON_MERIT = 10000, WATCHER_MERIT = 10 };
enum {
    QUICK_GAP_FIRST = 200,
    QUICK_GAP_PER_SECOND = 100,
    GUEST_RATING = 1500,
    SWEEP_ROOMS_MAX = 64
};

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

static bool is_public(const room_t *room)
{
    return is_live(room) || (!room->info.settings.is_private && !room_is_deserted(room));
}

/* How interesting a match is to watch. People count most, then their ratings and the watchers. Only
 * two people count, or any four beginners would outrank a final. */
static int64_t merit(const room_t *room)
{
    int32_t people = 0;
    int64_t ratings = 0;
    for (int32_t seat = 0; seat < room->info.seat_count && people < 2; seat++) {
        const room_member_t *member = room->seats[seat].member;
        people += member && !member->is_program;
        ratings += room->info.seats[seat].rating;
    }
    return (int64_t)people * PERSON_MERIT + ratings + (int64_t)room->info.watchers * WATCHER_MERIT;
}

typedef struct {
    room_t *room;
    int64_t merit; /* -1 unless it is live */
    int32_t age_rank;
} ranked_room_t;

static int compare_ranks(const void *left, const void *right)
{
    const ranked_room_t *a = left;
    const ranked_room_t *b = right;
    if (a->merit != b->merit) {
        return a->merit > b->merit ? -1 : 1;
    }
    return a->age_rank - b->age_rank;
}

/* The rooms that are wanted, with the live ones first, from the best. The caller frees the list,
 * which ends with a zeroed item. */
static ranked_room_t *rank_rooms(lobby_t *lobby, bool (*is_wanted)(const room_t *), int32_t *count)
{
    ranked_room_t *ranked = alloc_zeroed((size_t)lobby->table.stats->rooms + 1, sizeof *ranked);
    *count = 0;
    LIST_EACH (node, &lobby->table.rooms) {
        room_t *room = TABLE_ROOM(node);
        if (is_wanted(room)) {
            ranked[*count] = (ranked_room_t){room, is_live(room) ? merit(room) : -1, *count};
            ++*count;
        }
    }
    qsort(ranked, (size_t)*count, sizeof *ranked, compare_ranks);
    return ranked;
}

static void encode_listing(lobby_t *lobby)
{
    room_list_t list = {0};
    ranked_room_t *ranked = rank_rooms(lobby, is_live, &list.live_total);
    for (; list.live_count < min_i32(list.live_total, LISTED_ROOMS_MAX); list.live_count++) {
        list.live[list.live_count] = ranked[list.live_count].room->info;
    }
    free(ranked);
    LIST_EACH (node, &lobby->table.rooms) {
        if (is_open(TABLE_ROOM(node)) && list.open_total++ < LISTED_ROOMS_MAX) {
            list.open[list.open_count++] = TABLE_ROOM(node)->info;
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

int32_t lobby_page(lobby_t *lobby, bool only_open, int64_t first, const room_info_t **page,
                   int32_t capacity)
{
    int32_t total;
    ranked_room_t *ranked = rank_rooms(lobby, only_open ? is_open : is_public, &total);
    for (int32_t i = 0; i < capacity && i < total - first; i++) {
        page[i] = &ranked[first + i].room->info;
    }
    free(ranked);
    return total;
}

static bool is_worth_watching(const room_t *room, micros_t now)
{
    return room &&
           (is_live(room) || (room_shows_result(room) && now - room->ended < TV_RESULT_TIME));
}

void lobby_tune_televisions(lobby_t *lobby, micros_t now)
{
    ranked_room_t *ranked = NULL;
    int32_t count = 0;
    LIST_EACH (node, &lobby->televisions) {
        room_member_t *member = &LIST_ITEM(node, user_t, television_node)->member;
        if (is_worth_watching(member->room, now)) {
            continue;
        }
        ranked = ranked ? ranked : rank_rooms(lobby, is_live, &count);
        if (member->room) {
            room_table_leave(member, now);
            member_welcome(member, lobby->table.catalog);
        }
        if (count > 0) {
            seating_watch(ranked[0].room, member);
        }
    }
    free(ranked);
}

static int32_t rating_of(const person_t *person)
{
    return person->kind == PLAYER_CLAIMED ? person->rating : GUEST_RATING;
}

/* The first player who is ready in it. NULL unless it is a quick match that waits for players. */
static room_member_t *first_waiting(const room_t *room)
{
    for (int32_t seat = 0; room_seeks_players(room) && seat < room->info.seat_count; seat++) {
        if (room->seats[seat].member && room->info.seats[seat].wants_rematch) {
            return room->seats[seat].member;
        }
    }
    return NULL;
}

/* The gap in rating, or INT32_MAX if the member does not belong there yet. */
static int32_t gap_to(const room_t *room, const room_member_t *member, const settings_t *settings,
                      micros_t now)
{
    const room_member_t *waiting = first_waiting(room);
    if (!waiting || !settings_equal(&room->info.settings, settings) ||
        room_count_seats(room, SEAT_EMPTY) < member->people_count ||
        (member->people[0].kind == PLAYER_CLAIMED &&
         room_has_name(room, NO_SEAT, member->people[0].name))) {
        return INT32_MAX;
    }
    int32_t gap = abs(rating_of(&waiting->people[0]) - rating_of(&member->people[0]));
    int64_t waited_seconds = (now - room->waiting_since) / SECONDS(1);
    return gap <= QUICK_GAP_FIRST + QUICK_GAP_PER_SECOND * waited_seconds ? gap : INT32_MAX;
}

room_t *quick_match_find(room_table_t *table, const room_member_t *member, const settings_t *wanted,
                         micros_t now)
{
    error_text_t error;
    settings_t settings = *wanted;
    room_t *best = NULL;
    int32_t best_gap = INT32_MAX;
    if (room_complete_settings(table->config, &settings, &error)) {
        LIST_EACH (node, &table->rooms) {
            int32_t gap = gap_to(TABLE_ROOM(node), member, &settings, now);
            best = gap < best_gap ? TABLE_ROOM(node) : best;
            best_gap = min_i32(gap, best_gap);
        }
    }
    return best;
}

void quick_match_sweep(room_table_t *table, micros_t now)
{
    room_t *older[SWEEP_ROOMS_MAX];
    int32_t count = 0;
    LIST_EACH (node, &table->rooms) {
        room_t *room = TABLE_ROOM(node);
        room_member_t *member = first_waiting(room);
        bool alone = member && room_count_seats(room, SEAT_PRESENT) == member->seat_count;
        for (int32_t i = 0; alone && member->room == room && i < count; i++) {
            if (gap_to(older[i], member, &room->info.settings, now) != INT32_MAX) {
                room_table_leave(member, now);
                room_table_join(older[i], member, NO_SEAT, now);
            }
        }
        if (first_waiting(room) && count < SWEEP_ROOMS_MAX) {
            older[count++] = room;
        }
    }
}
