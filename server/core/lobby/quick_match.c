#include "server/core/lobby/quick_match.h"

#include "server/core/room/seating.h"

#include <stdlib.h>

enum { GUEST_RATING = 1500, SWEEP_ROOMS_MAX = 64 };

static int32_t rating_of(const person_t *person)
{
    return person->kind == PLAYER_CLAIMED ? person->rating : GUEST_RATING;
}

/* The first of those who are ready in it, or NULL if it is no quick match that waits. */
static peer_t *first_waiting(const room_t *room)
{
    for (int32_t seat = 0; room_seeks_players(room) && seat < room->info.seat_count; seat++) {
        if (room->seats[seat].peer && room->info.seats[seat].wants_rematch) {
            return room->seats[seat].peer;
        }
    }
    return NULL;
}

/* The gap in rating, or INT32_MAX if the peer does not belong there yet. */
static int32_t gap_to(const room_t *room, const peer_t *peer, const settings_t *settings,
                      micros_t now)
{
    const peer_t *state = first_waiting(room);
    if (!state || !settings_equal(&room->info.settings, settings) ||
        room_count_seats(room, SEAT_EMPTY) < peer->people_count ||
        (peer->people[0].kind == PLAYER_CLAIMED &&
         seating_has_name(room, NO_SEAT, peer->people[0].name))) {
        return INT32_MAX;
    }
    int32_t gap = abs(rating_of(&state->people[0]) - rating_of(&peer->people[0]));
    int64_t waited_seconds = (now - room->waiting_since) / SECONDS(1);
    return gap <= QUICK_GAP_FIRST + QUICK_GAP_PER_SECOND * waited_seconds ? gap : INT32_MAX;
}

room_t *quick_match_find(lobby_t *lobby, const peer_t *peer, const settings_t *wanted, micros_t now)
{
    error_text_t error;
    settings_t settings = *wanted;
    standard_apply(&settings, &lobby->state->config.standard);
    room_t *best = NULL;
    int32_t best_gap = INT32_MAX;
    if (settings_complete(&settings, &error)) {
        LIST_EACH (node, &lobby->rooms) {
            int32_t gap = gap_to(LOBBY_ROOM(node), peer, &settings, now);
            best = gap < best_gap ? LOBBY_ROOM(node) : best;
            best_gap = min_i32(gap, best_gap);
        }
    }
    return best;
}

void quick_match_sweep(lobby_t *lobby, micros_t now)
{
    room_t *older[SWEEP_ROOMS_MAX];
    int32_t count = 0;
    LIST_EACH (node, &lobby->rooms) {
        room_t *room = LOBBY_ROOM(node);
        peer_t *peer = first_waiting(room);
        bool alone = peer && room_count_seats(room, SEAT_PRESENT) == peer->seat_count;
        for (int32_t i = 0; alone && peer->room == room && i < count; i++) {
            if (gap_to(older[i], peer, &room->info.settings, now) != INT32_MAX) {
                seating_leave(room, peer, now);
                seating_join(older[i], peer, now);
            }
        }
        if (first_waiting(room) && count < SWEEP_ROOMS_MAX) {
            older[count++] = room;
        }
    }
}
