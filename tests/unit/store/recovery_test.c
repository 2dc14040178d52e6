/* What the store's thread does about replays that take time, and about a disk that fails it. */
#include "base/text.h"
#include "protocol/replay/build.h"
#include "server/store/store_thread.h"
#include "server/store/unsaved.h"
#include "tests/unit/replay/recording.h"
#include "tests/unit/store/store_rig.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

TestSuite(recovery, .init = store_rig_prepare, .fini = store_rig_remove);

static struct {
    uv_loop_t loop;
    store_t *store;
    store_reply_t reply;
    store_health_t health;
    char news[4096];
} seen;

static void note_reply(void *context, const store_reply_t *reply)
{
    (void)context;
    seen.reply = *reply;
}

static void note_health(void *context, store_health_t health, const char *news)
{
    (void)context;
    seen.health = health;
    strncat(seen.news, news, sizeof seen.news - strlen(seen.news) - 1);
}

static void start(void)
{
    error_text_t error = {0};
    uv_loop_init(&seen.loop);
    seen.store = store_open(&seen.loop, store_rig.folder, note_reply, NULL, &error);
    cr_assert(seen.store, "%s", error.text);
    store_report_health(seen.store, note_health);
}

static void stop(void)
{
    store_close(seen.store);
    uv_run(&seen.loop, UV_RUN_DEFAULT);
    cr_assert_eq(uv_loop_close(&seen.loop), 0);
}

static store_status_t ask(store_request_t request)
{
    cr_assert(store_submit(seen.store, &request));
    uv_run(&seen.loop, UV_RUN_DEFAULT);
    return seen.reply.status;
}

static void pack(void *source, bytes_t *out)
{
    replay_write_recipe(source, out);
}

static store_request_t save_of(int32_t number, recording_t *recording, memory_share_t *payer)
{
    store_request_t request = {STORE_SAVE, .as.save = store_rig_battle(number, "Ann", 2, "Bo", 1)};
    if (recording) {
        request.as.save.replay =
            (replay_job_t){.source = &recording->source, .pack = pack, .payer = payer};
    }
    return request;
}

static store_status_t save(int32_t number)
{
    return ask(save_of(number, NULL, NULL));
}

static store_status_t download(int32_t number, bool waits)
{
    store_request_t request = {STORE_REPLAY, .as.replay.waits = waits};
    snprintf(request.as.replay.match, MATCH_ID_SIZE, "m%d", number);
    return ask(request);
}

static void expect_replay(int32_t number, const recording_t *recording)
{
    cr_assert_eq(download(number, true), STORE_DONE, "%s", seen.reply.error.text);
    const store_chunk_t *chunk = &seen.reply.as.chunk;
    cr_expect_eq((size_t)chunk->total, recording->file.size);
    cr_expect_arr_eq(chunk->data, recording->file.data, (size_t)chunk->size);
}

static recording_t short_battle(void)
{
    return recording_make((recording_plan_t){
        .settings = {.rules = RULES_BATTLE, .rounds = 1, .turn_seconds = 5}, .seed = 3});
}

static int64_t count_in_file(const char *sql)
{
    store_rig_open();
    int64_t count = store_rig_count(sql);
    store_rig_close();
    return count;
}

static int64_t size_of(const char *suffix)
{
    char path[PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s%s", store_rig.path, suffix);
    glob_t found;
    struct stat status;
    bool is_there = glob(path, 0, NULL, &found) == 0 && stat(found.gl_pathv[0], &status) == 0;
    globfree(&found);
    return is_there ? status.st_size : -1;
}

/* A share with no memory keeps a replay from being built for as long as the test likes. */
Test(recovery, a_replay_that_is_not_built_holds_up_nothing_and_outlives_a_stop)
{
    recording_t recording = short_battle();
    memory_pool_t no_memory = {0};
    memory_share_t *starved = memory_share_create(&no_memory);
    start();
    cr_assert_eq(ask(save_of(1, &recording, starved)), STORE_DONE);
    cr_assert_eq(ask(save_of(2, &recording, NULL)), STORE_DONE);
    expect_replay(2, &recording);
    cr_expect_eq(download(1, false), STORE_DEFERRED);
    cr_assert(store_submit(seen.store,
                           &(store_request_t){STORE_REPLAY, .as.replay = {"m1", .waits = true}}));
    stop();
    cr_expect_str_eq(seen.reply.error.text, "the server is shutting down");
    memory_share_let_go(starved);
    cr_expect_eq(no_memory.used, 0);

    start();
    store_resume_replays(seen.store, NULL);
    while (download(1, false) == STORE_DEFERRED) {
    }
    expect_replay(1, &recording);
    stop();
    cr_expect_eq(count_in_file("SELECT count(*) FROM recipes"), 0);
    cr_expect_eq(count_in_file("SELECT bytes FROM replay_total"), 2 * (int64_t)recording.file.size);
    recording_free(&recording);
}

Test(recovery, one_addresss_long_replays_do_not_delay_anothers)
{
    enum { LONG_ONES = 40 };
    recording_t brief = short_battle();
    recording_t lengthy = recording_make((recording_plan_t){
        .settings = {.rounds = 10, .ghosts = BRAIN_HUNTER + 1, .maze = "random"}, .seed = 5});
    memory_pool_t pool = {.limit = 1 << 30};
    memory_share_t *shares[2] = {memory_share_create(&pool), memory_share_create(&pool)};
    start();
    for (int32_t i = 1; i <= LONG_ONES; i++) {
        store_request_t request = save_of(i, &lengthy, shares[0]);
        cr_assert(store_submit(seen.store, &request));
    }
    cr_assert_eq(ask(save_of(0, &brief, shares[1])), STORE_DONE);
    expect_replay(0, &brief);
    cr_expect_eq(download(LONG_ONES, false), STORE_DEFERRED);
    expect_replay(LONG_ONES, &lengthy);
    stop();
    cr_expect_gt(count_in_file("SELECT count(*) FROM recipes"), 0, "the one asked for went first");
    memory_share_let_go(shares[0]);
    memory_share_let_go(shares[1]);
    recording_free(&brief);
    recording_free(&lengthy);
}

Test(recovery, a_damaged_recipe_is_dropped_and_an_erased_name_takes_its_recipes)
{
    store_rig_open();
    store_rig_try_save(store_rig_arcade(1, "Ann", 1), span_of_text("recipe 1\nnonsense"));
    store_rig_try_save(store_rig_arcade(2, "Quillon", 1), span_of_text("recipe 1\nQuillon"));
    store_rig_amend(AMEND_ERASE, "Quillon", "");
    cr_expect_eq(store_rig_count("SELECT count(*) FROM recipes"), 1);
    store_rig_close();
    start();
    cr_expect_eq(download(1, true), STORE_REFUSED);
    cr_expect_str_eq(seen.reply.error.text, "no replay of match m1 is kept");
    stop();
}

static void limit_file_size(rlim_t size)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size ? size : limit.rlim_max;
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

Test(recovery, a_result_that_meets_a_full_disk_is_saved_once_there_is_room)
{
    recording_t recording = short_battle();
    start();
    limit_file_size(16 << 10);
    cr_assert_eq(ask(save_of(1, &recording, NULL)), STORE_DEFERRED);
    cr_expect(seen.reply.as.saved.outlives_stop && strstr(seen.reply.error.text, "disk is full"));
    cr_assert_eq(ask(save_of(1, &recording, NULL)), STORE_DEFERRED, "as after a crash");
    cr_expect_eq(seen.health.results_waiting, 2);
    limit_file_size(0);
    while (seen.health.results_waiting > 0) {
        uv_sleep(10);
        download(9, false);
    }
    expect_replay(1, &recording);
    stop();
    cr_expect_eq(count_in_file("SELECT max(wins) FROM players"), 1);
    recording_free(&recording);
}

Test(recovery, a_result_that_meets_a_lock_at_a_stop_is_saved_at_the_next_start)
{
    recording_t recording = short_battle();
    store_rig_open();
    store_rig_claim("Ann", SECRET_A);
    store_rig_claim("Bo", SECRET_B);
    start();
    database_begin_writing(store_rig.database);
    store_request_t request = save_of(1, &recording, NULL);
    request.as.save.tournament = 7;
    request.as.save.ruling = ruling_of_result(3, &request.as.save.result);
    cr_assert(store_submit(seen.store, &request));
    stop();
    cr_expect(seen.reply.status == STORE_DEFERRED && seen.reply.as.saved.outlives_stop);
    database_end(store_rig.database, &(error_text_t){0});
    store_rig_close();
    for (int32_t starts = 0; starts < 2; starts++) {
        start();
        expect_replay(1, &recording);
        stop();
    }
    store_rig_open();
    cr_expect(store_rig_line("Ann").matches == 1 && store_rig_line("Ann").rating > 1500);
    cr_expect_eq(store_rig_count("SELECT fixture FROM rulings WHERE tournament = 7"), 3);
    recording_free(&recording);
}

static void run_script(const char *sql)
{
    store_rig_open();
    database_run_script(store_rig.database, sql);
    cr_assert_eq(database_end(store_rig.database, &(error_text_t){0}), SQLITE_OK);
    store_rig_close();
}

/* On a disk that is nearly full, a save can fail where an erasure would not. */
Test(recovery, a_name_is_not_erased_while_a_result_that_would_bring_it_back_waits)
{
    const store_request_t erase = {STORE_AMEND, .as.amend = {.action = AMEND_ERASE, .name = "Ann"}};
    run_script("CREATE TRIGGER no_room BEFORE INSERT ON matches WHEN new.code = 'm2' "
               "BEGIN SELECT raise(FAIL, 'no room'); END");
    start();
    cr_assert(save(1) == STORE_DONE && save(2) == STORE_DEFERRED);
    cr_expect_eq(ask(erase), STORE_REFUSED);
    cr_expect(strstr(seen.reply.error.text, "waiting to be saved"), "%s", seen.reply.error.text);
    stop();
    run_script("DROP TRIGGER no_room");
    start();
    cr_expect_eq(ask(erase), STORE_DONE);
    stop();
    cr_expect_eq(count_in_file("SELECT count(*) FROM matches"), 2);
    cr_expect_eq(count_in_file("SELECT count(*) FROM players WHERE name = 'Ann'"), 0);
}

Test(recovery, what_a_second_server_put_aside_is_saved_by_one_that_starts_alone)
{
    bytes_t sample = {0};
    char path[PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s-unsaved-2", store_rig.path);
    start();
    stop();
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/store/samples/unsaved1", 1 << 20, &sample,
                        &(error_text_t){0}));
    cr_assert(file_replace(path, bytes_span(&sample), &(error_text_t){0}));
    start();
    stop();
    cr_expect_eq(count_in_file("SELECT count(*) FROM matches"), 2);
    bytes_free(&sample);
}

static bytes_t read_unsaved_file(char path[PATH_SIZE + 16])
{
    bytes_t content = {0};
    snprintf(path, PATH_SIZE + 16, "%s-unsaved", store_rig.path);
    cr_assert(file_read(path, 2 * (size_t)UNSAVED_ROOM, &content, &(error_text_t){0}));
    return content;
}

Test(recovery, the_sample_of_unsaved_results_is_read_up_to_where_it_is_cut)
{
    bytes_t sample = {0};
    char path[PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s-unsaved", store_rig.path);
    cr_assert(file_read(SOURCE_ROOT "/tests/unit/store/samples/unsaved1", 1 << 20, &sample,
                        &(error_text_t){0}));
    int32_t count = 0;
    for (size_t size = 0; size <= sample.size; size += size + 40 < sample.size ? 40 : 1) {
        unsaved_t unsaved;
        cr_assert(file_replace(path, (span_t){sample.data, size}, &(error_text_t){0}));
        if (size + 1 >= sample.size || size % 40 == 0) {
            cr_assert(unsaved_open(&unsaved, store_rig.path, &(error_text_t){0}));
            cr_assert(unsaved.count >= count);
            count = unsaved.count;
            unsaved_close(&unsaved);
        }
    }
    cr_assert_eq(count, 2);
    start();
    stop();
    cr_expect_eq(count_in_file("SELECT max(wins) FROM players WHERE name = 'Ann'"), 2);
    bytes_t left = read_unsaved_file(path);
    cr_expect_null(memchr(left.data, 'A', left.size), "no name stays behind");

    cr_assert(file_replace(path, span_of_text("unsaved results 2\n"), &(error_text_t){0}));
    error_text_t error;
    uv_loop_init(&seen.loop);
    cr_expect_null(store_open(&seen.loop, store_rig.folder, note_reply, NULL, &error));
    cr_expect(strstr(error.text, "from a later release"));
    uv_run(&seen.loop, UV_RUN_DEFAULT);
    uv_loop_close(&seen.loop);
    bytes_free(&left);
    bytes_free(&sample);
}

static void remove_files(void)
{
    char pattern[PATH_SIZE + 8];
    snprintf(pattern, sizeof pattern, "%s*", store_rig.path);
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        unlink(found.gl_pathv[i]);
    }
    globfree(&found);
}

Test(recovery, a_deleted_folder_is_noticed_and_what_it_held_is_rescued)
{
    start();
    cr_assert_eq(save(1), STORE_DONE);
    remove_files();
    cr_assert_eq(rmdir(store_rig.folder), 0);
    cr_expect(save(2) == STORE_DEFERRED && seen.reply.as.saved.outlives_stop);
    cr_expect(seen.health.is_lost && strstr(seen.news, "has been deleted"));
    stop();
    char rescued[PATH_SIZE + 32];
    cr_assert_eq(sscanf(strstr(seen.news, "copied to "), "copied to %4000s", rescued), 1);
    cr_assert_eq(rename(rescued, store_rig.path), 0);
    start();
    stop();
    cr_expect_eq(count_in_file("SELECT count(*) FROM matches"), 2);
}

Test(recovery, a_file_that_was_moved_may_come_back)
{
    char away[PATH_SIZE + 8];
    snprintf(away, sizeof away, "%s.away", store_rig.folder);
    start();
    cr_assert_eq(rename(store_rig.folder, away), 0);
    cr_expect(save(1) == STORE_DEFERRED && seen.health.is_lost);
    cr_assert_eq(rename(away, store_rig.folder), 0);
    cr_expect(save(2) == STORE_DONE && !seen.health.is_lost);
    stop();
    cr_expect_eq(count_in_file("SELECT count(*) FROM matches"), 2);
}

Test(recovery, an_emptied_file_keeps_its_log_and_is_not_taken_for_a_new_one)
{
    start();
    cr_assert_eq(save(1), STORE_DONE);
    int64_t log_size = size_of("-wal");
    cr_assert_eq(truncate(store_rig.path, 0), 0);
    cr_expect(save(2) == STORE_DEFERRED && strstr(seen.news, "has been emptied"));
    stop();
    error_text_t error;
    cr_expect_null(store_open(&seen.loop, store_rig.folder, note_reply, NULL, &error));
    cr_expect(strstr(error.text, "is empty, but its log is there"), "%s", error.text);
    cr_expect(log_size > 0 && size_of("-wal") == log_size && size_of("") == 0);

    unlink(store_rig.path);
    cr_expect_null(store_open(&seen.loop, store_rig.folder, note_reply, NULL, &error));
    cr_expect(strstr(error.text, "is missing, but its log is there") && size_of("") == -1);
}

Test(recovery, a_file_that_was_emptied_after_a_stop_is_refused)
{
    start();
    stop();
    cr_assert_eq(truncate(store_rig.path, 0), 0);
    error_text_t error;
    cr_expect_null(store_open(&seen.loop, store_rig.folder, note_reply, NULL, &error));
    cr_expect(strstr(error.text, "has been emptied"));
}

Test(recovery, a_file_that_is_put_in_its_place_does_not_get_the_old_ones_log)
{
    start();
    cr_assert_eq(save(7), STORE_DONE);
    store_rig_copy_sample(4);
    cr_expect(save(8) == STORE_DEFERRED && strstr(seen.news, "has been replaced"));
    stop();
    cr_expect(size_of(".rescued-*") > 0 && size_of("-wal.former-*") > 0);
    start();
    stop();
    cr_expect_eq(count_in_file("SELECT count(*) FROM matches WHERE code = 'm7'"), 0);
    cr_expect_eq(count_in_file("SELECT count(*) FROM matches WHERE code IN ('m1', 'm2', 'm8')"), 3);
}
