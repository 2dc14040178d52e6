#include "server/core/lobby/quick_match.h"

#include <stdlib.h>

enum { GUEST_RATING = 1500, SWEEP_ROOMS_MAX = 64 };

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
                room_table_join(older[i], member, now);
            }
        }
        if (first_waiting(room) && count < SWEEP_ROOMS_MAX) {
            older[count++] = room;
        }
    }
}
