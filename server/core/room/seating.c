#include "server/core/room/seating.h"

#include "server/core/net/secret.h"
#include "server/core/room/absence.h"
#include "server/core/room/broadcast.h"

#include <assert.h>
#include <string.h>

/* The member has its seats already, unless it watches. */
static void admit(room_t *room, room_member_t *member)
{
    assert(!member->room);
    member->room = room;
    list_insert_before(member->seat_count ? room->members.next : &room->members, &member->node);
    if (member->seat_count > 0) {
        member->input_queue.first_epoch = member->input_queue.epoch = ++room->epoch;
    }
    member->maze_serial = 0;
    member->predicts = rules_are_shared(member->rules_id, &room->info.settings);
    member_welcome(member, room->catalog);
}

static void send_room(room_t *room, room_member_t *member)
{
    broadcast_info_to(room, member);
    broadcast_catch_up_member(room, member);
    broadcast_explain_missing_minds(room, member);
    if (room_shows_result(room) &&
        (member->seat_count == 0 || room->seats[member->seats[0]].has_played)) {
        peer_send(member->peer, MSG_RESULT, &room->runner->result);
    }
}

/* The count goes out with the next sweep, or n new watchers would cost n * n messages. */
static void count_watcher(room_t *room, int32_t change)
{
    room->info.watchers += change;
    room->info_stale = true;
}

void seating_watch(room_t *room, room_member_t *member)
{
    admit(room, member);
    count_watcher(room, 1);
    send_room(room, member);
}

static void sit(room_t *room, room_member_t *member, int32_t seat)
{
    member->seats[member->seat_count++] = seat;
    room->seats[seat].member = member;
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

void seating_keep_for(room_t *room, int32_t seat, const room_member_t *member)
{
    memcpy(room->seats[seat].key, member->seat_key, SEAT_KEY_SIZE);
    room->seats[seat].signer = member->signer;
}

/* A name that had to be changed is no longer the claimed one, so it plays as a guest's. */
static void introduce(room_t *room, int32_t seat, const room_member_t *member,
                      const person_t *person)
{
    seat_info_t *info = &room->info.seats[seat];
    *info = (seat_info_t){.wants_rematch = !member->readies_by_hand || room_seeks_players(room)};
    info->is_program = member->is_program;
    room_name_seat(room, seat, person->name);
    if (strcmp(info->name, person->name) == 0) {
        info->kind = person->kind;
        info->rating = person->rating;
        info->provisional = person->provisional;
        info->ladder = person->ladder;
    }
    room->seats[seat] = (seat_t){0};
    seating_keep_for(room, seat, member);
    SERVER_LOG(room->config, "room %s: %s joins", room->info.name, info->name);
}

bool seating_join(room_t *room, room_member_t *member, int32_t seat)
{
    assert(seat == NO_SEAT || member->people_count == 1);
    int32_t seats[SEATS_MAX] = {seat};
    if (seat == NO_SEAT && free_seats(room, seats) < member->people_count) {
        return false;
    }
    member->seat_count = 0;
    for (int32_t i = 0; i < member->people_count; i++) {
        introduce(room, seats[i], member, &member->people[i]);
        sit(room, member, seats[i]);
    }
    admit(room, member);
    room->events |= ROOM_EVENT_CHANGED;
    return true;
}

static bool is_in_match(const room_t *room, const room_member_t *member)
{
    return member->seat_count > 0 && room_is_playing(room) && !room->is_saving;
}

static void detach(room_t *room, room_member_t *member, seat_state_t state, micros_t now)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        seat_info_t *info = &room->info.seats[member->seats[i]];
        seat_t *seat = &room->seats[member->seats[i]];
        seat->member = NULL;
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
    list_remove(&member->node);
    member->room = NULL;
    member->tracking = false;
    if (member->seat_count == 0) {
        count_watcher(room, -1);
    } else if (is_in_match(room, member)) {
        absence_settle(room, true, now);
    } else {
        room->events |= ROOM_EVENT_CHANGED;
    }
}

void seating_drop(room_t *room, room_member_t *member, micros_t now)
{
    if (is_in_match(room, member)) {
        absence_drop_player(room, member, now);
    }
    if (room_shows_result(room)) {
        room->kept_until = now + AWAY_TIME_MAX;
    }
    detach(room, member, SEAT_AWAY, now);
}

/* A listener may know the seat key of a signed join. So that key counts only with the same signer:
 * nobody else can take the seat with it, or make a seat of theirs pass for this player's. */
static bool may_resume(const room_t *room, int32_t seat, const room_member_t *member,
                       const char *match)
{
    int32_t state = room->info.seats[seat].state;
    if (!member->seat_key[0] || !public_keys_equal(&room->seats[seat].signer, &member->signer) ||
        !secrets_equal(room->seats[seat].key, member->seat_key, SEAT_KEY_SIZE)) {
        return false;
    }
    return state == SEAT_EMPTY ? match[0] && strcmp(match, room->info.match) == 0 &&
                                     !room_has_name(room, seat, room->seats[seat].last.name)
                               : state == SEAT_PRESENT || state == SEAT_AWAY;
}

static const seat_info_t *holder_of(const room_t *room, int32_t seat)
{
    const seat_info_t *info = &room->info.seats[seat];
    return info->state == SEAT_EMPTY ? &room->seats[seat].last : info;
}

/* For an old connection whose player has come back on a new one. */
static void replace(room_t *room, room_member_t *stale, micros_t now)
{
    peer_refuse(stale->peer, REFUSED_REPLACED, "a newer connection has taken over your seat");
    if (room_is_playing(room)) {
        seating_drop(room, stale, now);
        return;
    }
    list_remove(&stale->node);
    stale->room = NULL;
}

bool seating_resume(room_t *room, room_member_t *member, const char *match, micros_t now)
{
    int32_t seats[SEATS_MAX];
    int32_t count = 0;
    bool claimed = false;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (may_resume(room, seat, member, match)) {
            seats[count++] = seat;
            claimed |= holder_of(room, seat)->kind == PLAYER_CLAIMED;
        }
    }
    bool is_proved = member->peer->is_private || public_key_is_set(&member->signer);
    if (count != member->people_count || (claimed && !is_proved)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        room_member_t *stale = room->seats[seats[i]].member;
        if (stale && stale->room) {
            replace(room, stale, now);
        }
        seat_info_t *info = &room->info.seats[seats[i]];
        if (info->state == SEAT_EMPTY) {
            *info = room->seats[seats[i]].last;
        }
        member->people[i] =
            (person_t){"", info->kind, info->rating, info->provisional, info->ladder};
        memcpy(member->people[i].name, info->name, NAME_SIZE);
        sit(room, member, seats[i]);
    }
    admit(room, member);
    if (room_is_playing(room)) {
        const turn_t *turn = &room->runner->match->turn;
        input_queue_restart(&member->input_queue, turn->number, turn->frame);
    }
    SERVER_LOG(room->config, "room %s: %s is back", room->info.name,
               room->info.seats[member->seats[0]].name);
    send_room(room, member);
    room_quiz_show(&room->quiz, member);
    if (is_in_match(room, member)) {
        absence_return_player(room, member, now);
    } else {
        room->events |= ROOM_EVENT_CHANGED;
    }
    return true;
}

void seating_leave(room_t *room, room_member_t *member, micros_t now)
{
    if (is_in_match(room, member)) {
        absence_forfeit_player(room, member);
    }
    detach(room, member, SEAT_LEFT, now);
}
