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
    problem_t problem = {0};
    desk.database = score_file_open(desk.folder, &SCORES_SCHEMA, &problem);
    cr_assert(desk.database, "%s", problem.text);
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
    problem_t problem;
    settings_complete(&save.settings, &problem);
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
    cr_assert_eq(desk.reply.status, STORE_DONE, "%s", desk.reply.problem.text);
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

void desk_edit(const char *sql)
{
    sqlite3 *other = NULL;
    cr_assert(file_make_folders_above(desk.path, &(problem_t){0}));
    cr_assert_eq(sqlite3_open(desk.path, &other), SQLITE_OK);
    cr_assert_eq(sqlite3_exec(other, sql, NULL, NULL, NULL), SQLITE_OK, "%s", sql);
    sqlite3_close(other);
}

int64_t desk_count(const char *sql)
{
    problem_t problem = {0};
    int64_t count = database_number(desk.database, sql, NULL);
    cr_assert_eq(database_end(desk.database, &problem), SQLITE_OK, "%s", problem.text);
    return count;
}
