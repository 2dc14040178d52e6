#include "server/store/score_file.h"
#include "tests/unit/store/store_rig.h"

#include <string.h>
#include <sys/stat.h>

TestSuite(score_file, .init = store_rig_prepare, .fini = store_rig_remove);

static bytes_t read_whole(const char *path)
{
    bytes_t file = {0};
    error_text_t error;
    cr_assert(file_read(path, 1 << 20, &file, &error));
    return file;
}

static void replace_file(span_t content)
{
    error_text_t error;
    cr_assert(file_replace(store_rig.path, content, &error));
}

static void expect_refused(const schema_t *schema, const char *reason)
{
    bytes_t before = read_whole(store_rig.path);
    error_text_t error = {0};
    cr_assert_null(score_file_open(store_rig.folder, schema, &error), "%s", reason);
    cr_expect(strstr(error.text, reason) && strstr(error.text, store_rig.path), "%s", error.text);
    bytes_t after = read_whole(store_rig.path);
    cr_expect(before.size == after.size && memcmp(before.data, after.data, after.size) == 0);
    bytes_free(&before);
    bytes_free(&after);
}

Test(score_file, a_new_one_is_private_and_durable)
{
    store_rig_open();
    struct stat status;
    cr_assert_eq(stat(store_rig.path, &status), 0);
    cr_expect_eq(status.st_mode & 0777, 0600);
    cr_expect_eq(store_rig_count("PRAGMA synchronous"), 2);
    cr_expect(store_rig_count("SELECT journal_mode = 'wal' FROM pragma_journal_mode"));
}

Test(score_file, a_folder_that_cannot_be_made_is_named)
{
    error_text_t error;
    cr_assert_null(score_file_open("/dev/null/data", &SCORES_SCHEMA, &error));
    cr_expect_str_eq(error.text, "cannot make the folder /dev/null/data: Not a directory");
}

Test(score_file, the_sample_of_version_3_still_serves)
{
    store_rig_copy_sample(3);
    store_rig_open();
    cr_expect_eq(store_rig_claim("ann", SECRET_A)->state, CLAIM_OURS);
    cr_expect_eq(store_rig_claim("Zoë", SECRET_A)->state, CLAIM_TAKEN);
    const scores_page_t *page =
        store_rig_ask((scores_query_t){.kind = SCORES_HISTORY, .name = "Ann"});
    cr_expect(page->row_count == 2 && page->summary.rating == 1662);
    cr_expect_eq(store_rig_ask((scores_query_t){.kind = SCORES_LEADERBOARD})->row_count, 2);
    const scores_query_t high = {.kind = SCORES_HIGH};
    cr_expect_eq(store_rig_ask(high)->rows[0].match.score, 900);
    cr_expect_arr_eq(store_rig_replay(1, 0)->as.chunk.data, "replay", 6);
    cr_expect_eq(store_rig_save(store_rig_battle(3, "Ann", 1, "Zoë", 2))->ratings_before[1], 1338);
}

Test(score_file, high_scores_of_the_former_standard_battle_are_kept_apart)
{
    store_rig_copy_sample(3);
    store_rig_open();
    store_save_t duel = store_rig_battle(3, "Ann", 2, "Zoë", 1);
    memcpy(duel.settings.maze, DEFAULT_MAZE, sizeof DEFAULT_MAZE);
    store_rig_save(duel);
    const scores_page_t *page =
        store_rig_ask((scores_query_t){.kind = SCORES_HIGH, .maze = DEFAULT_MAZE});
    cr_assert_eq(page->row_count, 4);
    cr_expect(page->rows[0].match.score == 2 && !page->rows[0].match.older_rules);
    cr_expect(page->rows[2].match.score == 900 && page->rows[2].match.older_rules);
}

/* The SQL of every table, index and trigger. */
static bytes_t open_and_describe(void)
{
    store_rig_open();
    cr_expect_eq(store_rig_count("PRAGMA user_version"), SCORES_SCHEMA.version);
    bytes_t tables = {0};
    sqlite3_stmt *row =
        database_run(store_rig.database,
                     "SELECT name, coalesce(sql, '') FROM sqlite_master ORDER BY name", NULL);
    for (; row; row = database_next(store_rig.database, row)) {
        bytes_printf(&tables, "%s: %s\n", sqlite3_column_text(row, 0), sqlite3_column_text(row, 1));
    }
    store_rig_close();
    return tables;
}

Test(score_file, a_new_file_has_the_same_tables_as_each_sample_once_it_is_upgraded)
{
    bytes_t fresh = open_and_describe();
    cr_assert(strstr(bytes_text(&fresh), "CREATE TABLE players"));
    for (int32_t version = SCORES_SCHEMA.oldest; version <= SCORES_SCHEMA.version; version++) {
        store_rig_copy_sample(version);
        bytes_t upgraded = open_and_describe();
        cr_expect_str_eq(bytes_text(&upgraded), bytes_text(&fresh), "version %d", version);
        bytes_free(&upgraded);
    }
    bytes_free(&fresh);
}

Test(score_file, versions_that_were_never_released_are_left_alone)
{
    store_rig_copy_sample(3);
    store_rig_edit("PRAGMA user_version = 1");
    expect_refused(&SCORES_SCHEMA, "before the first release wrote it (format 1; this one reads 3");
    store_rig_edit("PRAGMA user_version = 2");
    expect_refused(&SCORES_SCHEMA, "before the first release wrote it (format 2; this one reads 3");
}

Test(score_file, an_older_file_that_lacks_a_table_is_not_upgraded)
{
    store_rig_copy_sample(3);
    store_rig_edit("DROP TABLE rivals");
    expect_refused(&SCORES_SCHEMA, "damaged");
}

Test(score_file, migrations_run_in_order_and_all_or_nothing)
{
    store_rig_copy_sample(4);
    const char *steps[] = {[4] = "CREATE TABLE clubs AS SELECT name FROM players",
                           "DELETE FROM nowhere"};
    schema_t later = {SCORES_SCHEMA.create, steps, 4, 6};
    expect_refused(&later, "no such table: nowhere");
    steps[5] = "INSERT INTO clubs VALUES ('third')";
    for (int32_t start = 0; start < 2; start++) {
        error_text_t error = {0};
        store_rig.database = score_file_open(store_rig.folder, &later, &error);
        cr_assert(store_rig.database, "%s", error.text);
        cr_expect_eq(store_rig_count("SELECT count(*) FROM clubs"), 3);
        store_rig_close();
    }
    expect_refused(&SCORES_SCHEMA, "format 6; this one reads 4");
}

Test(score_file, a_newer_file_is_left_alone_even_with_a_log_beside_it)
{
    store_rig_open();
    store_rig_edit("PRAGMA user_version = 99");
    cr_expect_str_eq(store_rig_try_save(store_rig_arcade(1, "Ann", 1), (span_t){0})->error.text,
                     "a newer server has upgraded the score file");
    sqlite3_db_config(store_rig.database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    store_rig_close();
    expect_refused(&SCORES_SCHEMA, "a newer");
}

Test(score_file, foreign_files_are_left_alone)
{
    store_rig_edit("CREATE TABLE recipes (name)");
    expect_refused(&SCORES_SCHEMA, "another program's database");
    replace_file(span_of_text("\n"));
    expect_refused(&SCORES_SCHEMA, "not a score file");
    uint8_t noise[5000];
    memset(noise, 'x', sizeof noise);
    replace_file((span_t){noise, sizeof noise});
    expect_refused(&SCORES_SCHEMA, "not a score file");
}

Test(score_file, damage_to_any_page_or_a_cut_anywhere_is_found)
{
    enum { PAGE = 4096 };
    store_rig_copy_sample(4);
    store_rig_edit("DROP TABLE rivals");
    expect_refused(&SCORES_SCHEMA, "damaged");
    store_rig_copy_sample(3); /* it has no free page, and its last page is not empty */
    bytes_t whole = read_whole(store_rig.path);
    for (size_t at = 0; at < whole.size; at += PAGE) {
        replace_file((span_t){whole.data, at + PAGE / 2});
        expect_refused(&SCORES_SCHEMA, "damaged");
        uint8_t page[PAGE];
        memcpy(page, whole.data + at, PAGE);
        memset(whole.data + at, 0x55, PAGE);
        replace_file(bytes_span(&whole));
        expect_refused(&SCORES_SCHEMA, "damaged");
        memcpy(whole.data + at, page, PAGE);
    }
    bytes_free(&whole);
}

Test(score_file, damage_that_shows_later_stops_all_writing)
{
    store_rig_copy_sample(4);
    store_rig_open();
    store_rig_edit("PRAGMA writable_schema = ON; UPDATE sqlite_master SET rootpage = "
                   "(SELECT rootpage FROM sqlite_master WHERE name = 'players') "
                   "WHERE name = 'most_played'; PRAGMA schema_version = 77");
    cr_expect_str_eq(
        store_rig_ask((scores_query_t){.kind = SCORES_HEAD_TO_HEAD, .name = "Ann"})->error,
        "the score file is damaged");
    cr_expect_eq(store_rig_try_save(store_rig_arcade(9, "Ann", 1), (span_t){0})->status,
                 STORE_FAILED);
}
