#include "server/core/room/eligibility.h"

#include "protocol/names.h"

static bool all_leave_no_trace(const room_t *room)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const room_member_t *member = room->seats[seat].member;
        if (member && !(member->leaves_no_trace && room->info.seats[seat].kind == PLAYER_GUEST)) {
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

/* A rating should take time to earn, which it would not if a name could play many rooms at once. */
static bool is_in_rated_match(const seat_info_t *seat, const list_t *rated_matches)
{
    uint64_t hash = name_hash(seat->name);
    LIST_EACH (node, rated_matches) {
        const uint64_t *names = LIST_ITEM(node, rated_names_t, node)->name_hashes;
        if (names[0] == hash || names[1] == hash) {
            return true;
        }
    }
    return false;
}

static unrated_reason_t judge_players(const room_t *room, const list_t *rated_matches)
{
    const seat_info_t *seats = room->info.seats;
    for (int32_t seat = 0; seat < 2; seat++) {
        unrated_reason_t reason = judge_seat(&seats[seat]);
        if (reason != UNRATED_NONE) {
            return reason;
        }
    }
    if (room_count_seats(room, SEAT_EMPTY) > 0) {
        return UNRATED_NONE;
    }
    if (room->seats[0].member == room->seats[1].member) {
        return UNRATED_ONE_CONNECTION;
    }
    if (seats[0].is_program != seats[1].is_program) {
        return UNRATED_PERSON_AND_PROGRAM;
    }
    bool is_busy =
        is_in_rated_match(&seats[0], rated_matches) || is_in_rated_match(&seats[1], rated_matches);
    return is_busy ? UNRATED_PLAYING_ELSEWHERE : UNRATED_NONE;
}

void eligibility_update(room_t *room, bool is_over_limit, const list_t *rated_matches)
{
    room_info_t *info = &room->info;
    unrated_reason_t reason =
        standard_check(&info->settings, room->maze_was_brought, &room->config->standard);
    /* A name has only one such attempt a day, and it must not be lost. */
    is_over_limit &= !info->solo.is_first_attempt;
    room->is_standard = reason == UNRATED_NONE;
    room->is_stored = !is_over_limit && !all_leave_no_trace(room);
    if (is_over_limit) {
        reason = UNRATED_RESULT_LIMIT;
    } else if (!MODES[info->settings.mode].rated) {
        reason = UNRATED_MODE;
    } else if (reason == UNRATED_NONE) {
        reason = info->settings.unrated ? UNRATED_BY_CHOICE : judge_players(room, rated_matches);
    }
    info->unrated_reason = reason;
    info->rated = reason == UNRATED_NONE && room_count_seats(room, SEAT_EMPTY) == 0;
}
