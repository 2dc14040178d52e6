#include "tests/unit/store/desk.h"

#include "base/text.h"
#include "server/store/score_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

desk_t desk;

void desk_prepare(void)
{
    char above[] = "/tmp/store-test-XXXXXX";
    cr_assert(mkdtemp(above));
    snprintf(desk.folder, sizeof desk.folder, "%s/data", above);
    snprintf(desk.path, sizeof desk.path, "%s/" SCORE_FILE_NAME, desk.folder);
    desk.now = DESK_NOW;
}

void desk_open(void)
{
    error_text_t error = {0};
    desk.database = score_file_open(desk.folder, &SCORES_SCHEMA, &error);
    cr_assert(desk.database, "%s", error.text);
}

void desk_prepare_and_open(void)
{
    desk_prepare();
    desk_open();
}

void desk_close(void)
{
    if (desk.database) {
        database_close(desk.database);
        desk.database = NULL;
    }
}

void desk_remove(void)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    desk_close();
    for (size_t i = 0; i < 3; i++) {
        char name[PATH_SIZE + 8];
        snprintf(name, sizeof name, "%s%s", desk.path, suffixes[i]);
        unlink(name);
    }
    rmdir(desk.folder);
    *strrchr(desk.folder, '/') = 0;
    rmdir(desk.folder);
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

store_save_t desk_battle(int32_t number, const char *first, int32_t first_score, const char *second,
                         int32_t second_score)
{
    store_save_t save = begin_save(number, MODE_BATTLE, first, first_score);
    text_copy(save.result.standings[1].name, NAME_SIZE, second);
    save.result.standings[1].score = second_score;
    save.result.ending = first_score == second_score ? ENDED_IN_DRAW : ENDED_ON_POINTS;
    save.result.winner = first_score == second_score ? NO_SEAT : second_score > first_score;
    save.rated = true;
    return save;
}

store_save_t desk_arcade(int32_t number, const char *name, int32_t score)
{
    store_save_t save = begin_save(number, MODE_ARCADE, name, score);
    save.result.ending = ENDED_TOGETHER;
    return save;
}

static store_reply_t *fresh_reply(void)
{
    memset(&desk.reply, 0, sizeof desk.reply);
    return &desk.reply;
}

const claimed_name_t *desk_claim(const char *name, const char *secret)
{
    store_claim_t claim = {.count = 1};
    snprintf(claim.names[0].name, NAME_SIZE, "%s", name);
    snprintf(claim.names[0].secret, SECRET_SIZE, "%s", secret);
    request_claim(desk.database, &claim, desk.now, fresh_reply());
    return &desk.reply.as.claimed.names[0];
}

const store_reply_t *desk_try_save(store_save_t save, span_t replay)
{
    request_saves(desk.database, &(save_task_t){&save, replay, fresh_reply()}, 1, desk.now);
    return &desk.reply;
}

const store_saved_t *desk_save(store_save_t save)
{
    desk_try_save(save, span_of_text("replay"));
    cr_assert_eq(desk.reply.status, STORE_DONE, "%s", desk.reply.error.text);
    return &desk.reply.as.saved;
}

const scores_page_t *desk_ask(scores_query_t query)
{
    request_query(desk.database, &(store_query_t){.scores = query}, desk.now, fresh_reply());
    return &desk.reply.as.page;
}

const store_reply_t *desk_replay(int32_t number, int32_t offset)
{
    store_replay_t wanted = {.offset = offset};
    name_match(wanted.match, number);
    request_replay(desk.database, &wanted, fresh_reply());
    return &desk.reply;
}

const store_reply_t *desk_amend(amend_action_t action, const char *name, const char *new_name)
{
    store_amend_t wanted = {.action = action};
    text_copy(wanted.name, NAME_SIZE, name);
    text_copy(wanted.new_name, NAME_SIZE, new_name);
    request_amend(desk.database, &wanted, desk.now, fresh_reply());
    return &desk.reply;
}

const store_reply_t *desk_void(const char *match)
{
    store_void_t wanted;
    text_copy(wanted.match, sizeof wanted.match, match);
    request_void(desk.database, &wanted, fresh_reply());
    return &desk.reply;
}

const archive_page_t *desk_browse(archive_query_t query)
{
    request_archive(desk.database, &query, desk.now, fresh_reply());
    return &desk.reply.as.archive;
}

scores_player_t desk_line(const char *name)
{
    scores_query_t query = {.kind = SCORES_HISTORY};
    text_copy(query.name, sizeof query.name, name);
    return desk_ask(query)->summary;
}

void desk_expect_names(const scores_page_t *page, const char *expected)
{
    bytes_t names = {0};
    for (int32_t i = 0; i < page->row_count; i++) {
        bytes_printf(&names, "%s%s", i ? " " : "", page->rows[i].player.name);
    }
    cr_expect_str_eq(bytes_text(&names), expected, "%s", bytes_text(&names));
    bytes_free(&names);
}

bool desk_file_has(const char *word)
{
    char log[PATH_SIZE + 8];
    bytes_t files = {0};
    error_text_t error;
    snprintf(log, sizeof log, "%s-wal", desk.path);
    bool found = false;
    for (int32_t i = 0; i < (desk.database ? 2 : 1); i++) {
        cr_assert(file_read(i ? log : desk.path, 1 << 24, &files, &error), "%s", error.text);
        for (size_t at = 0; at + strlen(word) <= files.size; at++) {
            found |= memcmp(files.data + at, word, strlen(word)) == 0;
        }
        bytes_free(&files);
    }
    return found;
}

void desk_copy_sample(int32_t version)
{
    char path[PATH_SIZE];
    bytes_t sample = {0};
    error_text_t error;
    snprintf(path, sizeof path, SOURCE_ROOT "/tests/unit/store/samples/version%d.sqlite", version);
    cr_assert(file_read(path, 1 << 20, &sample, &error) &&
                  file_replace(desk.path, bytes_span(&sample), &error),
              "%s", error.text);
    bytes_free(&sample);
}

void desk_edit(const char *sql)
{
    sqlite3 *other = NULL;
    cr_assert(file_make_folders_above(desk.path, &(error_text_t){0}));
    cr_assert_eq(sqlite3_open(desk.path, &other), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(other, sql, NULL, NULL, NULL), SQLITE_OK, "%s", sql);
    sqlite3_close(other);
}

int64_t desk_count(const char *sql)
{
    error_text_t error = {0};
    int64_t count = database_number(desk.database, sql, NULL);
    cr_assert_eq(database_end(desk.database, &error), SQLITE_OK, "%s", error.text);
    return count;
}
