#include "server/core/tournament/correction.h"

#include "base/alloc.h"
#include "server/core/tournament/scheduler.h"

#include <stdlib.h>

static bool read_winner(const hosted_tournament_t *hosted, const char *name,
                        correction_t *correction, error_text_t *error)
{
    const tournament_t *tournament = hosted->tournament;
    int32_t number = correction->fixture;
    if (!tournament || number >= tournament->fixture_count ||
        tournament->fixtures[number].state != FIXTURE_DECIDED) {
        return FAIL(error, "fixture %d of tournament %d has no result to correct", number,
                    hosted->id);
    }
    if (!name[0]) {
        correction->winner = NOBODY;
        return tournament->plan.format != FORMAT_KNOCKOUT ||
               FAIL(error, "a knockout's match needs a winner");
    }
    const int32_t *sides = tournament->fixtures[number].sides;
    int32_t entrant = hosted_find_name(hosted, name);
    correction->winner = entrant == sides[1];
    return entrant == sides[correction->winner] ||
           FAIL(error, "fixture %d was between %s and %s, not \"%s\"", number,
                hosted_public_name(hosted, sides[0]), hosted_public_name(hosted, sides[1]), name);
}

static bool has_same_sides(const tournament_t *one, const tournament_t *other, int32_t number)
{
    const fixture_t *a = &one->fixtures[number];
    const fixture_t *b = &other->fixtures[number];
    return b->state != FIXTURE_UNPAIRED && a->sides[0] == b->sides[0] && a->sides[1] == b->sides[1];
}

static bool refuse_for(const hosted_tournament_t *hosted, int32_t number, error_text_t *error)
{
    const int32_t *sides = hosted->tournament->fixtures[number].sides;
    return FAIL(error, "it is too late: %s against %s followed from that result, and has begun",
                hosted_public_name(hosted, sides[0]), hosted_public_name(hosted, sides[1]));
}

static bool replay_rulings(const hosted_tournament_t *hosted, correction_t correction,
                           tournament_t *corrected, error_text_t *error)
{
    const tournament_t *before = hosted->tournament;
    for (int32_t number = 0; number < before->fixture_count; number++) {
        if (before->fixtures[number].state != FIXTURE_DECIDED) {
            continue;
        }
        if (!has_same_sides(before, corrected, number)) {
            return refuse_for(hosted, number, error);
        }
        ruling_t ruling = before->fixtures[number].ruling;
        if (number == correction.fixture) {
            ruling_correct(&ruling, correction.winner);
        }
        if (!tournament_decide(corrected, &ruling, error)) {
            return false;
        }
    }
    for (int32_t i = 0; i < hosted->active_count; i++) {
        const active_fixture_t *active = &hosted->active[i];
        bool has_begun = !active->room || active->room->info.state != ROOM_WAITING;
        if (has_begun && !has_same_sides(before, corrected, active->ruling.fixture)) {
            return refuse_for(hosted, active->ruling.fixture, error);
        }
    }
    return !tournament_is_over(before) || tournament_is_over(corrected) ||
           FAIL(error, "it is too late: the tournament is over, and would need another match");
}

static bool has_stored_pairings(const tournament_t *tournament)
{
    return tournament->plan.format == FORMAT_SWISS || tournament->plan.format == FORMAT_DROP_IN;
}

/* NULL if the correction comes too late. */
static tournament_t *work_out(const hosted_tournament_t *hosted, correction_t correction,
                              error_text_t *error)
{
    bytes_t pairings = {0};
    if (has_stored_pairings(hosted->tournament)) {
        tournament_write_pairings(hosted->tournament, &pairings);
    }
    tournament_t *corrected =
        tournament_create_paired(&hosted->tournament->plan, bytes_span(&pairings), error);
    bytes_free(&pairings);
    if (corrected && !replay_rulings(hosted, correction, corrected, error)) {
        tournament_destroy(corrected);
        return NULL;
    }
    return corrected;
}

/* Its place in the record, which is a new one unless the fixture was corrected before. */
static int32_t place_of(const hosted_record_t *record, int32_t fixture)
{
    int32_t place = 0;
    while (place < record->correction_count && record->corrections[place].fixture != fixture) {
        place++;
    }
    return place;
}

bool correction_make(hosted_tournaments_t *tournaments, hosted_tournament_t *hosted,
                     int32_t fixture, const char *winner, error_text_t *error)
{
    hosted_record_t *record = &hosted->record;
    int32_t place = place_of(record, fixture);
    if (place == HOSTED_CORRECTIONS_MAX) {
        return FAIL(error, "a tournament takes at most %d corrections", HOSTED_CORRECTIONS_MAX);
    }
    hosted_list_open(tournaments, hosted->id);
    correction_t correction = {.fixture = fixture};
    tournament_t *corrected = read_winner(hosted, winner, &correction, error)
                                  ? work_out(hosted, correction, error)
                                  : NULL;
    if (!corrected) {
        return false;
    }
    for (int32_t i = hosted->active_count - 1; i >= 0; i--) {
        if (!has_same_sides(hosted->tournament, corrected, hosted->active[i].ruling.fixture)) {
            scheduler_call_off(hosted, &hosted->active[i],
                               "the host has corrected a result, so this match is off",
                               hosted->net->now);
        }
    }
    tournament_destroy(hosted->tournament);
    hosted->tournament = corrected;
    if (has_stored_pairings(corrected)) {
        hosted_keep_pairings(hosted);
    }
    record->correction_count = max_i32(record->correction_count, place + 1);
    record->corrections =
        alloc_resize(record->corrections, (size_t)record->correction_count, sizeof correction);
    record->corrections[place] = correction;
    hosted->is_changed = true;
    hosted_count_progress(hosted);
    hosted_list_activate(tournaments, hosted);
    SERVER_LOG(hosted->config, "tournament %d: the host has corrected fixture %d: %s%s", hosted->id,
               fixture, winner, winner[0] ? " wins" : "a draw");
    return true;
}
