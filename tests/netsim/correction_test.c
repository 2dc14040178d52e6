/* The host withdraws a player, or corrects a result. */
#include "tests/netsim/tournament_habits.h"

#include "base/text.h"

#include <string.h>

static const char *correct(rig_t *rig, int32_t fixture, const char *winner)
{
    tournament_order_t order = {.kind = ORDER_CORRECT, .id = 1, .fixture = fixture};
    text_copy(order.player, NAME_SIZE, winner);
    return give_order(host_of(rig), order, KEY);
}

static const char *loser_of(const tournament_fixture_t *fixture)
{
    cr_assert(fixture->state == FIXTURE_DECIDED && fixture->ruling.winner != NOBODY);
    return fixture->names[1 - fixture->ruling.winner];
}

/* Nobody says that they are ready, so each match waits for the no-show time before it begins. */
static rig_t *rig_with_four(format_t format)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(format, 4);
    order.terms.settings.rules = RULES_BATTLE;
    create(rig, order);
    for (int32_t i = 0; i < 4; i++) {
        session_options_t options = in_lobby(NAMES[i], i < 2 ? BOT_HARD : BOT_NONE);
        options.readies_by_hand = true;
        arrive(rig, options);
    }
    return rig;
}

static void crash(rig_t *rig)
{
    rig_crash_server(rig, 1000);
    for (int32_t i = 0; i < rig->client_count; i++) {
        client_restart(&rig->clients[i]);
    }
    rig_run_ms(rig, 200);
}

Test(correction, a_swiss_keeps_the_round_that_it_has_paired_also_after_a_restart)
{
    rig_t *rig = rig_with_four(FORMAT_SWISS);
    tournament_page_t before = *run_until_decided(rig, 2);
    cr_assert_eq(before.fixture_count, 4);
    cr_expect_str_empty(correct(rig, 0, loser_of(&before.fixtures[0])));
    crash(rig);

    const tournament_page_t *page = run_until_decided(rig, 4);
    cr_expect_eq(page->summary.state, TOURNAMENT_FINISHED);
    cr_expect(page->fixtures[0].ruling.is_corrected && !page->fixtures[1].ruling.is_corrected);
    cr_expect_eq(page->fixtures[0].ruling.winner, 1 - before.fixtures[0].ruling.winner);
    for (int32_t i = 2; i < 4; i++) {
        cr_expect_arr_eq(page->fixtures[i].sides, before.fixtures[i].sides, sizeof(int32_t[2]));
    }
    rig_destroy(rig);
}

Test(correction, a_knockout_calls_the_right_player_until_the_next_match_has_begun)
{
    rig_t *rig = rig_with_four(FORMAT_KNOCKOUT);
    tournament_page_t before = *run_until_decided(rig, 2);
    const char *wronged = loser_of(&before.fixtures[0]);
    rig_run_ms(rig, 8000);
    cr_assert_str_not_empty(table(rig)->fixtures[2].room);
    expect_words(correct(rig, 0, ""), "needs a winner");
    expect_words(correct(rig, 0, "Ed"), "was between");
    expect_words(correct(rig, before.fixtures[2].ruling.fixture, "Bo"), "no result to correct");
    expect_words(correct(rig, INT32_MAX, "Bo"), "no result to correct");
    cr_expect_str_empty(correct(rig, 0, wronged));
    cr_expect_str_eq(table(rig)->fixtures[2].names[0], wronged);

    for (int32_t seconds = 0; !table(rig)->fixtures[2].is_live; seconds++) {
        cr_assert_lt(seconds, 2 * GRACE_SECONDS);
    }
    expect_words(correct(rig, 0, "Ada"), "too late");
    cr_expect_eq(run_until_decided(rig, 3)->fixtures[2].ruling.conduct[0], CONDUCT_PLAYED);
    expect_words(correct(rig, 0, "Ada"), "too late");
    rig_destroy(rig);
}

Test(correction, a_finished_tournament_gets_another_winner_and_keeps_them)
{
    rig_t *rig = rig_with_host();
    create(rig, wish(FORMAT_ROUND_ROBIN, 2));
    arrive(rig, in_lobby("Ada", BOT_HARD));
    cr_expect_str_empty(run_until_decided(rig, 1)->summary.winner); /* Bo did not come */
    rig_run_ms(rig, 2000);
    tournament_order_t order = {.kind = ORDER_CORRECT, .id = 1, .player = "Bo"};
    expect_words(give_order(host_of(rig), order, ""), "only the server's host");
    cr_expect_str_empty(correct(rig, 0, ""));
    cr_expect_eq(table(rig)->rows[1].draws, 1);
    cr_expect_str_empty(correct(rig, 0, "bo"));
    cr_expect_str_eq(table(rig)->summary.winner, "Bo");
    crash(rig);
    cr_expect_str_eq(table(rig)->summary.winner, "Bo");
    cr_expect_eq(table(rig)->summary.corrections, 1);
    rig_destroy(rig);
}

Test(correction, a_player_whom_the_host_withdraws_forfeits_and_cannot_come_back)
{
    rig_t *rig = rig_with_host();
    tournament_order_t order = wish(FORMAT_DROP_IN, 2);
    order.terms.seconds = 600;
    create(rig, order);
    arrive(rig, in_lobby("Ada", BOT_NORMAL));
    client_t *bo = arrive(rig, in_lobby("Bo", BOT_NORMAL));
    run_until_playing(bo);
    order = (tournament_order_t){.kind = ORDER_WITHDRAW, .id = 1, .player = "Cy"};
    expect_words(give_order(host_of(rig), order, KEY), "no player called \"Cy\"");
    text_copy(order.player, NAME_SIZE, "Bo");
    expect_words(give_order(bo, order, ""), "only the server's host");
    cr_expect_str_empty(give_order(host_of(rig), order, KEY));
    expect_words(bo->scene.notice.text, "host has withdrawn you");
    expect_words(enter(bo, true), "withdrawn");

    rig_run_ms(rig, 20000);
    const tournament_page_t *page = table(rig);
    cr_expect_eq(page->summary.expected, 1);
    cr_expect(page->rows[1].withdrawn && page->rows[1].forfeits == 1);
    cr_expect_str_eq(page->rows[1].name, "Bo");
    rig_destroy(rig);
}
