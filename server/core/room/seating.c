#include "server/core/room/seating.h"

#include "base/text.h"
#include "protocol/names.h"
#include "server/core/net/secret.h"
#include "server/core/room/absence.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/room_quiz.h"

#include <stdio.h>
#include <string.h>

bool seating_has_name(const room_t *room, int32_t own_seat, const char *name)
{
    char key[NAME_KEY_SIZE];
    char other[NAME_KEY_SIZE];
    name_key(name, key);
    for (int32_t seat = 0; seat < room->info.seat_count && key[0]; seat++) {
        name_key(room->info.seats[seat].name, other);
        if (seat != own_seat && strcmp(key, other) == 0) {
            return true;
        }
    }
    return false;
}

void seating_name(room_t *room, int32_t seat, const char *name)
{
    char *given = room->info.seats[seat].name;
    text_copy(given, NAME_SIZE, name);
    span_t rest = span_of_text(name);
    for (int32_t kept = 0; kept < NAME_CHARACTERS_MAX - 2 && rest.size > 0; kept++) {
        text_take_character(&rest);
    }
    for (int32_t number = 2; seating_has_name(room, seat, given); number++) {
        snprintf(given, NAME_SIZE, "%.*s %d", (int)(strlen(name) - rest.size), name, number);
    }
}

static void admit(room_t *room, peer_t *peer)
{
    peer->room = room;
    list_insert_before(peer->seat_count ? room->peers.next : &room->peers, &peer->room_node);
    if (peer->seat_count > 0) {
        peer->input_queue.first_epoch = peer->input_queue.epoch = ++room->epoch;
    }
    peer->maze_serial = 0;
    peer_welcome(peer);
}

static void show_around(room_t *room, peer_t *peer)
{
    broadcast_send_info_to(room, peer);
    broadcast_catch_up_peer(room, peer);
    broadcast_explain_missing_minds(room, peer);
    if (room_shows_result(room) &&
        (peer->seat_count == 0 || room->seats[peer->seats[0]].has_played)) {
        peer_send(peer, MSG_RESULT, &room->game->result);
    }
}

/* The count of watchers goes out with the next sweep, or a crowd's arrival would cost its square.
 */
static void count_watcher(room_t *room, int32_t change)
{
    room->info.watchers += change;
    room->info_stale = true;
}

void seating_watch(room_t *room, peer_t *peer)
{
    admit(room, peer);
    count_watcher(room, 1);
    show_around(room, peer);
}

static void sit(room_t *room, peer_t *peer, int32_t seat)
{
    peer->seats[peer->seat_count++] = seat;
    room->seats[seat].peer = peer;
    room->info.seats[seat].state = SEAT_PRESENT;
}

/* Empty seats first, and then those of stand-ins. */
static int32_t free_seats(const room_t *room, int32_t seats[SEATS_MAX])
{
    int32_t count = 0;
    for (int32_t pass = 0; pass < 2 && !room_is_playing(room); pass++) {
        for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
            if (pass == 0 ? room->info.seats[seat].state == SEAT_EMPTY
                          : room->seats[seat].stand_in) {
                seats[count++] = seat;
            }
        }
    }
    return count;
}

/* A name that had to be changed is no longer the claimed one, so it plays as a guest's. */
static void introduce(room_t *room, int32_t seat, const peer_t *peer, const person_t *person)
{
    seat_info_t *info = &room->info.seats[seat];
    *info = (seat_info_t){.wants_rematch = !peer->readies_by_hand || room_seeks_players(room)};
    info->is_program = peer->is_program;
    seating_name(room, seat, person->name);
    if (strcmp(info->name, person->name) == 0) {
        info->kind = person->kind;
        info->rating = person->rating;
        info->provisional = person->provisional;
        info->ladder = person->ladder;
    }
    room->seats[seat] = (seat_t){.is_program = peer->is_program};
    memcpy(room->seats[seat].key, peer->seat_key, SEAT_KEY_SIZE);
    SERVER_LOG(room->state, "room %s: %s joins", room->info.name, info->name);
}

bool seating_join(room_t *room, peer_t *peer, micros_t now)
{
    int32_t seats[SEATS_MAX] = {0};
    if (free_seats(room, seats) < peer->people_count) {
        return false;
    }
    peer->seat_count = 0;
    for (int32_t i = 0; i < peer->people_count; i++) {
        introduce(room, seats[i], peer, &peer->people[i]);
        sit(room, peer, seats[i]);
    }
    admit(room, peer);
    room_settle(room, now);
    if (room_shows_result(room)) {
        broadcast_catch_up_peer(room, peer);
    }
    return true;
}

void seating_take_seat(room_t *room, peer_t *peer, int32_t seat, micros_t now)
{
    peer->seat_count = 0;
    introduce(room, seat, peer, &peer->people[0]);
    sit(room, peer, seat);
    admit(room, peer);
    room_settle(room, now);
}

static void detach(room_t *room, peer_t *peer, seat_state_t state)
{
    for (int32_t i = 0; i < peer->seat_count; i++) {
        seat_info_t *info = &room->info.seats[peer->seats[i]];
        seat_t *seat = &room->seats[peer->seats[i]];
        seat->peer = NULL;
        seat->last = *info;
        if (state == SEAT_LEFT) {
            memset(seat->key, 0, sizeof seat->key);
        }
        if (room_is_playing(room)) {
            info->state = state;
        } else {
            *info = (seat_info_t){.state = SEAT_EMPTY};
        }
    }
    if (peer->seat_count == 0) {
        count_watcher(room, -1);
    }
    list_remove(&peer->room_node);
    peer->room = NULL;
    peer->tracking = false;
}

static bool is_in_match(const room_t *room, const peer_t *peer)
{
    return peer->seat_count > 0 && room_is_playing(room) && !room->game->saving;
}

void seating_drop(room_t *room, peer_t *peer, micros_t now)
{
    bool was_playing = is_in_match(room, peer);
    if (was_playing) {
        absence_begin(room, peer, now);
    }
    if (room_shows_result(room)) {
        room->game->kept_until = now + AWAY_TIME_MAX;
    }
    detach(room, peer, SEAT_AWAY);
    if (was_playing) {
        absence_settle(room, now);
    } else if (peer->seat_count > 0) {
        room_settle(room, now);
    }
}

static bool holds_key(const seat_t *seat, const char key[SEAT_KEY_SIZE])
{
    return secrets_equal(seat->key, key, SEAT_KEY_SIZE) && key[0];
}

static bool may_resume(const room_t *room, int32_t seat, const peer_t *peer, const char *match)
{
    int32_t state = room->info.seats[seat].state;
    if (!holds_key(&room->seats[seat], peer->seat_key)) {
        return false;
    }
    return state == SEAT_EMPTY ? match[0] && strcmp(match, room->info.match) == 0 &&
                                     !seating_has_name(room, seat, room->seats[seat].last.name)
                               : state == SEAT_PRESENT || state == SEAT_AWAY;
}

static const seat_info_t *holder_of(const room_t *room, int32_t seat)
{
    const seat_info_t *info = &room->info.seats[seat];
    return info->state == SEAT_EMPTY ? &room->seats[seat].last : info;
}

static void replace(room_t *room, peer_t *stale, micros_t now)
{
    peer_refuse(stale, REFUSED_REPLACED, "a newer connection has taken over your seat");
    if (room_is_playing(room)) {
        seating_drop(room, stale, now);
        return;
    }
    list_remove(&stale->room_node);
    stale->room = NULL;
}

bool seating_resume(room_t *room, peer_t *peer, const char *match, micros_t now)
{
    int32_t seats[SEATS_MAX];
    int32_t count = 0;
    bool claimed = false;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (may_resume(room, seat, peer, match)) {
            seats[count++] = seat;
            claimed |= holder_of(room, seat)->kind == PLAYER_CLAIMED;
        }
    }
    if (count != peer->people_count || (claimed && !peer->is_private)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        peer_t *stale = room->seats[seats[i]].peer;
        if (stale && stale->room) {
            replace(room, stale, now);
        }
        seat_info_t *info = &room->info.seats[seats[i]];
        if (info->state == SEAT_EMPTY) {
            *info = room->seats[seats[i]].last;
        }
        peer->people[i] = (person_t){"", info->kind, info->rating, info->provisional, info->ladder};
        memcpy(peer->people[i].name, info->name, NAME_SIZE);
        sit(room, peer, seats[i]);
    }
    admit(room, peer);
    if (room_is_playing(room)) {
        const turn_t *turn = &room->game->match->turn;
        input_queue_restart(&peer->input_queue, turn->number, turn->frame);
    }
    SERVER_LOG(room->state, "room %s: %s is back", room->info.name,
               room->info.seats[peer->seats[0]].name);
    show_around(room, peer);
    room_quiz_remind(room, peer);
    if (is_in_match(room, peer)) {
        absence_end(room, peer, now);
    } else {
        room_settle(room, now);
    }
    return true;
}

void seating_leave(room_t *room, peer_t *peer, micros_t now)
{
    detach(room, peer, SEAT_LEFT);
    if (is_in_match(room, peer)) {
        absence_forfeit(room, peer);
        absence_settle(room, now);
    } else if (peer->seat_count > 0) {
        room_settle(room, now);
    }
}
