#include "client/app/score_pager.h"

#include "base/text.h"

#include <criterion/criterion.h>
#include <stdio.h>

static score_pager_t pager;
static scene_t scene;

static void answer(int32_t rows, const char *next)
{
    scene.scores = (scores_page_t){.row_count = rows};
    text_copy(scene.scores.next, SCORES_CURSOR_SIZE, next);
    for (int32_t i = 0; i < rows; i++) {
        snprintf(scene.scores.rows[i].player.name, NAME_SIZE, "player %d", i);
        snprintf(scene.scores.rows[i].match.id, MATCH_ID_SIZE, "id %d", i);
    }
    scene.scores_serial++;
}

static score_pager_move_t click(command_t command, int32_t row)
{
    return score_pager_input(&pager, &scene, (ui_input_t){.command = command, .row = row});
}

static score_pager_move_t press(command_t command)
{
    return click(command, NO_ROW);
}

static void set_up(void)
{
    scene = (scene_t){.host_maze_count = 2, .host_mazes = {DEFAULT_MAZE, "rings"}};
    score_pager_open(&pager, "Ada", &(settings_t){.rules = RULES_BATTLE});
    answer(SCORES_ROWS_MAX, "second");
}

TestSuite(score_book, .init = set_up);

Test(score_book, a_mode_without_ratings_opens_on_its_high_scores)
{
    cr_expect_eq(score_pager_query(&pager).kind, SCORES_LEADERBOARD);
    score_pager_open(&pager, "Ada", &(settings_t){.mode = MODE_ARCADE});
    cr_expect_eq(score_pager_query(&pager).kind, SCORES_HIGH);
    cr_expect_eq(score_pager_query(&pager).mode, MODE_ARCADE);
}

Test(score_book, moving_off_either_end_turns_the_page)
{
    cr_expect_eq(press(COMMAND_UP), SCORE_PAGER_STAYS);
    for (int32_t i = 0; i < SCORES_ROWS_MAX; i++) {
        cr_assert_eq(press(COMMAND_DOWN), SCORE_PAGER_STAYS);
    }
    cr_assert_eq(press(COMMAND_DOWN), SCORE_PAGER_ASKS);
    cr_expect_str_eq(score_pager_query(&pager).cursor, "second");
    answer(1, "");
    cr_expect_eq(press(COMMAND_DOWN), SCORE_PAGER_STAYS);
    cr_assert_eq(press(COMMAND_UP), SCORE_PAGER_ASKS);
    cr_expect_str_eq(score_pager_query(&pager).cursor, "");
    cr_expect_eq(pager.place.focus, SCORES_ROWS_MAX - 1);
}

Test(score_book, paging_stops_at_its_limit)
{
    for (int32_t page = 1; page < SCORE_PAGER_PAGES_MAX; page++) {
        cr_assert_eq(press(COMMAND_NEXT), SCORE_PAGER_ASKS);
    }
    cr_expect_eq(press(COMMAND_NEXT), SCORE_PAGER_STAYS);
}

Test(score_book, an_old_page_is_not_chosen_from_while_a_new_one_is_awaited)
{
    scene.awaits_scores = true;
    cr_expect_eq(press(COMMAND_ACCEPT), SCORE_PAGER_STAYS);
    cr_expect_eq(press(COMMAND_NEXT), SCORE_PAGER_STAYS);
}

Test(score_book, a_player_leads_to_a_replay_and_back_to_the_same_place)
{
    press(COMMAND_NEXT);
    cr_assert_eq(click(COMMAND_ACCEPT, 3), SCORE_PAGER_ASKS);
    scores_query_t query = score_pager_query(&pager);
    cr_expect(query.kind == SCORES_HISTORY && !query.cursor[0]);
    cr_expect_str_eq(query.name, "player 3");
    cr_assert_eq(click(COMMAND_ACCEPT, 5), SCORE_PAGER_WANTS_REPLAY);
    cr_expect_str_eq(pager.awaited_replay, "id 5");

    cr_assert_eq(press(COMMAND_BACK), SCORE_PAGER_ASKS);
    query = score_pager_query(&pager);
    cr_expect(query.kind == SCORES_LEADERBOARD && pager.place.focus == 3 &&
              !pager.awaited_replay[0]);
    cr_expect_str_eq(query.cursor, "second");
    cr_expect_str_eq(query.name, "Ada");
    cr_expect_eq(press(COMMAND_BACK), SCORE_PAGER_CLOSES);
}

Test(score_book, the_mode_and_maze_are_within_reach_of_an_empty_table)
{
    press(COMMAND_RIGHT);
    answer(0, "");
    press(COMMAND_UP);
    cr_expect_eq(press(COMMAND_RIGHT), SCORE_PAGER_ASKS);
    press(COMMAND_UP);
    cr_expect_eq(press(COMMAND_RIGHT), SCORE_PAGER_ASKS);
    scores_query_t query = score_pager_query(&pager);
    cr_expect(query.kind == SCORES_HIGH && query.mode == MODE_ARCADE);
    cr_expect_str_eq(query.maze, "rings");
    press(COMMAND_DOWN);
    press(COMMAND_DOWN);
    press(COMMAND_RIGHT);
    cr_expect_eq(score_pager_query(&pager).kind, SCORES_HISTORY);
}

Test(score_book, each_ladder_has_a_tab_that_keys_and_clicks_reach)
{
    cr_expect_eq(score_pager_query(&pager).ladder, LADDER_PEOPLE);
    press(COMMAND_UP);
    cr_expect_eq(press(COMMAND_RIGHT), SCORE_PAGER_ASKS);
    cr_expect(score_pager_query(&pager).kind == SCORES_LEADERBOARD &&
              score_pager_query(&pager).ladder == LADDER_PROGRAMS);
    press(COMMAND_NEXT);
    cr_expect_eq(click(COMMAND_NONE, SCORE_PAGER_PEOPLE), SCORE_PAGER_ASKS);
    cr_expect(score_pager_query(&pager).ladder == LADDER_PEOPLE &&
              !score_pager_query(&pager).cursor[0]);
}

Test(score_book, a_row_with_nothing_behind_it_cannot_be_chosen)
{
    scores_row_t *rows = scene.scores.rows;
    rows[0].player = (scores_player_t){.name = ERASED_NAME, .kind = PLAYER_CLAIMED};
    rows[1].player = (scores_player_t){.name = BANNED_NAME, .kind = PLAYER_CLAIMED};
    rows[2].player = (scores_player_t){.name = "Bo", .kind = PLAYER_GUEST};
    rows[3].player = (scores_player_t){.name = "Bo", .kind = PLAYER_CLAIMED};
    for (int32_t row = 0; row < 3; row++) {
        cr_expect_eq(click(COMMAND_ACCEPT, row), SCORE_PAGER_STAYS, "row %d", row);
    }
    cr_assert_eq(click(COMMAND_ACCEPT, 3), SCORE_PAGER_ASKS);
    rows[0].match = (scores_match_t){.opponent_count = 1, .opponents = {{.name = ERASED_NAME}}};
    cr_expect_eq(click(COMMAND_ACCEPT, 0), SCORE_PAGER_STAYS);
    cr_expect_eq(click(COMMAND_ACCEPT, 1), SCORE_PAGER_WANTS_REPLAY);
}
