/* Who ranks where, and what can move a rating. */
#include "base/text.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>

static void open_without_waiting_for_the_disk(void)
{
    store_rig_prepare_and_open();
    store_rig_count("PRAGMA synchronous = OFF");
}

TestSuite(ladder, .init = open_without_waiting_for_the_disk, .fini = store_rig_remove);

static int32_t played;

static store_save_t battle(const char *first, int32_t score, const char *second)
{
    store_rig_claim(first, SECRET_A);
    store_rig_claim(second, SECRET_A);
    return store_rig_battle(++played, first, score, second, 5);
}

static const store_saved_t *beat(const char *winner, const char *loser)
{
    return store_rig_save(battle(winner, 9, loser));
}

static void settle(const char *first, const char *second)
{
    for (int32_t i = 0; i < 20; i++) {
        store_rig_save(battle(first, 5, second));
    }
    cr_assert_not(store_rig_line(first).provisional);
}

static void beat_throwaways(const char *farmer, int32_t names)
{
    for (int32_t i = 0; i < 25; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%s %d", farmer, i % names);
        beat(farmer, name);
    }
}

static int32_t rank_of(const char *name)
{
    scores_query_t query = {.kind = SCORES_LEADERBOARD};
    text_copy(query.name, sizeof query.name, name);
    return store_rig_ask(query)->summary.rank;
}

Test(ladder, wins_over_throwaway_names_settle_nothing_and_rank_below_the_settled)
{
    static const char *const farmers[] = {"Fay", "Fox", "Fin"};
    static const int32_t throwaways[] = {25, 5, 1};
    settle("Ann", "Bob");
    for (int32_t i = 0; i < 3; i++) {
        beat_throwaways(farmers[i], throwaways[i]);
        scores_player_t farmer = store_rig_line(farmers[i]);
        cr_expect(farmer.wins == 25 && farmer.rating > store_rig_line("Ann").rating);
        cr_expect(farmer.provisional && farmer.deviation > 200, "%d", farmer.deviation);
        cr_expect_gt(rank_of(farmers[i]), 2);
    }
}

Test(ladder, a_new_name_cannot_move_an_established_rating_but_gets_its_own)
{
    settle("Ann", "Bob");
    beat_throwaways("Ann", 25);
    cr_expect_eq(store_rig_line("Ann").rating, 1500);
    const store_saved_t *saved = beat("Cy", "Ann");
    cr_expect(saved->ratings_after[0] > 1600 && !saved->held[0]);
    cr_expect(saved->ratings_after[1] == 1500 && saved->held[1]);
    beat("Ann", "Cy");
    beat("Ann", "Cy");
    cr_expect_gt(beat("Ann", "Cy")->ratings_after[0], 1500, "three matches have established Cy");
}

Test(ladder, forfeits_move_a_rating_but_never_settle_it)
{
    for (int32_t i = 0; i < 60; i++) {
        store_save_t save = battle("Ann", i % 3 ? 9 : 1, "Bob");
        save.result.ending = ENDED_BY_FORFEIT;
        save.result.standings[1 - save.result.winner].forfeited = true;
        const store_saved_t *saved = store_rig_save(save);
        cr_assert_gt(saved->ratings_after[save.result.winner],
                     saved->ratings_before[save.result.winner]);
    }
    cr_expect_eq(store_rig_line("Ann").deviation, 350);
}

Test(ladder, a_rating_that_idles_until_it_is_provisional_moves_down)
{
    settle("Ann", "Bob");
    beat("Cy", "Di");
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "Ann Bob Cy Di");
    while (!store_rig_line("Ann").provisional) {
        cr_assert_eq(rank_of("Cy"), 3);
        store_rig.now += DAY_SECONDS;
    }
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "Cy Ann Bob Di");
}

static const store_saved_t *play_as(const char *winner, bool winner_is_program, const char *loser,
                                    bool loser_is_program)
{
    store_save_t save = battle(winner, 9, loser);
    save.is_program[0] = winner_is_program;
    save.is_program[1] = loser_is_program;
    return store_rig_save(save);
}

Test(ladder, people_and_programs_are_rated_and_ranked_apart)
{
    cr_expect(play_as("Ann", false, "Bob", false)->rated);
    cr_expect(play_as("Hal", true, "Tin", true)->rated);
    cr_expect_not(play_as("Ann", false, "Zed", true)->rated);
    cr_expect_not(play_as("Ann", true, "Hal", true)->rated, "her name is among the people");
    const scores_page_t *page = store_rig_ask((scores_query_t){.name = "Tin"});
    store_rig_expect_names(page, "Ann Bob Hal Tin Zed");
    for (int32_t row = 0; row < 5; row++) {
        cr_expect_eq(page->rows[row].player.is_program, row >= 2);
        cr_expect_eq(page->rows[row].player.rank, row < 2 ? row + 1 : row - 1);
    }
    cr_expect_eq(page->summary.rank, 2);
    store_rig_expect_names(store_rig_ask((scores_query_t){.ladder = LADDER_PEOPLE}), "Ann Bob");
    store_rig_expect_names(store_rig_ask((scores_query_t){.ladder = LADDER_PROGRAMS}),
                           "Hal Tin Zed");
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->ladder, LADDER_PEOPLE);
    cr_expect_eq(store_rig_claim("Zed", SECRET_A)->ladder, LADDER_ANY);
    cr_expect(store_rig_ask((scores_query_t){.kind = SCORES_HIGH})->rows[1].player.is_program);
}

Test(ladder, ranks_start_again_with_the_programs_on_whatever_page)
{
    enum { EACH = SCORES_ROWS_MAX, BOTH = 2 * EACH + 5 };
    for (int32_t i = 0; i < BOTH; i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "p%d", i);
        store_save_t save = store_rig_arcade(i, name, BOTH - i);
        save.is_program[0] = i >= EACH;
        store_rig_save(save);
    }
    for (int32_t ladder = LADDER_ANY; ladder < LADDERS; ladder++) {
        scores_query_t query = {.ladder = ladder};
        int32_t i = ladder == LADDER_PROGRAMS ? EACH : 0;
        do {
            const scores_page_t *page = store_rig_ask(query);
            for (int32_t row = 0; row < page->row_count; row++, i++) {
                cr_expect_eq(page->rows[row].player.best_score, BOTH - i);
                cr_expect_eq(page->rows[row].player.rank, i < EACH ? i + 1 : i - EACH + 1);
            }
            text_copy(query.cursor, sizeof query.cursor, page->next);
        } while (query.cursor[0]);
        cr_expect_eq(i, ladder == LADDER_PEOPLE ? EACH : BOTH);
    }
}
