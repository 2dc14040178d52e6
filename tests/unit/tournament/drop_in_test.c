#include "tournament/drop_in.h"

#include <criterion/criterion.h>
#include <string.h>

static tournament_t *tournament;
static error_text_t error;

static void begin(void)
{
    tournament = tournament_create(&(tournament_plan_t){.format = FORMAT_DROP_IN}, &error);
    for (int32_t i = 0; i < 8; i++) {
        drop_in_add_entrant(tournament);
    }
}

static void finish(void)
{
    tournament_destroy(tournament);
}

TestSuite(drop_in, .init = begin, .fini = finish);

/* Entrants are letters. Gives the new pairs, each in the alphabet's order. */
static const char *pair(const char *letters, int32_t waited_ms, bool more_may_come)
{
    static char pairs[16];
    free_player_t players[8];
    int32_t count = (int32_t)strlen(letters);
    for (int32_t i = 0; i < count; i++) {
        players[i] = (free_player_t){letters[i] - 'a', waited_ms - i};
    }
    int32_t first = tournament->fixture_count;
    drop_in_pair_free(tournament, players, count, more_may_come);
    char *end = pairs;
    for (int32_t number = first; number < tournament->fixture_count; number++) {
        const int32_t *sides = tournament->fixtures[number].sides;
        *end++ = (char)('a' + sides[sides[0] > sides[1]]);
        *end++ = (char)('a' + sides[sides[0] < sides[1]]);
    }
    *end = 0;
    return pairs;
}

/* The first letter wins, draws ('=') or comes alone ('?'). */
static void play(const char *letters, char outcome)
{
    cr_assert_str_not_empty(pair(letters, 0, false));
    ruling_t ruling = {.fixture = tournament->fixture_count - 1};
    int32_t side = tournament->fixtures[ruling.fixture].sides[1] == letters[0] - 'a';
    ruling.winner = outcome == '=' ? NOBODY : side;
    ruling.conduct[!side] = outcome == '?' ? CONDUCT_ABSENT : CONDUCT_PLAYED;
    cr_assert(tournament_decide(tournament, &ruling, &error), "%s", error.text);
}

static placing_t leader(const tournament_t *of)
{
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(of, placings);
    return placings[0];
}

Test(drop_in, points_double_after_two_wins_until_a_match_is_not_won)
{
    static const int32_t TOTALS[] = {2, 4, 8, 8, 12, 14, 16};
    for (int32_t i = 0; i < 7; i++) {
        play("ab", "+++?+=+"[i]);
        cr_expect_eq(leader(tournament).points, TOTALS[i], "after match %d", i);
    }
    cr_expect(leader(tournament).streak == 1 && leader(tournament).best_streak == 4);
}

Test(drop_in, players_near_in_points_meet_and_others_only_after_a_wait)
{
    for (int32_t i = 0; i < 4; i++) {
        play("ag", '+');
        play("bh", '+');
    }
    cr_expect_str_empty(pair("ac", 1000, true));
    cr_expect_str_eq(pair("acbd", 10, true), "abcd");
    finish();
    begin();
    for (int32_t i = 0; i < 20; i++) {
        play("ag", '+');
    }
    cr_expect_str_eq(pair("ac", DROP_IN_PATIENCE_MS, true), "ac");
}

Test(drop_in, a_rematch_is_the_last_choice)
{
    play("ab", '=');
    play("cd", '=');
    play("ef", '=');
    play("gh", '=');
    cr_expect_str_empty(pair("gh", DROP_IN_PATIENCE_MS - 1, true));
    cr_expect_str_eq(pair("gh", DROP_IN_PATIENCE_MS, true), "gh");
    /* Taken in turn, a meets c and b meets d, which would leave e with f. */
    cr_expect_str_eq(pair("abcdef", 10, true), "aebdcf");
}

Test(drop_in, the_longest_wait_is_served_first_and_the_first_seat_alternates)
{
    play("ab", '=');
    play("ab", '=');
    cr_expect_eq(tournament->fixtures[0].sides[0], tournament->fixtures[1].sides[1]);
    cr_expect_str_eq(pair("edc", 10, true), "de");
}

Test(drop_in, it_is_rebuilt_from_its_pairings_which_must_fit)
{
    play("ab", '+');
    play("ca", '+');
    play("cb", '+');
    cr_expect_not(tournament_is_over(tournament));
    drop_in_close(tournament);
    bytes_t pairings = {0};
    tournament_write_pairings(tournament, &pairings);
    tournament_t *copy = tournament_create_paired(&tournament->plan, bytes_span(&pairings), &error);
    for (int32_t number = 2; number >= 0; number--) {
        cr_assert(tournament_decide(copy, &tournament->fixtures[number].ruling, &error));
    }
    cr_expect(tournament_winner(copy) == 2 && leader(copy).streak == 2);
    tournament_destroy(copy);

    pairings_add(&pairings, 1, 0, 8);
    cr_expect_null(tournament_create_paired(&tournament->plan, bytes_span(&pairings), &error));
    bytes_free(&pairings);
}
