#include "server/core/room/absence.h"

#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"

#define RESUME_DELAY MILLISECONDS(1500)
#define PING_PERIOD SECONDS(1)

static bool is_away(const room_t *room, int32_t seat)
{
    return room->info.seats[seat].state == SEAT_AWAY;
}

/* Whether the match can neither go on nor finish without this player. */
static bool is_needed(const room_t *room, int32_t seat)
{
    const match_t *match = room->game->match;
    if (room->game->is_over) {
        return match_is_led_by(match, seat);
    }
    return !mode_is_real_time(match->settings.mode) && match->turn.actor_seats[0] == seat &&
           !phase_ends_turn(match->turn.phase);
}

/* True if a pause begins. */
static bool pause_for_the_needed(room_t *room, micros_t now)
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
    game_pause(room, PAUSE_ABSENCE, now);
    room->info.pause_left_ms = (int32_t)(left / MILLISECONDS(1));
    return begins;
}

/* A link that has fallen silent may be dead, and a few seconds more will tell. */
static bool misses_a_leader(const room_t *room, micros_t now)
{
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        const peer_t *peer = room->seats[seat].peer;
        bool is_missing = peer ? now - peer->heard > SUSPECT_SILENCE : is_away(room, seat);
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
    if (!room->info.rated || game_frames_played(room) < OPENING_FRAMES) {
        return false;
    }
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        if (is_away(room, seat) && room->game->seen_at[seat] < OPENING_FRAMES) {
            return true;
        }
    }
    return false;
}

static void settle(room_t *room, bool has_news, micros_t now)
{
    game_t *game = room->game;
    game->is_over |= !game_can_go_on(room, game->match->forfeited);
    broadcast_hold_watchers(room, must_hide_play(room));
    if (game->is_over && !misses_a_leader(room, now)) {
        if (game_was_abandoned(room)) {
            SERVER_LOG(room->state, "room %s: match %s is abandoned, and is not stored",
                       room->info.name, room->info.match);
        }
        room_finish(room, now);
    } else if (pause_for_the_needed(room, now) || has_news) {
        broadcast_send_info(room);
    }
}

void absence_settle(room_t *room, micros_t now)
{
    settle(room, true, now);
}

static void charge(room_t *room, const peer_t *peer, micros_t time)
{
    for (int32_t i = 0; i < peer->seat_count; i++) {
        room->seats[peer->seats[i]].away_left -= time;
    }
}

static void mark_seen(room_t *room, const peer_t *peer)
{
    for (int32_t i = 0; i < peer->seat_count; i++) {
        room->game->seen_at[peer->seats[i]] = game_frames_played(room);
    }
}

void absence_begin(room_t *room, const peer_t *peer, micros_t now)
{
    charge(room, peer, game_lose_player(room, peer, now));
    if (now - peer->heard <= SUSPECT_SILENCE) {
        mark_seen(room, peer);
    }
    SERVER_LOG(room->state, "room %s: %s dropped", room->info.name,
               room->info.seats[peer->seats[0]].name);
}

static void forfeit(room_t *room, int32_t seat)
{
    room->game->match->forfeited[seat] = true;
    SERVER_LOG(room->state, "room %s: %s forfeits", room->info.name, room->info.seats[seat].name);
}

void absence_forfeit(room_t *room, const peer_t *peer)
{
    mark_seen(room, peer);
    for (int32_t i = 0; i < peer->seat_count; i++) {
        forfeit(room, peer->seats[i]);
    }
}

static bool was_awaited(const room_t *room, const peer_t *peer)
{
    bool needed = false;
    for (int32_t i = 0; i < peer->seat_count; i++) {
        needed |= is_needed(room, peer->seats[i]);
    }
    return needed && room->info.pause == PAUSE_ABSENCE && !room->game->is_over;
}

void absence_end(room_t *room, const peer_t *peer, micros_t now)
{
    micros_t left = room->seats[peer->seats[0]].away_left;
    bool resumes = was_awaited(room, peer);
    mark_seen(room, peer);
    if (resumes && left <= 0) {
        /* A connection that replaces a live one is never away at a tick, where time runs out. */
        absence_forfeit(room, peer);
    } else if (resumes) {
        /* The moment to get ready is a part of the pause, so dropping often gains nothing. */
        micros_t delay = min_i64(RESUME_DELAY, left);
        charge(room, peer, delay);
        game_resume(room, delay, now);
    }
    settle(room, !resumes || left <= 0, now);
}

void absence_tick(room_t *room, micros_t now)
{
    bool anyone_forfeits = false;
    for (int32_t number = 0; number < room->info.seat_count; number++) {
        seat_t *seat = &room->seats[number];
        if (seat->peer && now - seat->peer->heard <= PING_PERIOD) {
            mark_seen(room, seat->peer);
        }
        seat->away_left -= is_away(room, number) ? TICK_MICROS : 0;
        if (is_away(room, number) && seat->away_left <= 0) {
            room->info.seats[number].state = SEAT_LEFT;
            forfeit(room, number);
            anyone_forfeits = true;
        }
    }
    settle(room, anyone_forfeits, now);
}
