/* What leaves the public lists and the file: banned and erased names, and players' own mazes. */
#include "base/text.h"
#include "server/store/screening.h"
#include "tests/unit/store/store_rig.h"

#include <string.h>

static void open_with_two_matches(void)
{
    store_rig_prepare_and_open();
    store_rig_claim("Quillon", SECRET_A);
    store_rig_claim("Bo", SECRET_B);
    store_rig_try_save(store_rig_battle(1, "Quillon", 9, "Bo", 1),
                       span_of_text("Quillon's replay"));
    store_rig_try_save(store_rig_arcade(2, "Bo", 5), span_of_text("Bo's replay"));
}

TestSuite(remedies, .init = open_with_two_matches, .fini = store_rig_remove);

static void ban(const char *key)
{
    store_screen_t screen = {0};
    bytes_add(&screen.banned_keys, key, strlen(key) + 1);
    screening_set(store_rig.database, &screen);
    bytes_free(&screen.banned_keys);
}

static void expect_shown_only_as(const char *placeholder)
{
    const scores_page_t *page = store_rig_ask((scores_query_t){.name = "Bo"});
    store_rig_expect_names(page, "Bo");
    cr_expect(page->summary.rank == 1 && page->rows[0].player.rank == 1);
    store_rig_expect_names(store_rig_ask((scores_query_t){.kind = SCORES_HIGH}), "Bo");
    store_rig_expect_names(
        store_rig_ask((scores_query_t){.kind = SCORES_HEAD_TO_HEAD, .name = "Bo"}), "");
    page = store_rig_ask((scores_query_t){.kind = SCORES_HISTORY, .name = "Bo"});
    cr_expect_eq(strcmp(page->rows[1].match.opponents[0].name, placeholder), 0);
    cr_expect_eq(page->rows[1].match.rating, 1338);
    cr_expect_str_not_empty(
        store_rig_ask((scores_query_t){.kind = SCORES_HISTORY, .name = "Quillon"})->error);
    store_rig_browse((archive_query_t){ARCHIVE_PLAYER, .name = "Quillon"});
    cr_expect_eq(store_rig.reply.status, STORE_REFUSED);
    const standing_t *standing =
        store_rig_browse((archive_query_t){.kind = ARCHIVE_RECENT})->matches[1].result.standings;
    cr_expect_str_eq(standing->name, placeholder);
    cr_expect(standing->rating == 0 && standing->rating_change == 0 && standing->score == 9);
}

Test(remedies, a_banned_name_leaves_the_lists_until_the_ban_is_lifted)
{
    ban("quillon");
    expect_shown_only_as(BANNED_NAME);
    ban("someone else");
    store_rig_expect_names(store_rig_ask((scores_query_t){0}), "Quillon Bo");
    cr_expect_eq(store_rig_line("Quillon").rating, 1662);
}

Test(remedies, an_erased_player_leaves_no_trace_and_the_opponent_keeps_the_match)
{
    cr_assert(store_rig_file_has("uillon"));
    cr_assert_eq(store_rig_amend(AMEND_ERASE, "QUILLON", "")->status, STORE_DONE, "%s",
                 store_rig.reply.error.text);
    cr_expect(store_rig.reply.as.amended.replays == 1 &&
              !store_rig.reply.as.amended.may_have_traces);
    cr_expect_not(store_rig_file_has("uillon"));
    cr_expect_eq(store_rig_replay(2, 0)->status, STORE_DONE);
    expect_shown_only_as(ERASED_NAME);
    cr_expect_eq(store_rig_claim("Quillon", SECRET_B)->rating, 1500);
    cr_expect_eq(store_rig_amend(AMEND_ERASE, "Nobody", "")->status, STORE_REFUSED);
}

/* SQLite leaves such a copy now and then, when it moves rows between pages. */
static void leave_a_copy_in_free_space(void)
{
    store_rig_edit("PRAGMA secure_delete = OFF; INSERT INTO tournaments VALUES (1, 'a'), "
                   "(2, 'a long row that has Quillon in it'), (3, 'b');"
                   "DELETE FROM tournaments WHERE id = 2");
}

Test(remedies, an_erasure_also_clears_the_free_space_in_pages)
{
    leave_a_copy_in_free_space();
    store_rig_amend(AMEND_ERASE, "Quillon", "");
    cr_expect_not(store_rig_file_has("uillon"));
}

Test(remedies, an_erasure_that_could_not_rewrite_the_file_says_so_and_is_finished_later)
{
    leave_a_copy_in_free_space();
    sqlite3_limit(store_rig.database->connection, SQLITE_LIMIT_ATTACHED,
                  1); /* VACUUM needs another */
    cr_expect(store_rig_amend(AMEND_ERASE, "Quillon", "")->as.amended.may_have_traces);
    cr_expect(store_rig.reply.status == STORE_DONE && store_rig_file_has("uillon"));
    store_rig_close();
    store_rig_open();
    cr_expect(request_finish_erasures(store_rig.database, &store_rig.reply.error));
    cr_expect_not(store_rig_file_has("uillon"));
}

Test(remedies, an_erasure_takes_the_name_that_a_player_had_before_a_rename_too)
{
    store_rig_amend(AMEND_RENAME, "Quillon", "Quin");
    store_rig_amend(AMEND_ERASE, "Quin", "");
    cr_expect_not(store_rig_file_has("uillon") || store_rig_file_has("Quin"));
}

Test(remedies, the_name_of_a_players_own_maze_is_not_kept)
{
    store_save_t save = store_rig_battle(3, "Quillon", 9000, "Bo", 0);
    save.is_own_maze = true;
    save.is_standard = save.rated = false;
    store_rig_save(save);
    store_rig_expect_names(store_rig_ask((scores_query_t){.kind = SCORES_HIGH}), "Quillon Bo");
    text_copy(save.settings.maze, MAZE_NAME_SIZE, "an insult");
    text_copy(save.result.match, MATCH_ID_SIZE, "m4");
    store_rig_save(save);
    cr_expect_not(store_rig_file_has("insult"));
    const archive_page_t *page = store_rig_browse((archive_query_t){.kind = ARCHIVE_RECENT});
    cr_expect_str_eq(page->matches[0].maze, OWN_MAZE);
    cr_expect_str_eq(page->matches[1].maze, OWN_MAZE);
}
