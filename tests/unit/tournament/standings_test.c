#include "protocol/json/documents.h"
#include "tournament/standings.h"
#include "tournament/tables.h"

#include <criterion/criterion.h>
#include <string.h>

static tournament_t *tournament;
static error_text_t error;

static void finish(void)
{
    tournament_destroy(tournament);
}

TestSuite(standings, .fini = finish);

static void begin(format_t format, int32_t entrants)
{
    tournament_plan_t plan = {format, .entrants = entrants, .names = {"a", "b", "c", "d", "e"}};
    tournament = tournament_create(&plan, &error);
    cr_assert(tournament);
}

enum { ABSENT = -1, FORFEITS = -2 };

static void play(char one, int32_t score, int32_t against, char other)
{
    for (int32_t number = 0; number < tournament->fixture_count; number++) {
        const fixture_t *fixture = &tournament->fixtures[number];
        int32_t side = fixture->sides[1] == one - 'a';
        if (fixture->state == FIXTURE_OPEN && fixture->sides[side] == one - 'a' &&
            fixture->sides[!side] == other - 'a') {
            ruling_t ruling = {number, .match = "abc123"};
            ruling.winner = score == against ? NOBODY : score > against ? side : !side;
            for (int32_t i = 0; i < 2; i++) {
                int32_t own = i == side ? score : against;
                ruling.scores[i] = own < 0 ? 9000 : own;
                ruling.conduct[i] = own == ABSENT ? CONDUCT_ABSENT : own == FORFEITS;
            }
            cr_assert(tournament_decide(tournament, &ruling, &error), "%s", error.text);
            return;
        }
    }
    cr_assert_fail("%c and %c have no open match", one, other);
}

static const char *order(void)
{
    static char letters[8];
    memset(letters, 0, sizeof letters);
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    for (int32_t i = 0; i < tournament->plan.entrants; i++) {
        letters[i] = (char)('a' + placings[i].entrant);
    }
    return letters;
}

Test(standings, head_to_head_comes_before_scores)
{
    begin(FORMAT_ROUND_ROBIN, 4);
    play('b', 20, 10, 'a');
    play('a', 900, 0, 'c');
    play('a', 900, 0, 'd');
    play('b', 20, 10, 'c');
    play('d', 20, 10, 'b');
    play('c', 20, 10, 'd');
    cr_expect_str_eq(order(), "bacd");
}

Test(standings, a_circle_of_wins_is_decided_by_conduct_and_then_scores)
{
    begin(FORMAT_ROUND_ROBIN, 3);
    play('a', FORFEITS, 0, 'b');
    play('c', 50, 0, 'b');
    play('a', 900, 0, 'c');
    cr_expect_str_eq(order(), "bca");
}

Test(standings, swiss_favours_who_met_the_stronger_field)
{
    begin(FORMAT_SWISS, 3);
    play('a', 900, 0, 'b');
    play('a', 0, 10, 'c');
    cr_expect_str_eq(order(), "cab");
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    cr_expect_eq(placings[1].points, placings[2].points); /* a win, and a bye */
    cr_expect_eq(placings[1].opponents_points, 6);
    cr_expect_eq(placings[2].opponents_points, 2 + 2); /* a, and the bye as b's own points */
}

static int32_t opponents_points(char name)
{
    placing_t placings[ENTRANTS_MAX];
    tournament_standings(tournament, placings);
    return placings[strchr(order(), name) - order()].opponents_points;
}

Test(standings, a_bye_counts_as_an_opponent_with_ones_own_points_up_to_all_draws)
{
    begin(FORMAT_SWISS, 3);
    play('a', 900, 0, 'b');
    play('a', 0, 10, 'c');
    cr_expect_eq(opponents_points('c'), 2 + 2); /* c has 4 points, and two draws are 2 */
}

Test(standings, a_no_show_counts_as_ones_own_points_up_to_the_opponents)
{
    begin(FORMAT_SWISS, 4);
    play('a', 0, ABSENT, 'c');
    play('b', 20, 10, 'd');
    play('a', 20, 10, 'b');
    play('d', 10, 10, 'c');
    cr_expect_eq(opponents_points('a'), 1 + 2); /* a has 4 points, but c only 1 */
    cr_expect_eq(opponents_points('c'), 1 + 1); /* and c gains nothing by missing the leader */
}

Test(standings, rounds_after_a_withdrawal_count_as_draws_for_earlier_opponents)
{
    begin(FORMAT_SWISS, 4);
    tournament_set_withdrawn(tournament, 'c' - 'a', true);
    play('a', 10, 20, 'c');
    play('b', 20, 10, 'd');
    play('b', 20, 10, 'a'); /* and d has the bye */
    cr_expect(tournament_is_over(tournament));
    cr_expect_eq(opponents_points('a'), (2 + 1) + 4);
    cr_expect_eq(opponents_points('c'), 0 + 2); /* a, and the skipped round as c's own points */
}

Test(standings, nobody_wins_by_byes_and_no_shows_alone)
{
    begin(FORMAT_SWISS, 3);
    play('a', ABSENT, ABSENT, 'b');
    play('a', ABSENT, 0, 'c');
    cr_expect(tournament_is_over(tournament));
    cr_expect_eq(tournament_winner(tournament), NOBODY);
    finish();
    begin(FORMAT_KNOCKOUT, 3);
    play('b', ABSENT, ABSENT, 'c');
    cr_expect(tournament_is_over(tournament));
    cr_expect_eq(tournament_winner(tournament), NOBODY);
    finish();
    begin(FORMAT_ROUND_ROBIN, 2);
    play('a', FORFEITS, FORFEITS, 'b');
    cr_expect(tournament_is_over(tournament));
    cr_expect_eq(tournament_winner(tournament), NOBODY);
}

Test(standings, a_played_win_beats_a_bye)
{
    tournament = tournament_create(&(tournament_plan_t){FORMAT_SWISS, 1, .entrants = 3}, &error);
    play('a', 10, 20, 'b');
    cr_expect_str_eq(order(), "bca");
    cr_expect_eq(tournament_winner(tournament), 1);
}

Test(standings, a_drawn_knockout_is_played_again_and_then_goes_to_the_better_seed)
{
    begin(FORMAT_KNOCKOUT, 4);
    play('b', 5, 5, 'c');
    play('b', 5, 6, 'c');
    for (int32_t game = 0; game < KNOCKOUT_GAMES_MAX; game++) {
        play('d', 5, 5, 'a');
    }
    cr_expect_eq(tournament_winner(tournament), NOBODY);
    play('a', 1, 2, 'c');
    cr_expect_eq(tournament_winner(tournament), 2);
    cr_expect_str_eq(order(), "cadb");
}

Test(standings, two_no_shows_give_the_next_opponent_a_bye)
{
    begin(FORMAT_KNOCKOUT, 4);
    play('a', ABSENT, ABSENT, 'd');
    play('b', 0, 10, 'c');
    cr_expect_eq(tournament_winner(tournament), 2);
}

Test(standings, a_final_that_both_lose_has_no_winner)
{
    begin(FORMAT_KNOCKOUT, 2);
    play('a', ABSENT, FORFEITS, 'b');
    cr_expect(tournament_is_over(tournament));
    cr_expect_eq(tournament_winner(tournament), NOBODY);
}

Test(standings, wrong_rulings_and_plans_are_refused)
{
    begin(FORMAT_KNOCKOUT, 4);
    ruling_t good = {0, .winner = 1};
    cr_expect(tournament_decide(tournament, &good, &error));
    cr_expect(tournament_decide(tournament, &good, &error));
    const ruling_t wrong[] = {
        {0, .winner = 0}, {-1, .winner = 0},      {9, .winner = 0},       {6, .winner = 0},
        {3, .winner = 2}, {3, .conduct = {0, 3}}, {3, .scores = {-1, 0}}, {3, .match = "../x"},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        cr_expect_not(tournament_decide(tournament, &wrong[i], &error), "%zu", i);
    }
    cr_expect_eq(tournament->decided, 1);
    cr_expect_null(tournament_create(&(tournament_plan_t){.entrants = 1}, &error));
    cr_expect_null(tournament_create(&(tournament_plan_t){.entrants = 257}, &error));
    cr_expect_null(tournament_create(&(tournament_plan_t){FORMAT_SWISS, 4, .entrants = 6}, &error));
    cr_expect(strstr(error.text, "at most 3 rounds"));
}

Test(standings, names_stay_text_in_a_spreadsheet)
{
    tournament_plan_t plan = {.entrants = 3, .names = {"=1+1", "x;@A1,\"y\"", "＋1"}};
    tournament = tournament_create(&plan, &error);
    play('b', 30, 20, 'c');
    bytes_t out = {0};
    tournament_add_matches_csv(&out, tournament);
    cr_expect(strstr(bytes_text(&out), "\n\"'=1+1\",\"\",\"\",1,1,bye,,,\n"
                                       "\"x;'@A1,\"\"y\"\"\",\"'＋1\",\"x;'@A1,\"\"y\"\"\","
                                       "1,1,won,30,20,abc123\n"));
    tournament_add_standings_csv(&out, tournament);
    cr_expect(strstr(bytes_text(&out), "\n\"'＋1\",3,0,0,0,1,1,0,0,0,0,0,20,30,3\n"));
    bytes_free(&out);
}
