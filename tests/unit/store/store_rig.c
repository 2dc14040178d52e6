#include "tests/unit/store/store_rig.h"

#include "base/text.h"
#include "server/store/score_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

store_rig_t store_rig;

void store_rig_prepare(void)
{
    char above[] = "/tmp/store-test-XXXXXX";
    cr_assert(mkdtemp(above));
    snprintf(store_rig.folder, sizeof store_rig.folder, "%s/data", above);
    snprintf(store_rig.path, sizeof store_rig.path, "%s/" SCORE_FILE_NAME, store_rig.folder);
    store_rig.now = STORE_RIG_NOW;
}

void store_rig_open(void)
{
    error_text_t error = {0};
    store_rig.database = score_file_open(store_rig.folder, &SCORES_SCHEMA, &error);
    cr_assert(store_rig.database, "%s", error.text);
}

void store_rig_prepare_and_open(void)
{
    store_rig_prepare();
    store_rig_open();
}

void store_rig_close(void)
{
    if (store_rig.database) {
        database_close(store_rig.database);
        store_rig.database = NULL;
    }
}

static void remove_tree(const char *path)
{
    uv_fs_t listing;
    uv_dirent_t entry;
    uv_fs_scandir(NULL, &listing, path, 0, NULL);
    while (listing.result > 0 && uv_fs_scandir_next(&listing, &entry) == 0) {
        char inner[PATH_SIZE];
        snprintf(inner, sizeof inner, "%s/%s", path, entry.name);
        if (unlink(inner) != 0) {
            remove_tree(inner);
        }
    }
    uv_fs_req_cleanup(&listing);
    rmdir(path);
}

void store_rig_remove(void)
{
    store_rig_close();
    *strrchr(store_rig.folder, '/') = 0;
    remove_tree(store_rig.folder);
}

static void name_match(char id[MATCH_ID_SIZE], int32_t number)
{
    snprintf(id, MATCH_ID_SIZE, "m%d", number);
}

static store_save_t begin_save(int32_t number, int32_t mode, const char *name, int32_t score)
{
    store_save_t save = {
        .settings.mode = mode, .is_standard = true, .players = {PLAYER_CLAIMED, PLAYER_CLAIMED}};
    error_text_t error;
    settings_complete(&save.settings, &error);
    save.result = (result_t){.mode = mode, .seats = save.settings.seats, .winner = NO_SEAT};
    name_match(save.result.match, number);
    text_copy(save.result.standings[0].name, NAME_SIZE, name);
    save.result.standings[0].score = score;
    return save;
}

store_save_t store_rig_battle(int32_t number, const char *first, int32_t first_score,
                              const char *second, int32_t second_score)
{
    store_save_t save = begin_save(number, MODE_BATTLE, first, first_score);
    text_copy(save.result.standings[1].name, NAME_SIZE, second);
    save.result.standings[1].score = second_score;
    save.result.ending = first_score == second_score ? ENDED_IN_DRAW : ENDED_ON_POINTS;
    save.result.winner = first_score == second_score ? NO_SEAT : second_score > first_score;
    save.rated = true;
    return save;
}

store_save_t store_rig_arcade(int32_t number, const char *name, int32_t score)
{
    store_save_t save = begin_save(number, MODE_ARCADE, name, score);
    save.result.ending = ENDED_TOGETHER;
    return save;
}

static store_reply_t *fresh_reply(void)
{
    memset(&store_rig.reply, 0, sizeof store_rig.reply);
    return &store_rig.reply;
}

const claimed_name_t *store_rig_claim(const char *name, const char *secret)
{
    store_claim_t claim = {.count = 1};
    snprintf(claim.names[0].name, NAME_SIZE, "%s", name);
    snprintf(claim.names[0].secret, SECRET_SIZE, "%s", secret);
    request_claim(store_rig.database, &claim, store_rig.now, fresh_reply());
    return &store_rig.reply.as.claimed.names[0];
}

const store_reply_t *store_rig_try_save(store_save_t save, span_t replay)
{
    request_saves(store_rig.database, &(save_task_t){&save, replay, fresh_reply()}, 1,
                  store_rig.now);
    return &store_rig.reply;
}

const store_saved_t *store_rig_save(store_save_t save)
{
    store_rig_try_save(save, span_of_text("replay"));
    cr_assert_eq(store_rig.reply.status, STORE_DONE, "%s", store_rig.reply.error.text);
    return &store_rig.reply.as.saved;
}

const scores_page_t *store_rig_ask(scores_query_t query)
{
    request_query(store_rig.database, &(store_query_t){.scores = query}, store_rig.now,
                  fresh_reply());
    return &store_rig.reply.as.page;
}

const store_reply_t *store_rig_replay(int32_t number, int32_t offset)
{
    store_replay_t wanted = {.offset = offset};
    name_match(wanted.match, number);
    request_replay(store_rig.database, &wanted, fresh_reply());
    return &store_rig.reply;
}

const store_reply_t *store_rig_amend(amend_action_t action, const char *name, const char *new_name)
{
    store_amend_t wanted = {.action = action};
    text_copy(wanted.name, NAME_SIZE, name);
    text_copy(wanted.new_name, NAME_SIZE, new_name);
    request_amend(store_rig.database, &wanted, store_rig.now, fresh_reply());
    return &store_rig.reply;
}

static bool go_on(void *context)
{
    (void)context;
    return true;
}

const store_reply_t *store_rig_void(const char *match)
{
    store_void_t wanted;
    text_copy(wanted.match, sizeof wanted.match, match);
    request_void(store_rig.database, &wanted, &(store_break_t){go_on, NULL, 7}, fresh_reply());
    return &store_rig.reply;
}

const archive_page_t *store_rig_browse(archive_query_t query)
{
    request_archive(store_rig.database, &query, store_rig.now, fresh_reply());
    return &store_rig.reply.as.archive;
}

scores_player_t store_rig_line(const char *name)
{
    scores_query_t query = {.kind = SCORES_HISTORY};
    text_copy(query.name, sizeof query.name, name);
    return store_rig_ask(query)->summary;
}

void store_rig_expect_names(const scores_page_t *page, const char *expected)
{
    bytes_t names = {0};
    for (int32_t i = 0; i < page->row_count; i++) {
        bytes_printf(&names, "%s%s", i ? " " : "", page->rows[i].player.name);
    }
    cr_expect_str_eq(bytes_text(&names), expected, "%s", bytes_text(&names));
    bytes_free(&names);
}

bool store_rig_file_has(const char *word)
{
    char log[PATH_SIZE + 8];
    bytes_t files = {0};
    error_text_t error;
    snprintf(log, sizeof log, "%s-wal", store_rig.path);
    bool found = false;
    for (int32_t i = 0; i < (store_rig.database ? 2 : 1); i++) {
        cr_assert(file_read(i ? log : store_rig.path, 1 << 24, &files, &error), "%s", error.text);
        for (size_t at = 0; at + strlen(word) <= files.size; at++) {
            found |= memcmp(files.data + at, word, strlen(word)) == 0;
        }
        bytes_free(&files);
    }
    return found;
}

void store_rig_copy_sample(int32_t version)
{
    char path[PATH_SIZE];
    bytes_t sample = {0};
    error_text_t error;
    snprintf(path, sizeof path, SOURCE_ROOT "/tests/unit/store/samples/version%d.sqlite", version);
    cr_assert(file_read(path, 1 << 20, &sample, &error) &&
                  file_replace(store_rig.path, bytes_span(&sample), &error),
              "%s", error.text);
    bytes_free(&sample);
}

void store_rig_edit(const char *sql)
{
    sqlite3 *other = NULL;
    cr_assert(file_make_folders_above(store_rig.path, &(error_text_t){0}));
    cr_assert_eq(sqlite3_open(store_rig.path, &other), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(other, sql, NULL, NULL, NULL), SQLITE_OK, "%s", sql);
    sqlite3_close(other);
}

int64_t store_rig_count(const char *sql)
{
    error_text_t error = {0};
    int64_t count = database_number(store_rig.database, sql, NULL);
    cr_assert_eq(database_end(store_rig.database, &error), SQLITE_OK, "%s", error.text);
    return count;
}
