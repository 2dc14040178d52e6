#include "server/core/room/absence.h"

#include "server/core/room/broadcast.h"

#define RESUME_DELAY MILLISECONDS(1500)
#define PING_PERIOD SECONDS(1)

/* Whether there is still a match to play without these seats. In real time, bots take them over. */
static bool can_go_on(const room_t *room, const bool gone[SEATS_MAX])
{
    int32_t contenders = 0;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        contenders += !gone[seat];
    }
    bool has_people = contenders > room_count_seats(room, SEAT_BOT);
    return has_people && (contenders > 1 || mode_has_lives(room->info.settings.mode));
}

/* Whether the match ended because players went in its opening seconds, and never came back. */
static bool was_abandoned(const room_t *room)
{
    const match_runner_t *runner = room->runner;
    bool went_early[SEATS_MAX] = {false};
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        went_early[seat] = runner->match->forfeited[seat] && runner->seen_at[seat] < OPENING_FRAMES;
    }
    return !runner->played_out && !room->info.solo.is_first_attempt && !can_go_on(room, went_early);
}

static bool is_away(const room_t *room, int32_t seat)
{
    return room->info.seats[seat].state == SEAT_AWAY;
}

/* Whether the match can neither go on nor finish without this player. */
static bool is_needed(const room_t *room, int32_t seat)
{
    const match_t *match = room->runner->match;
    if (room->runner->is_over) {
        return match_is_led_by(match, seat);
    }
    return !mode_is_real_time(match->settings.mode) && match->turn.actor_seats[0] == seat &&
           !phase_ends_turn(match->turn.phase);
}

/* True if a pause begins. */
static bool pause_for_the_needed(room_t *room)
{
    micros_t left = NEVER;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (is_away(room, seat) && is_needed(room, seat)) {
            left = min_i64(left, max_i64(0, room->seats[seat].away_left));
        }
    }
    if (left == NEVER || room->info.pause == PAUSE_ASKED) {
        return false;
    }
    bool begins = room->info.pause != PAUSE_ABSENCE;
    room->info.pause = PAUSE_ABSENCE;
    room->info.pause_left_ms = (int32_t)(left / MILLISECONDS(1));
    return begins;
}

/* Whether a player who would win or draw is away, or so silent that their link may be dead. */
static bool misses_a_leader(const room_t *room, micros_t now)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const room_member_t *member = room->seats[seat].member;
        bool is_missing =
            member ? now - member->peer->heard > SUSPECT_SILENCE : is_away(room, seat);
        if (is_missing && is_needed(room, seat)) {
            return true;
        }
    }
    return false;
}

/* A player who went in the opening seconds can still abandon the match by staying away. If they
 * could watch the other's turn from a second window, they would come back only when it went badly.
 */
static bool must_hide_play(const room_t *room)
{
    if (!room->info.rated || runner_frames_played(room) < OPENING_FRAMES) {
        return false;
    }
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (is_away(room, seat) && room->runner->seen_at[seat] < OPENING_FRAMES) {
            return true;
        }
    }
    return false;
}

void absence_settle(room_t *room, bool has_news, micros_t now)
{
    match_runner_t *runner = room->runner;
    if (runner->is_broken) {
        return; /* it is about to be called off, and has no result */
    }
    if (room->info.is_restored) {
        broadcast_info(room);
        return;
    }
    runner->is_over |= !can_go_on(room, runner->match->forfeited);
    broadcast_hold_watchers(room, must_hide_play(room));
    if (runner->is_over && !runner_is_with_worker(room) && !misses_a_leader(room, now)) {
        runner_finish(room, was_abandoned(room));
    } else if (pause_for_the_needed(room) || has_news) {
        broadcast_info(room);
    }
}

static void charge_time_away(room_t *room, const room_member_t *member, micros_t time)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        room->seats[member->seats[i]].away_left -= time;
    }
}

static void mark_seen(room_t *room, const room_member_t *member)
{
    for (int32_t i = 0; i < member->seat_count; i++) {
        room->runner->seen_at[member->seats[i]] = runner_frames_played(room);
    }
}

void absence_drop_player(room_t *room, const room_member_t *member, micros_t now)
{
    charge_time_away(room, member, runner_take_back_frames(room, member, now));
    if (now - member->peer->heard <= SUSPECT_SILENCE) {
        mark_seen(room, member);
    }
    SERVER_LOG(room->config, "room %s: %s dropped", room->info.name,
               room->info.seats[member->seats[0]].name);
}

static void forfeit(room_t *room, int32_t seat)
{
    room->runner->match->forfeited[seat] = true;
    SERVER_LOG(room->config, "room %s: %s forfeits", room->info.name, room->info.seats[seat].name);
}

void absence_forfeit_player(room_t *room, const room_member_t *member)
{
    mark_seen(room, member);
    for (int32_t i = 0; i < member->seat_count; i++) {
        forfeit(room, member->seats[i]);
    }
}

static bool was_awaited(const room_t *room, const room_member_t *member)
{
    bool needed = false;
    for (int32_t i = 0; i < member->seat_count; i++) {
        needed |= is_needed(room, member->seats[i]);
    }
    return needed && room->info.pause == PAUSE_ABSENCE && !room->runner->is_over &&
           !room->info.is_restored;
}

void absence_return_player(room_t *room, const room_member_t *member, micros_t now)
{
    micros_t left = room->seats[member->seats[0]].away_left;
    bool resumes = was_awaited(room, member);
    mark_seen(room, member);
    if (resumes && left <= 0) {
        /* Ticks end the time only of seats that are away. A player who always replaces a live
         * connection is never away at a tick, so check here too. */
        absence_forfeit_player(room, member);
    } else if (resumes) {
        /* The delay to get ready counts as time away, so that dropping often gains nothing. */
        micros_t delay = min_i64(RESUME_DELAY, left);
        charge_time_away(room, member, delay);
        runner_resume(room, delay, now);
    }
    absence_settle(room, !resumes || left <= 0, now);
}

void absence_tick(room_t *room, micros_t now)
{
    if (room->is_saving || room->info.is_restored) {
        return;
    }
    bool anyone_forfeits = false;
    for (int32_t number = 0; number < room->info.seat_count; number++) {
        seat_t *seat = &room->seats[number];
        if (seat->member && now - seat->member->peer->heard <= PING_PERIOD) {
            mark_seen(room, seat->member);
        }
        seat->away_left -= is_away(room, number) ? TICK_MICROS : 0;
        if (is_away(room, number) && seat->away_left <= 0) {
            room->info.seats[number].state = SEAT_LEFT;
            forfeit(room, number);
            anyone_forfeits = true;
        }
    }
    absence_settle(room, anyone_forfeits, now);
}
