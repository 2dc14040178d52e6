#include "base/hash.h"
#include "base/text.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <string.h>

TestSuite(queries, .init = store_rig_prepare_and_open, .fini = store_rig_remove);

Test(queries, the_leaderboard_has_the_rated_then_everyone_else_who_finished)
{
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bob", SECRET_B);
    store_rig_claim("Idle", SECRET_B);
    store_rig_save(store_rig_arcade(1, "Low", 0));
    store_rig_save(store_rig_arcade(2, "High", 90000));
    store_rig_save(store_rig_battle(3, "Ann", 10, "Bob", 20));
    store_save_t save = store_rig_battle(4, "Winner", 20, "easy bot", 10);
    save.players[1] = PLAYER_BOT;
    store_rig_save(save);
    const scores_page_t *page =
        store_rig_ask((scores_query_t){.kind = SCORES_LEADERBOARD, .name = "high"});
    store_rig_expect_names(page, "Bob Ann Winner High Low");
    cr_expect(page->summary.rank == 4 && page->rows[3].player.rank == 4 && !page->next[0]);
    page = store_rig_ask((scores_query_t){.kind = SCORES_LEADERBOARD, .name = "Idle"});
    cr_expect(page->summary.rank == 0 && !page->error[0]);
}

Test(queries, a_summary_has_a_rank_only_near_the_top)
{
    store_rig_count("PRAGMA synchronous = OFF");
    scores_query_t query = {.kind = SCORES_LEADERBOARD};
    for (int32_t rank = 1; rank <= SCORES_OWN_RANK_MAX + 1; rank++) {
        snprintf(query.name, sizeof query.name, "p%d", rank);
        store_rig_save(store_rig_arcade(rank, query.name, 5000 - rank));
        if (rank >= SCORES_OWN_RANK_MAX) {
            const scores_player_t *summary = &store_rig_ask(query)->summary;
            cr_expect_eq(summary->rank, rank == SCORES_OWN_RANK_MAX ? rank : 0);
            cr_expect_eq(summary->matches, 1);
        }
    }
}

Test(queries, custom_matches_never_outrank_standard_ones)
{
    store_rig_save(store_rig_arcade(1, "Ann", 300));
    store_rig_save(store_rig_arcade(2, "Ann", 500));
    store_rig_save(store_rig_arcade(3, "Ann", 500));
    store_rig_save(store_rig_arcade(4, "Bob", 400));
    store_save_t custom[11];
    for (int32_t i = 0; i < 11; i++) {
        custom[i] = store_rig_arcade(10 + i, (char[]){(char)('a' + i), 0}, 9000 - i);
    }
    custom[0].settings.has_seed = true;
    custom[1].settings.level = 5;
    custom[2].settings.rounds = 2;
    custom[3].settings.turn_seconds = 600;
    custom[4].settings.ghosts = GHOSTS_RANDOM;
    custom[5].settings.no_tunnels = true;
    custom[6].settings.no_overflow_bug = true;
    custom[7].is_own_maze = true;
    custom[8].settings.side = 32;
    custom[9].settings.throng = 1;
    text_copy(custom[10].settings.maze, MAZE_NAME_SIZE, "orbit");
    for (int32_t i = 0; i < 11; i++) {
        custom[i].is_standard =
            standard_check(&custom[i].settings, custom[i].is_own_maze, NULL) == UNRATED_NONE;
        store_rig_save(custom[i]);
    }
    const scores_page_t *page =
        store_rig_ask((scores_query_t){.kind = SCORES_HIGH, .mode = MODE_ARCADE});
    store_rig_expect_names(page, "Ann Bob a b c d e f g i j");
    const scores_match_t *top = &page->rows[0].match;
    cr_expect_str_eq(top->id, "m2");
    cr_expect(top->score == 500 && top->ended_at == STORE_RIG_NOW && !top->custom);
    cr_expect(page->rows[2].match.custom);
    store_rig_expect_names(
        store_rig_ask((scores_query_t){.kind = SCORES_HIGH, .mode = MODE_ARCADE, .maze = "Orbit"}),
        "k");
    store_rig_expect_names(
        store_rig_ask((scores_query_t){.kind = SCORES_HIGH, .mode = MODE_BATTLE}), "");
}

Test(queries, a_history_shows_private_matches_only_to_their_owner)
{
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bob", SECRET_B);
    store_rig_save(store_rig_battle(1, "Ann", 10, "Bob", 20));
    store_save_t save = store_rig_battle(2, "Ann", 999, "Guest", 5);
    save.is_private = true;
    store_rig_save(save);
    store_rig_save(store_rig_arcade(3, "Ann", 7));

    store_query_t query = {.scores = {.kind = SCORES_HISTORY, .name = "ann"}};
    const scores_page_t *page = store_rig_ask(query.scores);
    cr_assert(page->row_count == 2 && page->summary.matches == 3);
    cr_expect_eq(page->rows[0].match.outcome, OUTCOME_PLAYED);
    const scores_match_t *lost = &page->rows[1].match;
    cr_expect(lost->outcome == OUTCOME_LOSS && lost->rating == 1338 && lost->rating_change == -162);
    cr_expect(lost->score == 10 && lost->opponent_count == 1 && lost->opponents[0].score == 20);
    cr_expect_str_eq(lost->opponents[0].name, "Bob");
    store_rig_expect_names(
        store_rig_ask((scores_query_t){.kind = SCORES_HIGH, .mode = MODE_BATTLE}), "Bob Ann");

    query.own = true;
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    request_query(store_rig.database, &query, store_rig.now, &store_rig.reply);
    cr_assert_eq(page->row_count, 3);
    cr_expect_str_eq(page->rows[1].match.id, "m2");

    store_rig_claim("Guest", SECRET_B);
    query.scores = (scores_query_t){.kind = SCORES_HISTORY, .name = "Guest"};
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    request_query(store_rig.database, &query, store_rig.now, &store_rig.reply);
    cr_expect(page->row_count == 0 && page->summary.matches == 0);
}

enum { RIVALS = 60, MATCHES = 300 };

static int32_t read_all(scores_query_t query, scores_row_t rows[MATCHES])
{
    int32_t count = 0;
    do {
        const scores_page_t *page = store_rig_ask(query);
        cr_assert(page->row_count > 0 && count + page->row_count <= MATCHES, "%s", page->error);
        memcpy(rows + count, page->rows, (size_t)page->row_count * sizeof *rows);
        count += page->row_count;
        text_copy(query.cursor, sizeof query.cursor, page->next);
    } while (query.cursor[0]);
    return count;
}

Test(queries, paging_through_many_ties_gives_every_row_once_and_in_order)
{
    store_rig_count("PRAGMA synchronous = OFF");
    rng_t rng = {.seed = 3};
    int32_t record[RIVALS][3] = {0}; /* Ann's losses, draws and wins against each */
    for (int32_t number = 0; number < MATCHES; number++) {
        int32_t rival = number < RIVALS ? number : rng_below(&rng, RIVALS);
        int32_t score = rng_below(&rng, 3);
        record[rival][2 - score]++;
        store_rig_save(store_rig_battle(
            number, "Ann", 1, (char[]){(char)('0' + rival / 10), (char)('0' + rival % 10), 0},
            score));
    }
    static scores_row_t rows[MATCHES];
    cr_assert_eq(read_all((scores_query_t){.kind = SCORES_HISTORY, .name = "Ann"}, rows), MATCHES);
    for (int32_t i = 0; i < MATCHES; i++) {
        cr_assert_str_eq(rows[i].match.id, store_rig_arcade(MATCHES - 1 - i, "", 0).result.match);
    }
    cr_assert_eq(read_all((scores_query_t){.kind = SCORES_HEAD_TO_HEAD, .name = "Ann"}, rows),
                 RIVALS);
    for (int32_t i = 0; i < RIVALS; i++) {
        const scores_player_t *line = &rows[i].player;
        int32_t *known = record[(line->name[0] - '0') * 10 + line->name[1] - '0'];
        cr_assert(line->losses == known[0] && line->draws == known[1] && line->wins == known[2]);
        cr_assert(i == 0 || line->matches <= rows[i - 1].player.matches);
        known[0] = -1; /* so that a second sight fails */
    }
    for (int32_t kind = SCORES_LEADERBOARD; kind <= SCORES_HIGH; kind++) {
        cr_assert_eq(read_all((scores_query_t){.kind = kind}, rows), RIVALS + 1);
        for (int32_t i = 1; i <= RIVALS; i++) {
            cr_assert_eq(rows[i].player.rank, i + 1);
            cr_assert_leq(rows[i].player.wins, rows[i - 1].player.wins);
            cr_assert_leq(rows[i].match.score, rows[i - 1].match.score);
            for (int32_t earlier = 0; earlier < i; earlier++) {
                cr_assert_str_neq(rows[i].player.name, rows[earlier].player.name);
            }
        }
    }

    /* What keeps a page cheap in a large file: no statement so far has scanned or sorted. */
    for (int32_t i = 0; i < store_rig.database->statement_count; i++) {
        sqlite3_stmt *statement = store_rig.database->statements[i].prepared;
        const char *sql = store_rig.database->statements[i].sql;
        cr_expect(strstr(sql, "sqlite_master") ||
                      (!sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_FULLSCAN_STEP, 0) &&
                       !sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_SORT, 0)),
                  "%s", sql);
    }
}

Test(queries, a_bad_query_is_echoed_with_the_reason)
{
    store_rig_save(store_rig_arcade(1, "Ann", 7));
    static const scores_query_t bad[] = {
        {.kind = SCORES_HISTORY, .name = "Nobody"},
        {.kind = SCORES_HISTORY, .name = ""},
        {.kind = SCORES_HEAD_TO_HEAD, .name = "Ann", .other = "Nobody"},
        {.kind = SCORES_LEADERBOARD, .cursor = "1.2"},
        {.kind = SCORES_LEADERBOARD, .cursor = "1.2.3.4"},
        {.kind = SCORES_LEADERBOARD, .cursor = "2147483647.0.0"},
        {.kind = SCORES_LEADERBOARD, .cursor = "1.99999999999999999999.0"},
        {.kind = SCORES_KINDS},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        const scores_page_t *page = store_rig_ask(bad[i]);
        cr_expect(store_rig.reply.status == STORE_REFUSED && page->error[0] && !page->row_count,
                  "%zu", i);
        cr_expect_str_eq(page->query.cursor, bad[i].cursor);
        cr_expect_str_eq(page->query.name, bad[i].name);
    }
}
