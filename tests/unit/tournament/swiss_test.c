/* Swiss rounds against a search that tries every pairing, in the order that the manual gives. */
#include "base/hash.h"
#include "tournament/matching.h"
#include "tournament/standings.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { PLAYERS_MAX = 16, BYE = PLAYERS_MAX, RUNS_PER_SIZE = 150 };

/* The test keeps its own account. All is by entrant, and the bye is one more. */
typedef struct {
    bool is_out[PLAYERS_MAX];
    bool met[PLAYERS_MAX + 1][PLAYERS_MAX + 1];
    int32_t points[PLAYERS_MAX];
    int32_t partners[PLAYERS_MAX];
} account_t;

typedef struct {
    int32_t rounds, moved_byes, early_ends, returns;
} seen_t;

static int32_t copy_without(const int32_t *players, int32_t count, int32_t one, int32_t other,
                            int32_t *rest)
{
    int32_t left = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i != one && i != other) {
            rest[left++] = players[i];
        }
    }
    return left;
}

/* The players are in the order of pairing. The first tries the nearest in points, from the middle
 * of those who are level with them outwards, and the upper one of two that are equally near. */
/* NOLINTNEXTLINE(misc-no-recursion): at most eight deep */
static bool search_pairs(account_t *account, const int32_t *players, int32_t count)
{
    if (count == 0) {
        return true;
    }
    int32_t first = players[0];
    int32_t level = 0;
    for (int32_t i = 0; i < count; i++) {
        level += account->points[players[i]] == account->points[first];
    }
    for (int32_t points = account->points[first]; points >= 0; points--) {
        for (int32_t step = 0; step < 2 * count; step++) {
            int32_t i = level / 2 + (step % 2 ? -(step + 1) / 2 : step / 2);
            int32_t rest[PLAYERS_MAX];
            if (i > 0 && i < count && account->points[players[i]] == points &&
                !account->met[first][players[i]] &&
                search_pairs(account, rest, copy_without(players, count, 0, i, rest))) {
                account->partners[first] = players[i];
                account->partners[players[i]] = first;
                return true;
            }
        }
    }
    return false;
}

static bool search_round(account_t *account, const int32_t *players, int32_t count, seen_t *seen)
{
    if (count < 2 || count % 2 == 0) {
        return count >= 2 && search_pairs(account, players, count);
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        int32_t rest[PLAYERS_MAX];
        if (account->met[players[i]][BYE]) {
            continue;
        }
        if (search_pairs(account, rest, copy_without(players, count, i, i, rest))) {
            account->partners[players[i]] = BYE;
            return true;
        }
        seen->moved_byes++;
    }
    return false;
}

/* The order before that round was paired, from a copy that does not have it. */
static int32_t list_players(const tournament_t *tournament, int32_t round, const account_t *account,
                            int32_t players[PLAYERS_MAX])
{
    fixture_t earlier[PLAYERS_MAX * PLAYERS_MAX] = {0};
    tournament_t before = *tournament;
    before.fixtures = earlier;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        if (tournament->fixtures[number].round < round) {
            earlier[number] = tournament->fixtures[number];
        }
    }
    placing_t placings[ENTRANTS_MAX];
    tournament_pairing_order(&before, placings);
    int32_t count = 0;
    bool is_by_points = true;
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        int32_t entrant = placings[i].entrant;
        is_by_points &=
            i == 0 || account->points[entrant] <= account->points[placings[i - 1].entrant];
        if (!account->is_out[entrant]) {
            players[count++] = entrant;
        }
    }
    cr_assert(is_by_points);
    return count;
}

/* False if there is no such round. */
static bool check_round(const tournament_t *tournament, int32_t round, account_t *account,
                        seen_t *seen)
{
    int32_t players[PLAYERS_MAX];
    int32_t count = list_players(tournament, round, account, players);
    bool is_possible = search_round(account, players, count, seen);
    int32_t paired = 0;
    int32_t faults = is_possible == tournament_is_over(tournament);
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->round == round) {
            int32_t one = fixture->sides[0];
            int32_t other = fixture->state == FIXTURE_BYE ? BYE : fixture->sides[1];
            faults += account->is_out[one] || account->partners[one] != other;
            paired += other == BYE ? 1 : 2;
            account->points[one] += other == BYE ? WIN_POINTS : 0;
            account->met[one][other] = account->met[other][one] = true;
        }
    }
    cr_assert(faults == 0 && paired == (is_possible ? count : 0), "%d players, seed %d, round %d",
              tournament->plan.entrants, (int)tournament->plan.seed, round);
    seen->rounds += is_possible;
    seen->early_ends += !is_possible;
    return is_possible;
}

static void play_round(tournament_t *tournament, int32_t round, account_t *account, rng_t *rng)
{
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        if (fixture->round != round || fixture->state != FIXTURE_OPEN) {
            continue;
        }
        ruling_t ruling = {number, .winner = rng_below(rng, 3) - 1};
        for (int32_t side = 0; side < 2; side++) {
            ruling.scores[side] = rng_below(rng, 100);
            ruling.conduct[side] =
                account->is_out[fixture->sides[side]] ? CONDUCT_ABSENT : rng_below(rng, 12) == 0;
        }
        if (!tournament_decide(tournament, &ruling, &(error_text_t){0})) {
            cr_assert_fail("fixture %d", number);
        }
        for (int32_t side = 0; side < 2; side++) {
            int32_t winner = fixture->ruling.winner;
            bool drew = winner == NOBODY && ruling.conduct[side] == CONDUCT_PLAYED;
            account->points[fixture->sides[side]] += WIN_POINTS * (winner == side) + drew;
        }
    }
}

/* As a restart does it: from the plan as it is at the end, and the rulings. */
static void expect_same_when_restored(const tournament_t *tournament)
{
    ruling_t rulings[PLAYERS_MAX * PLAYERS_MAX];
    size_t count = 0;
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        if (tournament->fixtures[number].state == FIXTURE_DECIDED) {
            rulings[count++] = tournament->fixtures[number].ruling;
        }
    }
    error_text_t error;
    tournament_t *copy = tournament_create(&tournament->plan, &error);
    bool is_same = tournament_restore(copy, rulings, count, &error) && tournament_is_over(copy) &&
                   tournament_winner(copy) == tournament_winner(tournament);
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        is_same &= memcmp(copy->fixtures[number].sides, tournament->fixtures[number].sides,
                          sizeof copy->fixtures->sides) == 0;
    }
    cr_assert(is_same, "%d players, seed %d", copy->plan.entrants, (int)copy->plan.seed);
    tournament_destroy(copy);
}

static void run(int32_t entrants, int32_t seed, seen_t *seen)
{
    rng_t rng = {.seed = hash_of(1, entrants, seed)};
    tournament_plan_t plan = {FORMAT_SWISS, (entrants + 1) / 2, true, seed, .entrants = entrants};
    tournament_t *tournament = tournament_create(&plan, &(error_text_t){0});
    account_t account = {0};
    int32_t percent_leaving = seed % 4 * 8;
    for (int32_t round = 1;
         round <= plan.swiss_rounds && check_round(tournament, round, &account, seen); round++) {
        for (int32_t entrant = 0; entrant < entrants; entrant++) {
            if (rng_below(&rng, 100) < (account.is_out[entrant] ? 10 : percent_leaving)) {
                seen->returns += account.is_out[entrant];
                account.is_out[entrant] = !account.is_out[entrant];
                tournament_set_withdrawn(tournament, entrant, account.is_out[entrant]);
            }
        }
        play_round(tournament, round, &account, &rng);
    }
    cr_assert(tournament_is_over(tournament) &&
              tournament_expected_matches(tournament) == tournament->decided);
    expect_same_when_restored(tournament);
    tournament_destroy(tournament);
}

Test(swiss, every_round_is_the_one_that_a_full_search_finds)
{
    seen_t seen = {0};
    for (int32_t entrants = 3; entrants <= PLAYERS_MAX; entrants++) {
        for (int32_t seed = 0; seed < RUNS_PER_SIZE; seed++) {
            run(entrants, seed, &seen);
        }
    }
    cr_expect(seen.rounds > 5000 && seen.moved_byes > 0 && seen.early_ends > 0 && seen.returns > 0,
              "%d %d %d %d", seen.rounds, seen.moved_byes, seen.early_ends, seen.returns);
}

/* Few pairs are left to choose from here, which is rare in a tournament. */
Test(swiss, a_matching_is_found_whenever_there_is_one)
{
    static const int32_t PLAYERS[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static matching_t matching;
    int32_t found = 0;
    for (int32_t seed = 0; seed < 3000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        account_t account = {0};
        matching.count = 4 + 2 * (seed % 7);
        for (int32_t one = 0; one < matching.count; one++) {
            matching.partners[one] = NOBODY;
            for (int32_t other = 0; other < one; other++) {
                account.met[one][other] = account.met[other][one] = matching.met[one][other] =
                    matching.met[other][one] = rng_below(&rng, matching.count) >= 3;
            }
        }
        bool exists = search_pairs(&account, PLAYERS, matching.count);
        bool is_right = matching_complete(&matching) == exists;
        for (int32_t one = 0; one < matching.count && exists && is_right; one++) {
            int32_t other = matching.partners[one];
            is_right = other != one && matching.partners[other] == one && !account.met[one][other];
        }
        cr_assert(is_right, "seed %d", seed);
        found += exists;
    }
    cr_expect(found > 500 && found < 2500, "%d", found);
}
