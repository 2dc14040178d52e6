#include "server/core/tournament/drop_in_pool.h"

#include "server/core/room/match_runner.h"
#include "tournament/drop_in.h"

#include <string.h>

static bool is_pairing(const hosted_tournament_t *hosted)
{
    return hosted_is_drop_in(hosted) && hosted_state(hosted) == TOURNAMENT_RUNNING &&
           !hosted->record.is_closed;
}

int32_t drop_in_pool_seconds_left(const hosted_tournament_t *hosted, micros_t now)
{
    micros_t left = is_pairing(hosted) ? max_i64(0, hosted->closes - now) : 0;
    return (int32_t)((left + SECONDS(1) - 1) / SECONDS(1));
}

void drop_in_pool_close(hosted_tournament_t *hosted)
{
    hosted->record.is_closed = hosted->is_changed = true;
    drop_in_close(hosted->tournament);
    hosted_count_progress(hosted);
    SERVER_LOG(hosted->config, "tournament %d %s", hosted->id,
               hosted->progress.is_finished ? "is over" : "plays its last matches");
}

static void mark_paired(const tournament_t *tournament, bool paired[ENTRANTS_MAX])
{
    for (int32_t number = tournament->fixture_count - 1, left = tournament->open; left > 0;
         number--) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_OPEN) {
            paired[fixture->sides[0]] = paired[fixture->sides[1]] = true;
            left--;
        }
    }
}

void drop_in_pool_sweep(hosted_tournament_t *hosted, const bool busy[ENTRANTS_MAX], bool may_pair,
                        micros_t now)
{
    if (!is_pairing(hosted)) {
        return;
    }
    if (now >= hosted->closes || hosted->tournament->fixture_count == PAIRINGS_MAX) {
        drop_in_pool_close(hosted);
        return;
    }
    bool taken[ENTRANTS_MAX];
    memcpy(taken, busy, sizeof taken);
    mark_paired(hosted->tournament, taken);
    free_player_t players[ENTRANTS_MAX];
    int32_t count = 0;
    bool more_may_come = hosted->tournament->open > 0;
    for (int32_t i = 0; i < hosted->record.entrant_count; i++) {
        entrant_t *entrant = &hosted->record.entrants[i];
        if (taken[i] || !entrant->is_at_hand || entrant->is_paused || entrant_has_left(entrant)) {
            entrant->free_since = 0;
            continue;
        }
        entrant->free_since = entrant->free_since ? entrant->free_since : now;
        if (entrant->may_be_seated) {
            players[count++] =
                (free_player_t){i, (int32_t)((now - entrant->free_since) / MILLISECONDS(1))};
        } else {
            more_may_come = true;
        }
    }
    if (may_pair && drop_in_pair_free(hosted->tournament, players, count, more_may_come) > 0) {
        hosted_keep_pairings(hosted);
        hosted_count_progress(hosted);
    }
}

void drop_in_pool_set_paused(hosted_tournament_t *hosted, int32_t entrant, bool paused)
{
    hosted->is_changed |= hosted->record.entrants[entrant].is_paused != paused;
    hosted->record.entrants[entrant].is_paused = paused;
}

void drop_in_pool_pause_absentees(hosted_tournament_t *hosted, const active_fixture_t *active)
{
    const room_t *room = active->room;
    const int32_t *sides = hosted->tournament->fixtures[active->ruling.fixture].sides;
    for (int32_t side = 0; side < 2; side++) {
        const seat_t *seat = &room->seats[side];
        bool is_program = room->info.seats[side].is_program || seat->last.is_program;
        /* After the other's forfeit, this player may not have had a turn. */
        bool was_idle =
            room->runner && room->runner->played_out && !room->runner->has_steered[side];
        if (is_program || !(was_idle || room->last_result.standings[side].forfeited)) {
            continue;
        }
        drop_in_pool_set_paused(hosted, sides[side], true);
        if (seat->member) {
            peer_notify(seat->member->peer,
                        "you seem to be away, so you are on a break from the tournament");
        }
    }
}
