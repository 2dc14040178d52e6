/* What version 3 stored, under today's rules. Each test adds rows to its sample first. */
#include "server/store/screening.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <string.h>

static void prepare_version_3(void)
{
    store_rig_prepare();
    store_rig_copy_sample(3);
}

TestSuite(upgrade, .init = prepare_version_3, .fini = store_rig_remove);

#define ADD_PLAYERS                                                                                \
    "INSERT INTO players (key, kind, name, rating, deviation, volatility, rated_at, "              \
    "rated_matches, matches, best_score, last_seat) VALUES "

Test(upgrade, ratings_stay_as_they_are_and_the_settled_come_first)
{
    store_rig_edit(ADD_PLAYERS "('low', 1, 'Low', 1200.4, 60, 0.06, 1800000000, 50, 50, 777, 1), "
                               "('idle', 1, 'Idle', 1400, 60, 0.06, 1700000000, 50, 50, 0, 2)");
    store_rig_open();
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "Low Ann Idle Zoë");
    scores_player_t low = store_rig_line("Low");
    cr_expect(low.rating == 1200 && low.deviation == 60 && low.best_score == 777);
    store_rig.now += 78 * DAY_SECONDS;
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "Low Ann Idle Zoë");
    store_rig.now += DAY_SECONDS;
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "Ann Idle Zoë Low");
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->ladder, LADDER_ANY);
}

Test(upgrade, a_rated_name_that_was_left_free_waits_for_a_code)
{
    store_rig_edit(ADD_PLAYERS "('cy', 0, 'Cy', 1700, 90, 0.06, 1800000000, 30, 30, 0, 1)");
    store_rig_open();
    cr_expect_eq(store_rig_claim("Cy", SECRET_A)->state, CLAIM_RESERVED);
    store_claim_t claim = {.count = 1, .names = {{"Cy", SECRET_A, ""}}};
    memcpy(claim.names[0].code, store_rig_amend(AMEND_FREE, "Cy", "")->as.amended.code,
           NAME_CODE_SIZE);
    request_claim(store_rig.database, &claim, store_rig.now, &store_rig.reply);
    cr_expect_eq(store_rig_claim("Cy", SECRET_A)->rating, 1700);
}

/* Makes the sample's arcade game one of that mode, and then has its player do worse. */
static const scores_page_t *high_scores_after_a_worse_game(int32_t mode)
{
    char sql[200];
    snprintf(
        sql, sizeof sql,
        "UPDATE matches SET mode = %d WHERE mode = 1; UPDATE bests SET mode = %d WHERE mode = 1",
        mode, mode);
    store_rig_edit(sql);
    store_rig_open();
    const scores_query_t query = {.kind = SCORES_HIGH, .mode = mode, .maze = DEFAULT_MAZE};
    char name[NAME_SIZE];
    memcpy(name, store_rig_ask(query)->rows[0].player.name, NAME_SIZE);
    store_save_t save = store_rig_arcade(9, name, 1);
    save.settings.mode = save.result.mode = mode;
    memcpy(save.settings.maze, DEFAULT_MAZE, sizeof DEFAULT_MAZE);
    store_rig_save(save);
    return store_rig_ask(query);
}

static void expect_both_scores(const scores_page_t *page)
{
    cr_assert_eq(page->row_count, 2);
    const scores_match_t *now = &page->rows[0].match, *before = &page->rows[1].match;
    cr_expect(now->score == 1 && !now->older_rules && !now->custom);
    cr_expect(before->score > 1 && before->older_rules && !before->custom);
}

Test(upgrade, a_swarms_high_score_is_kept_apart)
{
    expect_both_scores(high_scores_after_a_worse_game(MODE_SWARM));
}

Test(upgrade, an_arenas_high_score_is_kept_apart)
{
    expect_both_scores(high_scores_after_a_worse_game(MODE_ARENA));
}

Test(upgrade, an_arcade_high_score_still_stands)
{
    const scores_page_t *page = high_scores_after_a_worse_game(MODE_ARCADE);
    cr_assert_eq(page->row_count, 1);
    cr_expect(page->rows[0].match.score > 1 && !page->rows[0].match.older_rules);
}

/* Copies of the sample's battle, as a release that kept the names of all mazes stored them. */
static void add_custom_battles(void)
{
    store_rig_edit(
        "CREATE TEMP TABLE wanted (id, maze, rounds, score);"
        "INSERT INTO wanted VALUES (11, 'classic', 1, 50), (12, 'classic', 4, 9000), "
        "(13, 'an insult', 1, 10), (14, 'campus', 1, 10);"
        "INSERT INTO matches SELECT wanted.id, 'm' || wanted.id, ended_at, mode, wanted.maze, "
        "0, 0, 1, ending, winner, first_seat, last_level, rules, ghosts, wanted.rounds, "
        "turn_seconds, start_level, 0, 0, bot_level, NULL "
        "FROM wanted, matches WHERE code = 'm1';"
        "INSERT INTO seats SELECT id * 16, 1, 0, score, 0, 0, 1, 0, 0 FROM wanted;"
        "INSERT INTO bests VALUES (1, 0, 'classic', 1, (1 << 32) - 9000, 12 * 16)");
}

Test(upgrade, only_mazes_that_are_the_servers_keep_their_names_in_the_lists)
{
    static const char names[] = "classic\0Campus";
    add_custom_battles();
    store_rig_open();
    store_screen_t screen = {0};
    bytes_add(&screen.maze_names, names, sizeof names);
    screening_set(store_rig.database, &screen);
    bytes_free(&screen.maze_names);
    const archive_page_t *page = store_rig_browse((archive_query_t){.kind = ARCHIVE_RECENT});
    cr_expect_str_eq(page->matches[0].maze, "campus");
    cr_expect_str_eq(page->matches[1].maze, OWN_MAZE);
    cr_expect_str_eq(page->matches[2].maze, OWN_MAZE, "it only posed as classic");
    cr_expect_str_eq(page->matches[3].maze, "classic");
    const scores_page_t *high =
        store_rig_ask((scores_query_t){.kind = SCORES_HIGH, .maze = DEFAULT_MAZE});
    cr_assert_eq(high->row_count, 3);
    cr_expect_str_eq(high->rows[2].match.id, "m11");

    store_rig_amend(AMEND_ERASE, "Ann", "");
    cr_expect_not(store_rig_file_has("insult"));
}

Test(upgrade, a_tournaments_stored_replay_outlasts_the_others)
{
    store_rig_edit("UPDATE rulings SET code = 'm1'");
    store_rig_open();
    store_rig.database->replay_cap = 2 * (int64_t)strlen("replay");
    store_rig_save(store_rig_arcade(3, "Ann", 1));
    cr_expect_eq(store_rig_replay(1, 0)->status, STORE_DONE);
    cr_expect_eq(store_rig_replay(2, 0)->status, STORE_REFUSED);
}

Test(upgrade, voiding_a_newer_match_gives_the_stored_ratings_back)
{
    store_rig_open();
    int64_t before =
        store_rig_count("SELECT sum(rating * id * 1e6 + deviation * 1e3) FROM players");
    store_rig_save(store_rig_battle(3, "Zoë", 2, "Ann", 1));
    cr_assert_neq(store_rig_line("Ann").rating, 1662);
    cr_assert_eq(store_rig_void("m3")->status, STORE_DONE);
    cr_expect_eq(store_rig_count("SELECT sum(rating * id * 1e6 + deviation * 1e3) FROM players"),
                 before);
    cr_expect_eq(store_rig_claim("Ann", SECRET_A)->ladder, LADDER_ANY);
}

Test(upgrade, voiding_a_match_between_programs_takes_the_stored_ratings_off_their_ladder)
{
    store_rig_open();
    store_save_t save = store_rig_battle(3, "Zoë", 2, "Ann", 1);
    save.is_program[0] = save.is_program[1] = true;
    store_rig_save(save);
    store_rig_expect_names(store_rig_ask((scores_query_t){.ladder = LADDER_PEOPLE}), "");
    cr_assert_eq(store_rig_void("m3")->status, STORE_DONE);
    store_rig_expect_names(store_rig_ask((scores_query_t){.ladder = LADDER_PEOPLE}), "Ann Zoë");
}
