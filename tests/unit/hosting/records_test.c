#include "server/core/server.h"
#include "server/core/tournament/hosted.h"
#include "server/store/score_file.h"
#include "server/store/store_thread.h"
#include "server/store/tournaments.h"
#include "tests/unit/store/store_rig.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TestSuite(records, .init = store_rig_prepare_and_open, .fini = store_rig_remove);

Test(records, the_oldest_replays_make_way_and_their_results_stay)
{
    static const uint8_t replay[1001];
    store_rig.database->replay_cap = 1000;
    for (int32_t i = 1; i <= 6; i++) {
        store_rig_try_save(store_rig_arcade(i, "Ann", i), (span_t){replay, i == 6 ? 1001 : 300});
    }
    for (int32_t i = 1; i <= 6; i++) {
        cr_expect_eq(store_rig_replay(i, 0)->status == STORE_DONE, i >= 3 && i <= 5, "%d", i);
    }
    cr_expect_eq(store_rig_count("SELECT bytes FROM replay_total"), 900);
    cr_expect_eq(store_rig_count("SELECT count(*) FROM matches"), 6);
}

static void restore(void *server, const store_tournament_t *stored)
{
    server_restore_tournament(server, stored, 0);
}

static int64_t no_chance(void *context)
{
    (void)context;
    return 1;
}

static void expect_sample_tournament(void)
{
    error_text_t error;
    server_t *server = server_create(&(server_config_t){.seed = no_chance});
    cr_assert(tournaments_load(store_rig.database, restore, server, &error), "%s", error.text);
    const hosted_tournament_t *hosted = hosted_list_find(server_tournaments(server), 1);
    cr_assert(hosted && hosted_state(hosted) == TOURNAMENT_FINISHED);
    cr_expect_str_eq(hosted->record.terms.title, "Sample");
    cr_expect_eq(hosted_find_name(hosted, "Bob"), 1);
    server_destroy(server);
}

Test(records, the_sample_of_each_version_opens_with_all_that_it_holds)
{
    for (int32_t version = SCORES_SCHEMA.oldest; version <= SCORES_SCHEMA.version; version++) {
        store_rig_close();
        store_rig_copy_sample(version);
        store_rig_open();
        cr_expect_eq(store_rig_claim("Ann", SECRET_A)->rating, 1662);
        cr_expect_eq(store_rig_count("SELECT bytes FROM replay_total"), 2 * strlen("replay"));
        expect_sample_tournament();
    }
}

static int32_t replies;

static void on_reply(void *context, const store_reply_t *reply)
{
    (void)context;
    cr_expect_eq(reply->status, STORE_DONE, "%s", reply->error.text);
    replies++;
}

static void build_at_once(void *source, bytes_t *out)
{
    static const uint8_t replay[7000];
    (void)source;
    bytes_add(out, replay, sizeof replay);
}

static store_t *open_store(uv_loop_t *loop)
{
    error_text_t error;
    uv_loop_init(loop);
    store_t *store = store_open(loop, store_rig.folder, on_reply, NULL, &error);
    cr_assert(store, "%s", error.text);
    return store;
}

static void close_store(uv_loop_t *loop, store_t *store)
{
    store_close(store);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

Test(records, copies_taken_during_a_stream_of_saves_are_each_whole)
{
    enum { ROUNDS = 5, SAVES = 100 };
    uv_loop_t loop;
    store_t *store = open_store(&loop);
    char folder[PATH_SIZE];
    char path[PATH_SIZE + 32];
    snprintf(folder, sizeof folder, "%s/copy", store_rig.folder);
    snprintf(path, sizeof path, "%s/" SCORE_FILE_NAME, folder);
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (int32_t i = 1; i <= SAVES; i++) {
            store_request_t save = {
                STORE_SAVE, .as.save = store_rig_battle(round * SAVES + i, "Ann", i, "Bo", 50)};
            save.as.save.replay.pack = build_at_once;
            cr_assert(store_submit(store, &save));
        }
        uv_run(&loop, UV_RUN_ONCE);
        int64_t matches = 0;
        error_text_t error;
        cr_assert(score_file_copy(store_rig.folder, folder, &matches, &error), "%s", error.text);
        cr_expect(matches >= replies && matches > 0);
        database_t *copy = score_file_open(folder, &SCORES_SCHEMA, &error);
        cr_assert(copy, "%s", error.text);
        cr_expect_eq(database_number(copy, "SELECT count(*) FROM replays", NULL), matches);
        cr_expect_eq(database_number(copy, "SELECT count(*) FROM seats", NULL), 2 * matches);
        cr_expect_eq(database_number(copy, "SELECT sum(matches) FROM players", NULL), 2 * matches);
        database_close(copy);
        cr_assert(unlink(path) == 0 && rmdir(folder) == 0);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    close_store(&loop, store);
    cr_expect_eq(replies, ROUNDS * SAVES);
}
