#include "client/app/tournament_text.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static tournament_model_t model;

/* As a server pages a first round of so many players. */
static tournament_page_t answer(const tournament_query_t *query, int32_t players)
{
    tournament_page_t page = {
        .query = *query, .summary = {.entrants = players, .expected = players - 1, .round = 1}};
    for (int32_t i = query->first_row; i < players && page.row_count < TOURNAMENT_ROWS_MAX; i++) {
        snprintf(page.rows[page.row_count++].name, NAME_SIZE, "Player %d", i);
    }
    for (int32_t i = query->first_fixture; i < players / 2 && !page.next_fixture; i++) {
        if (page.fixture_count == TOURNAMENT_ROWS_MAX) {
            page.next_fixture = i;
        } else {
            page.fixtures[page.fixture_count++].ruling.fixture = i;
        }
    }
    return page;
}

Test(tournament, the_largest_is_gathered_from_its_pages_and_then_left_alone_for_a_while)
{
    tournament_model_open(&model, 1);
    int32_t asked = 0;
    for (const tournament_query_t *query; (query = tournament_model_query(&model, 0)) && asked < 99;
         asked++) {
        tournament_page_t page = answer(query, ENTRANTS_MAX);
        tournament_model_take(&model, &page, 0);
        tournament_model_take(&model, &page, 0); /* a repeat must not count twice */
    }
    cr_expect_eq(asked, 1 + ENTRANTS_MAX / TOURNAMENT_ROWS_MAX);
    cr_assert(model.row_count == ENTRANTS_MAX && model.fixture_count == ENTRANTS_MAX / 2);
    for (int32_t i = 0; i < model.fixture_count; i++) {
        cr_expect_eq(model.fixtures[i].ruling.fixture, i);
    }
    cr_expect_eq(tournament_model_row(&model, "PLAYER 255"), &model.rows[255]);
    cr_expect_null(tournament_model_row(&model, "Player 256"));
    cr_expect_eq(tournament_model_query(&model, 10)->round, 1);
}

Test(tournament, a_small_one_is_one_page_of_all_its_rounds)
{
    tournament_model_open(&model, 1);
    tournament_page_t page = answer(&model.query, 8);
    page.summary.rounds = 3;
    tournament_model_take(&model, &page, 0);
    cr_expect(model.is_whole && model.row_count == 8 &&
              tournament_model_query(&model, 0)->round == 0);
    tournament_model_step_round(&model, -1);
    cr_expect_eq(model.query.round, 3);
}

static tournament_row_t *const ada = &model.rows[0];

static void begin(format_t format)
{
    model.summary = (tournament_summary_t){.state = TOURNAMENT_RUNNING,
                                           .terms.format = format,
                                           .entrants = 3,
                                           .round = 1,
                                           .rounds = 2};
    model.row_count = 2;
    model.rows[0] = (tournament_row_t){"Ada", .rank = 2, .seed = 2, .reached = 1};
    model.rows[1] = (tournament_row_t){"Bo", .rank = 1, .seed = 1, .reached = 1};
}

static tournament_fixture_t *add(fixture_state_t state, int32_t round)
{
    tournament_fixture_t *fixture = &model.fixtures[model.fixture_count++];
    *fixture = (tournament_fixture_t){
        .ruling.winner = NOBODY, .state = state, .round = round, .game = 1, .names = {"Ada"}};
    snprintf(fixture->names[1], NAME_SIZE, "%s", state == FIXTURE_BYE ? "" : "Bo");
    return fixture;
}

static void expect_told(const char *words)
{
    phrase_t told = describe_prospect(&model, ada);
    cr_expect(strstr(told.text, words), "\"%s\" lacks \"%s\"", told.text, words);
}

Test(tournament, a_bye_is_told_until_the_next_match_is_called)
{
    begin(FORMAT_ROUND_ROBIN);
    add(FIXTURE_BYE, 1);
    tournament_fixture_t *next = add(FIXTURE_OPEN, 2);
    expect_told("a bye in round 1, so you sit it out. Next you play Bo");
    next->room[0] = 'C';
    cr_expect_str_eq(describe_prospect(&model, ada).text, "Your match against Bo is ready.");
    next->state = FIXTURE_DECIDED;
    ada->wins = 2;
    expect_told("played all your matches");
}

Test(tournament, a_knockout_ends_with_a_loss_or_the_last_draw)
{
    begin(FORMAT_KNOCKOUT);
    add(FIXTURE_DECIDED, 1);
    tournament_fixture_t *again = add(FIXTURE_OPEN, 1);
    again->game = KNOCKOUT_GAMES_MAX;
    expect_told("After the draw you again play Bo");
    again->state = FIXTURE_DECIDED;
    expect_told("knocked out in round 1");
    again->ruling.winner = 0;
    ada->wins = 1;
    expect_told("You are through");
    ada->losses = 1;
    expect_told("knocked out");
}

Test(tournament, the_end_names_the_winner_and_the_readers_place)
{
    begin(FORMAT_SWISS);
    model.summary.state = TOURNAMENT_FINISHED;
    expect_told("Nobody has won");
    memcpy(model.summary.winner, "Bo", 3);
    expect_told("Bo has won the tournament. You are number 2 of 3.");
    memcpy(model.summary.winner, "Ada", 4);
    expect_told("You have won");
}

Test(tournament, a_drop_in_shows_its_latest_matches_and_is_never_done_with_a_player)
{
    tournament_model_open(&model, 1);
    tournament_page_t page = {.query = model.query, .next_fixture = TOURNAMENT_ROWS_MAX};
    page.summary = (tournament_summary_t){.state = TOURNAMENT_RUNNING,
                                          .terms.format = FORMAT_DROP_IN,
                                          .rounds = 1,
                                          .round = 1,
                                          .decided = 1000,
                                          .expected = 1002,
                                          .seconds_left = 60,
                                          .entrants = 2};
    tournament_model_take(&model, &page, 0);
    cr_expect_eq(model.query.first_fixture, 1000 - TOURNAMENT_MODEL_RESULTS_MAX);
    tournament_model_look_far_back(&model, true);
    cr_expect_eq(model.query.first_fixture, 1000 - 256);
    tournament_model_look_far_back(&model, false);
    cr_expect_eq(model.query.first_fixture, 1000 - TOURNAMENT_MODEL_RESULTS_MAX);

    model.rows[0] = (tournament_row_t){"Ada", .rank = 1, .wins = 9, .streak = 2};
    cr_expect_not(tournament_model_is_done_with(&model, ada));
    expect_told("counts double");
    ada->presence = PRESENCE_PAUSED;
    expect_told("on a break");
}
