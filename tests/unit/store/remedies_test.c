/* What leaves the public lists and the file: banned and erased names, and players' own mazes. */
#include "base/text.h"
#include "server/store/screening.h"
#include "tests/unit/store/desk.h"

#include <string.h>

static void open_with_two_matches(void)
{
    desk_prepare_and_open();
    desk_claim("Quillon", SECRET_A);
    desk_claim("Bo", SECRET_B);
    desk_try_save(desk_battle(1, "Quillon", 9, "Bo", 1), span_of_text("Quillon's replay"));
    desk_try_save(desk_arcade(2, "Bo", 5), span_of_text("Bo's replay"));
}

TestSuite(remedies, .init = open_with_two_matches, .fini = desk_remove);

static void ban(const char *key)
{
    store_screen_t screen = {0};
    bytes_add(&screen.banned_keys, key, strlen(key) + 1);
    screening_set(desk.database, &screen);
    bytes_free(&screen.banned_keys);
}

static void expect_shown_only_as(const char *placeholder)
{
    const scores_page_t *page = desk_ask((scores_query_t){.name = "Bo"});
    desk_expect_names(page, "Bo");
    cr_expect(page->summary.rank == 1 && page->rows[0].player.rank == 1);
    desk_expect_names(desk_ask((scores_query_t){.kind = SCORES_HIGH}), "Bo");
    desk_expect_names(desk_ask((scores_query_t){.kind = SCORES_HEAD_TO_HEAD, .name = "Bo"}), "");
    page = desk_ask((scores_query_t){.kind = SCORES_HISTORY, .name = "Bo"});
    cr_expect_eq(strcmp(page->rows[1].match.opponents[0].name, placeholder), 0);
    cr_expect_eq(page->rows[1].match.rating, 1338);
    cr_expect_str_not_empty(
        desk_ask((scores_query_t){.kind = SCORES_HISTORY, .name = "Quillon"})->error);
    desk_browse((archive_query_t){ARCHIVE_PLAYER, .name = "Quillon"});
    cr_expect_eq(desk.reply.status, STORE_REFUSED);
    const standing_t *standing =
        desk_browse((archive_query_t){.kind = ARCHIVE_RECENT})->matches[1].result.standings;
    cr_expect_str_eq(standing->name, placeholder);
    cr_expect(standing->rating == 0 && standing->rating_change == 0 && standing->score == 9);
}

Test(remedies, a_banned_name_leaves_the_lists_until_the_ban_is_lifted)
{
    ban("quillon");
    expect_shown_only_as(BANNED_NAME);
    ban("someone else");
    desk_expect_names(desk_ask((scores_query_t){0}), "Quillon Bo");
    cr_expect_eq(desk_line("Quillon").rating, 1662);
}

Test(remedies, an_erased_player_leaves_no_trace_and_the_opponent_keeps_the_match)
{
    cr_assert(desk_file_has("uillon"));
    cr_assert_eq(desk_amend(AMEND_ERASE, "QUILLON", "")->status, STORE_DONE, "%s",
                 desk.reply.error.text);
    cr_expect(desk.reply.as.amended.replays == 1 && !desk.reply.as.amended.may_have_traces);
    cr_expect_not(desk_file_has("uillon"));
    cr_expect_eq(desk_replay(2, 0)->status, STORE_DONE);
    expect_shown_only_as(ERASED_NAME);
    cr_expect_eq(desk_claim("Quillon", SECRET_B)->rating, 1500);
    cr_expect_eq(desk_amend(AMEND_ERASE, "Nobody", "")->status, STORE_REFUSED);
}

/* SQLite leaves such a copy now and then, when it moves rows between pages. */
static void leave_a_copy_in_free_space(void)
{
    desk_edit("PRAGMA secure_delete = OFF; INSERT INTO tournaments VALUES (1, 'a'), "
              "(2, 'a long row that has Quillon in it'), (3, 'b');"
              "DELETE FROM tournaments WHERE id = 2");
}

Test(remedies, an_erasure_also_clears_the_free_space_in_pages)
{
    leave_a_copy_in_free_space();
    desk_amend(AMEND_ERASE, "Quillon", "");
    cr_expect_not(desk_file_has("uillon"));
}

Test(remedies, an_erasure_that_could_not_rewrite_the_file_says_so_and_is_finished_later)
{
    leave_a_copy_in_free_space();
    sqlite3_limit(desk.database->connection, SQLITE_LIMIT_ATTACHED, 1); /* VACUUM needs another */
    cr_expect(desk_amend(AMEND_ERASE, "Quillon", "")->as.amended.may_have_traces);
    cr_expect(desk.reply.status == STORE_DONE && desk_file_has("uillon"));
    desk_close();
    desk_open();
    cr_expect(request_finish_erasures(desk.database, &desk.reply.error));
    cr_expect_not(desk_file_has("uillon"));
}

Test(remedies, an_erasure_takes_the_name_that_a_player_had_before_a_rename_too)
{
    desk_amend(AMEND_RENAME, "Quillon", "Quin");
    desk_amend(AMEND_ERASE, "Quin", "");
    cr_expect_not(desk_file_has("uillon") || desk_file_has("Quin"));
}

Test(remedies, the_name_of_a_players_own_maze_is_not_kept)
{
    store_save_t save = desk_battle(3, "Quillon", 9000, "Bo", 0);
    save.is_own_maze = true;
    save.is_standard = save.rated = false;
    desk_save(save);
    desk_expect_names(desk_ask((scores_query_t){.kind = SCORES_HIGH}), "Quillon Bo");
    text_copy(save.settings.maze, MAZE_NAME_SIZE, "an insult");
    text_copy(save.result.match, MATCH_ID_SIZE, "m4");
    desk_save(save);
    cr_expect_not(desk_file_has("insult"));
    const archive_page_t *page = desk_browse((archive_query_t){.kind = ARCHIVE_RECENT});
    cr_expect_str_eq(page->matches[0].maze, OWN_MAZE);
    cr_expect_str_eq(page->matches[1].maze, OWN_MAZE);
}
