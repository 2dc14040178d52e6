#include "server/core/room/restart_wait.h"

#include "server/core/room/match_runner.h"

#define COUNTDOWN SECONDS(3)

/* In real time a bot stands in for whoever is missing, so the others need not wait for long. */
#define REAL_TIME_PATIENCE SECONDS(15)

static void show_time_left(room_t *room, micros_t now)
{
    const restart_wait_t *wait = &room->restart_wait;
    room->info.pause_left_ms =
        (int32_t)(max_i64(0, min_i64(wait->ends, wait->goes_on) - now) / MILLISECONDS(1));
}

void restart_wait_begin(room_t *room, micros_t now)
{
    room->restart_wait.ends = now + RESTART_WAIT;
    room->restart_wait.goes_on = NEVER;
    room->info.is_restored = true;
    room->info.pause = PAUSE_ABSENCE;
    show_time_left(room, now);
}

static bool is_missing(const room_t *room, int32_t seat)
{
    return room->restart_wait.expects[seat] && room->info.seats[seat].state == SEAT_AWAY;
}

static bool misses_anyone(const room_t *room)
{
    bool misses = false;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        misses |= is_missing(room, seat);
    }
    return misses;
}

static void go_on(room_t *room, micros_t now)
{
    room_info_t *info = &room->info;
    if (info->rated && misses_anyone(room)) {
        info->rated = false;
        info->unrated_reason = UNRATED_RESTART;
    }
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        if (is_missing(room, seat)) {
            room->seats[seat].away_left = room->restart_wait.ends - now;
        }
    }
    bool was_paused = room->restart_wait.was_paused;
    room->restart_wait = (restart_wait_t){0};
    info->is_restored = false;
    if (was_paused) {
        runner_pause(room, now);
    } else {
        runner_resume(room, COUNTDOWN, now);
    }
}

void restart_wait_tick(room_t *room, micros_t now)
{
    restart_wait_t *wait = &room->restart_wait;
    bool has_players = room_count_seats(room, SEAT_PRESENT) > 0;
    if (has_players && wait->goes_on == NEVER && mode_is_real_time(room->info.settings.mode)) {
        wait->goes_on = now + REAL_TIME_PATIENCE;
        room->info_stale = true;
    }
    show_time_left(room, now);
    if (has_players && (!misses_anyone(room) || now >= min_i64(wait->ends, wait->goes_on))) {
        go_on(room, now);
    } else if (now >= wait->ends) {
        room->events |= ROOM_EVENT_VOID;
    }
}
