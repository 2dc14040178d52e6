#include "base/hash.h"
#include "protocol/json/documents.h"
#include "tournament/standings.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMATS_WITH_ROUNDS = FORMAT_SWISS + 1 };

static const int32_t SIZES[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 15, 16, 17, 33, 63, 256};
static const bool NOBODY_BUSY[ENTRANTS_MAX];

static tournament_t *create_in_version(int32_t version, format_t format, int32_t entrants,
                                       int32_t rounds, int64_t seed)
{
    tournament_plan_t plan = {
        format, rounds, seed % 2 == 1, seed, .entrants = entrants, .version = version};
    for (int32_t i = 0; i < entrants; i++) {
        snprintf(plan.names[i], NAME_SIZE, "p%d", i);
    }
    error_text_t error;
    tournament_t *tournament = tournament_create(&plan, &error);
    cr_assert(tournament, "%s", error.text);
    return tournament;
}

static tournament_t *create(format_t format, int32_t entrants, int32_t rounds, int64_t seed)
{
    return create_in_version(TOURNAMENT_VERSION, format, entrants, rounds, seed);
}

/* A fixture's ruling is the same whenever it is played. */
static ruling_t chance_ruling(const tournament_t *tournament, int32_t fixture)
{
    rng_t rng = {.seed = (uint64_t)tournament_match_seed(tournament, fixture)};
    ruling_t ruling = {.fixture = fixture, .winner = rng_below(&rng, 3) - 1};
    for (int32_t side = 0; side < 2; side++) {
        ruling.conduct[side] = rng_below(&rng, 4) ? CONDUCT_PLAYED : 1 + rng_below(&rng, 2);
        ruling.scores[side] = 10 * rng_below(&rng, 5);
    }
    return ruling;
}

/* Plays some of what is ready, in an order of its own, until nothing is. */
static void play_out(tournament_t *tournament, uint64_t order)
{
    rng_t rng = {.seed = order};
    int32_t ready[ENTRANTS_MAX / 2];
    for (int32_t count; (count = tournament_ready(tournament, NOBODY_BUSY, ready)) > 0;) {
        for (int32_t left = 1 + rng_below(&rng, count); left > 0; left--) {
            int32_t pick = rng_below(&rng, count);
            ruling_t ruling = chance_ruling(tournament, ready[pick]);
            ready[pick] = ready[--count];
            error_text_t error;
            if (!tournament_decide(tournament, &ruling, &error)) {
                cr_assert_fail("%s", error.text);
            }
        }
    }
    cr_assert(tournament_is_over(tournament));
    cr_assert_eq(tournament_expected_matches(tournament), tournament->decided);
}

static void expect_no_repeats(const tournament_t *tournament)
{
    int32_t entrants = tournament->plan.entrants;
    static bool met[ENTRANTS_MAX + 1][ENTRANTS_MAX + 1];
    memset(met, 0, sizeof met);
    int32_t rounds_had[ENTRANTS_MAX + 1] = {0};
    int32_t faults = 0;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        int32_t one = fixture->sides[0];
        int32_t other = fixture->state == FIXTURE_BYE ? entrants : fixture->sides[1];
        faults += one == other || met[one][other] || ++rounds_had[one] != fixture->round ||
                  ++rounds_had[other] != fixture->round;
        met[one][other] = met[other][one] = true;
    }
    cr_assert_eq(faults, 0, "%d entrants, seed %d", entrants, (int)tournament->plan.seed);
    cr_assert_eq(tournament->decided, tournament->rounds * (entrants / 2));
}

static void expect_same(tournament_t *a, tournament_t *b)
{
    json_t *one = tournament_to_json(a, NULL);
    json_t *other = tournament_to_json(b, NULL);
    cr_assert(json_equal(one, other));
    json_decref(one);
    json_decref(other);
}

Test(pairing, in_a_round_robin_every_pair_meets_once)
{
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        tournament_t *tournament = create(FORMAT_ROUND_ROBIN, SIZES[i], 0, (int64_t)i);
        play_out(tournament, i);
        expect_no_repeats(tournament);
        cr_expect_eq(tournament->decided, SIZES[i] * (SIZES[i] - 1) / 2);
        tournament_destroy(tournament);
    }
}

Test(pairing, swiss_repeats_no_pair_and_no_bye_even_at_the_most_rounds)
{
    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        for (int64_t seed = 0; seed < (SIZES[i] < 20 ? 20 : 1); seed++) {
            for (int32_t version = 1; version <= TOURNAMENT_VERSION; version++) {
                tournament_t *tournament =
                    create_in_version(version, FORMAT_SWISS, SIZES[i], (SIZES[i] + 1) / 2, seed);
                play_out(tournament, 0);
                expect_no_repeats(tournament);
                tournament_destroy(tournament);
            }
        }
    }
}

Test(pairing, the_order_of_results_and_a_restart_change_nothing)
{
    for (int32_t run = 0; run < 66; run++) {
        format_t format = run % FORMATS_WITH_ROUNDS;
        int32_t entrants = 2 + run / FORMATS_WITH_ROUNDS;
        tournament_t *first = create(format, entrants, 0, run);
        tournament_t *second = create(format, entrants, 0, run);
        play_out(first, 1);
        ruling_t *stored = calloc((size_t)first->decided, sizeof *stored);
        size_t count = 0;
        for (int32_t number = first->fixture_count / 2; number >= 0; number--) {
            if (first->fixtures[number].state == FIXTURE_DECIDED) {
                stored[count++] = first->fixtures[number].ruling;
            }
        }
        error_text_t error;
        cr_assert(tournament_restore(second, stored, count, &error), "%s", error.text);
        play_out(second, 2);
        expect_same(first, second);
        free(stored);
        tournament_destroy(first);
        tournament_destroy(second);
    }
}

Test(pairing, in_a_knockout_nobody_plays_on_after_losing)
{
    for (int32_t entrants = 2; entrants <= ENTRANTS_MAX; entrants += 1 + entrants / 20) {
        tournament_t *tournament = create(FORMAT_KNOCKOUT, entrants, 0, entrants);
        play_out(tournament, 3);
        placing_t placings[ENTRANTS_MAX];
        tournament_standings(tournament, placings);
        int32_t winner = tournament_winner(tournament);
        for (int32_t i = 0; i < entrants; i++) {
            const placing_t *placing = &placings[i];
            cr_assert_leq(placing->losses, placing->entrant != winner);
            bool has_won_unplayed = placing->reached > tournament->rounds && !placing->played;
            cr_assert(placing->entrant == winner || placing->losses || has_won_unplayed ||
                      placing->draws >= KNOCKOUT_GAMES_MAX);
        }
        tournament_destroy(tournament);
    }
}

static void let_better_seeds_win(tournament_t *tournament)
{
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->state == FIXTURE_OPEN) {
            ruling_t ruling = {number, .winner = fixture->sides[1] < fixture->sides[0]};
            cr_assert(tournament_decide(tournament, &ruling, &(error_text_t){0}));
        }
    }
}

Test(pairing, the_best_seeds_get_the_byes_and_meet_last)
{
    tournament_t *tournament = create(FORMAT_KNOCKOUT, 13, 0, 0);
    let_better_seeds_win(tournament);
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    static const int32_t REACHED[] = {5, 4, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1};
    for (int32_t i = 0; i < 13; i++) {
        cr_expect_eq(placings[i].entrant, i);
        cr_expect_eq(placings[i].reached, REACHED[i]);
        cr_expect_eq(placings[i].byes, i < 3);
    }
    tournament_destroy(tournament);
}

Test(pairing, swiss_pairs_equal_points_and_upper_half_against_lower)
{
    tournament_t *tournament = create(FORMAT_SWISS, 16, 0, 0);
    for (int32_t table = 0; table < 8; table++) {
        cr_expect_eq(tournament->fixtures[table].sides[0], table);
        cr_expect_eq(tournament->fixtures[table].sides[1], table + 8);
    }
    let_better_seeds_win(tournament);
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    static const int32_t WINS[] = {4, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 1, 1, 1, 1, 0};
    for (int32_t i = 0; i < 16; i++) {
        cr_expect_eq(placings[i].wins, WINS[i]);
    }
    tournament_destroy(tournament);
}

Test(pairing, a_busy_entrant_is_in_no_ready_match)
{
    tournament_t *tournament = create(FORMAT_ROUND_ROBIN, 5, 0, 0);
    bool seen[ENTRANTS_MAX] = {[2] = true};
    int32_t ready[ENTRANTS_MAX / 2];
    cr_assert_eq(tournament_ready(tournament, seen, ready), 2);
    for (int32_t i = 0; i < 4; i++) {
        int32_t entrant = tournament->fixtures[ready[i / 2]].sides[i % 2];
        cr_expect_not(seen[entrant]);
        seen[entrant] = true;
    }
    tournament_destroy(tournament);
}

/* Stored rulings name only a fixture's number, so this must never change. */
Test(pairing, stays_as_in_version_1)
{
    uint64_t hash = 0;
    for (int32_t format = 0; format < FORMATS_WITH_ROUNDS; format++) {
        tournament_t *tournament = create_in_version(1, format, 21, 0, 7);
        play_out(tournament, 0);
        for (int32_t number = 0; number < tournament->fixture_count; number++) {
            const int32_t *sides = tournament->fixtures[number].sides;
            hash = hash_of(hash, sides[0], sides[1]);
        }
        tournament_destroy(tournament);
    }
    cr_expect_eq(hash, 0x6d95798fc22f334cU, "%#llx", (unsigned long long)hash);
}

/* Of the pairings, the final order and the winner of many small tournaments. */
static uint64_t hash_of_version(int32_t version)
{
    uint64_t hash = 0;
    for (int32_t run = 0; run < 300; run++) {
        int32_t entrants = 3 + run / FORMATS_WITH_ROUNDS % 14;
        tournament_t *tournament =
            create_in_version(version, run % FORMATS_WITH_ROUNDS, entrants, 0, run);
        if (version > 1) {
            tournament_set_withdrawn(tournament, run % entrants, run % 2);
        }
        play_out(tournament, 0);
        for (int32_t number = 0; number < tournament->fixture_count; number++) {
            const int32_t *sides = tournament->fixtures[number].sides;
            hash = hash_of(hash, sides[0], sides[1]);
        }
        placing_t placings[ENTRANTS_MAX];
        tournament_standings(tournament, placings);
        for (int32_t i = 0; i < entrants; i++) {
            hash = hash_of(hash, placings[i].entrant, placings[i].opponents_points);
        }
        hash = hash_add(hash, tournament_winner(tournament));
        tournament_destroy(tournament);
    }
    return hash;
}

/* Winners are not stored either. The first hash is that of the release which wrote version 1. */
Test(pairing, each_version_keeps_its_pairings_standings_and_winners)
{
    cr_expect_eq(hash_of_version(1), 0x641bf90225225412U, "%#llx",
                 (unsigned long long)hash_of_version(1));
    cr_expect_eq(hash_of_version(2), 0x32b853138263be86U, "%#llx",
                 (unsigned long long)hash_of_version(2));
}

Test(pairing, a_winner_has_played_in_every_format)
{
    int32_t winners = 0;
    for (int32_t run = 0; run < 600; run++) {
        tournament_t *tournament =
            create(run % FORMATS_WITH_ROUNDS, 2 + run / FORMATS_WITH_ROUNDS % 4, 0, run);
        play_out(tournament, 0);
        int32_t winner = tournament_winner(tournament);
        bool has_played = false;
        for (int32_t seat = 0; seat < 2 * tournament->fixture_count; seat++) {
            const fixture_t *fixture = &tournament->fixtures[seat / 2];
            has_played |= fixture->state == FIXTURE_DECIDED && fixture->sides[seat % 2] == winner &&
                          fixture->ruling.conduct[seat % 2] == CONDUCT_PLAYED &&
                          fixture->ruling.conduct[1 - seat % 2] != CONDUCT_ABSENT;
        }
        cr_assert(winner == NOBODY || has_played, "run %d", run);
        winners += winner != NOBODY;
        tournament_destroy(tournament);
    }
    cr_expect(winners > 300 && winners < 600);
}
