#include "server/core/room/eligibility.h"

#include "protocol/names.h"
#include "server/core/net/rate_limit.h"

enum { RESULT_BURST_MINUTES = 5 };

static rate_t result_rate(const room_t *room)
{
    int32_t per_minute = room->state->config.limits.results_per_minute;
    return (rate_t){SECONDS(60) / per_minute, RESULT_BURST_MINUTES * per_minute};
}

/* Those to whom no other limit applies, such as this computer's users, share one allowance. */
static micros_t *results_refilled_at(const room_t *room)
{
    return room->charged_ip ? &room->charged_ip->results_refilled_at
                            : &room->state->local_results_refilled_at;
}

/* Matches that run at once can overdraw the allowance, and then it takes longer to come back. */
void eligibility_charge_result(room_t *room, micros_t now)
{
    if (!room->info.tournament) {
        *results_refilled_at(room) =
            max_i64(*results_refilled_at(room), now) + result_rate(room).each;
    }
}

static bool all_leave_no_trace(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const peer_t *peer = room->seats[seat].peer;
        if (peer && !(peer->leaves_no_trace && room->info.seats[seat].kind == PLAYER_GUEST)) {
            return false;
        }
    }
    return true;
}

static unrated_reason_t judge_seat(const seat_info_t *seat)
{
    if (seat->state == SEAT_EMPTY) {
        return UNRATED_NONE;
    }
    if (seat->kind != PLAYER_CLAIMED) {
        return seat->kind == PLAYER_BOT ? UNRATED_SERVER_BOT : UNRATED_GUEST;
    }
    bool fits = seat->ladder == LADDER_ANY || seat->ladder == (int32_t)ladder_of(seat->is_program);
    return fits ? UNRATED_NONE : UNRATED_OTHER_LADDER;
}

void eligibility_begin_match(room_t *room)
{
    if (room->info.rated) {
        room->rated_names[0] = name_hash(room->info.seats[0].name);
        room->rated_names[1] = name_hash(room->info.seats[1].name);
        list_append(&room->state->rated_rooms, &room->rated_node);
    }
}

void eligibility_end_match(room_t *room)
{
    list_remove(&room->rated_node);
}

/* A rating should take time to earn, which it would not if a name could play many rooms at once. */
static bool is_in_rated_match(const room_t *room, int32_t seat)
{
    uint64_t hash = name_hash(room->info.seats[seat].name);
    LIST_EACH (node, &room->state->rated_rooms) {
        const uint64_t *names = LIST_ITEM(node, room_t, rated_node)->rated_names;
        if (names[0] == hash || names[1] == hash) {
            return true;
        }
    }
    return false;
}

static unrated_reason_t judge_players(const room_t *room)
{
    const seat_info_t *seats = room->info.seats;
    for (int32_t seat = 0; seat < 2; seat++) {
        if (judge_seat(&seats[seat]) != UNRATED_NONE) {
            return judge_seat(&seats[seat]);
        }
    }
    if (room_count_seats(room, SEAT_EMPTY) > 0) {
        return UNRATED_NONE;
    }
    if (room->seats[0].peer == room->seats[1].peer) {
        return UNRATED_ONE_CONNECTION;
    }
    if (seats[0].is_program != seats[1].is_program) {
        return UNRATED_PERSON_AND_PROGRAM;
    }
    bool is_busy = is_in_rated_match(room, 0) || is_in_rated_match(room, 1);
    return is_busy ? UNRATED_PLAYING_ELSEWHERE : UNRATED_NONE;
}

void eligibility_update(room_t *room, micros_t now)
{
    room_info_t *info = &room->info;
    unrated_reason_t reason =
        standard_check(&info->settings, room->maze_was_brought, &room->state->config.standard);
    bool is_over_limit = !info->tournament &&
                         !rate_limit_allows(*results_refilled_at(room), result_rate(room), 1, now);
    room->is_standard = reason == UNRATED_NONE;
    room->is_stored = !is_over_limit && !all_leave_no_trace(room);
    if (is_over_limit) {
        reason = UNRATED_RESULT_LIMIT;
    } else if (info->settings.mode != MODE_BATTLE) {
        reason = UNRATED_MODE;
    } else if (reason == UNRATED_NONE) {
        reason = info->settings.unrated ? UNRATED_BY_CHOICE : judge_players(room);
    }
    info->unrated_reason = reason;
    info->rated = reason == UNRATED_NONE && room_count_seats(room, SEAT_EMPTY) == 0;
}
