#include "client/sdl/score_book.h"

#include "base/text.h"

#include <criterion/criterion.h>
#include <stdio.h>

static score_book_t book;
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

static book_move_t click(command_t command, int32_t row)
{
    return book_input(&book, &scene, (input_t){.command = command, .row = row});
}

static book_move_t press(command_t command)
{
    return click(command, NO_ROW);
}

static void set_up(void)
{
    scene = (scene_t){.host_maze_count = 2, .host_mazes = {DEFAULT_MAZE, "rings"}};
    book_open(&book, "Ada", &(settings_t){0});
    answer(SCORES_ROWS_MAX, "second");
}

TestSuite(score_book, .init = set_up);

Test(score_book, moving_off_either_end_turns_the_page)
{
    cr_expect_eq(press(COMMAND_UP), BOOK_STAYS);
    for (int32_t i = 0; i < SCORES_ROWS_MAX; i++) {
        cr_assert_eq(press(COMMAND_DOWN), BOOK_STAYS);
    }
    cr_assert_eq(press(COMMAND_DOWN), BOOK_ASKS);
    cr_expect_str_eq(book_query(&book).cursor, "second");
    answer(1, "");
    cr_expect_eq(press(COMMAND_DOWN), BOOK_STAYS);
    cr_assert_eq(press(COMMAND_UP), BOOK_ASKS);
    cr_expect_str_eq(book_query(&book).cursor, "");
    cr_expect_eq(book.place.focus, SCORES_ROWS_MAX - 1);
}

Test(score_book, paging_stops_at_its_limit)
{
    for (int32_t page = 1; page < BOOK_PAGES_MAX; page++) {
        cr_assert_eq(press(COMMAND_NEXT), BOOK_ASKS);
    }
    cr_expect_eq(press(COMMAND_NEXT), BOOK_STAYS);
}

Test(score_book, an_old_page_is_not_chosen_from_while_a_new_one_is_awaited)
{
    scene.awaits_scores = true;
    cr_expect_eq(press(COMMAND_ACCEPT), BOOK_STAYS);
    cr_expect_eq(press(COMMAND_NEXT), BOOK_STAYS);
}

Test(score_book, a_player_leads_to_a_replay_and_back_to_the_same_place)
{
    press(COMMAND_NEXT);
    cr_assert_eq(click(COMMAND_ACCEPT, 3), BOOK_ASKS);
    scores_query_t query = book_query(&book);
    cr_expect(query.kind == SCORES_HISTORY && !query.cursor[0]);
    cr_expect_str_eq(query.name, "player 3");
    cr_assert_eq(click(COMMAND_ACCEPT, 5), BOOK_WANTS_REPLAY);
    cr_expect_str_eq(book.awaited_replay, "id 5");

    cr_assert_eq(press(COMMAND_BACK), BOOK_ASKS);
    query = book_query(&book);
    cr_expect(query.kind == SCORES_LEADERBOARD && book.place.focus == 3 && !book.awaited_replay[0]);
    cr_expect_str_eq(query.cursor, "second");
    cr_expect_str_eq(query.name, "Ada");
    cr_expect_eq(press(COMMAND_BACK), BOOK_CLOSES);
}

Test(score_book, the_mode_and_maze_are_within_reach_of_an_empty_table)
{
    press(COMMAND_RIGHT);
    answer(0, "");
    press(COMMAND_UP);
    cr_expect_eq(press(COMMAND_RIGHT), BOOK_ASKS);
    press(COMMAND_UP);
    cr_expect_eq(press(COMMAND_RIGHT), BOOK_ASKS);
    scores_query_t query = book_query(&book);
    cr_expect(query.kind == SCORES_HIGH && query.mode == MODE_ARCADE);
    cr_expect_str_eq(query.maze, "rings");
    press(COMMAND_DOWN);
    press(COMMAND_DOWN);
    press(COMMAND_RIGHT);
    cr_expect_eq(book_query(&book).kind, SCORES_HISTORY);
}

Test(score_book, each_ladder_has_a_tab_that_keys_and_clicks_reach)
{
    cr_expect_eq(book_query(&book).ladder, LADDER_PEOPLE);
    press(COMMAND_UP);
    cr_expect_eq(press(COMMAND_RIGHT), BOOK_ASKS);
    cr_expect(book_query(&book).kind == SCORES_LEADERBOARD &&
              book_query(&book).ladder == LADDER_PROGRAMS);
    press(COMMAND_NEXT);
    cr_expect_eq(click(COMMAND_NONE, BOOK_PEOPLE), BOOK_ASKS);
    cr_expect(book_query(&book).ladder == LADDER_PEOPLE && !book_query(&book).cursor[0]);
}

Test(score_book, a_row_with_nothing_behind_it_cannot_be_chosen)
{
    scores_row_t *rows = scene.scores.rows;
    rows[0].player = (scores_player_t){.name = ERASED_NAME, .kind = PLAYER_CLAIMED};
    rows[1].player = (scores_player_t){.name = BANNED_NAME, .kind = PLAYER_CLAIMED};
    rows[2].player = (scores_player_t){.name = "Bo", .kind = PLAYER_GUEST};
    rows[3].player = (scores_player_t){.name = "Bo", .kind = PLAYER_CLAIMED};
    for (int32_t row = 0; row < 3; row++) {
        cr_expect_eq(click(COMMAND_ACCEPT, row), BOOK_STAYS, "row %d", row);
    }
    cr_assert_eq(click(COMMAND_ACCEPT, 3), BOOK_ASKS);
    rows[0].match = (scores_match_t){.opponent_count = 1, .opponents = {{ERASED_NAME}}};
    cr_expect_eq(click(COMMAND_ACCEPT, 0), BOOK_STAYS);
    cr_expect_eq(click(COMMAND_ACCEPT, 1), BOOK_WANTS_REPLAY);
}
