#include "base/hash.h"
#include "server/store/store_thread.h"
#include "tests/unit/store/store_rig.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

TestSuite(store_thread, .init = store_rig_prepare, .fini = store_rig_remove);

static struct {
    uv_loop_t loop;
    uv_thread_t thread;
    store_t *store;
    uv_sem_t building, may_build;
    int32_t released, built_on_loop, replies, done;
    store_kind_t kinds[STORE_SAVES_MAX + STORE_OTHERS_MAX];
    uint64_t ticket_sum;
} seen;

static bool on_loop(void)
{
    uv_thread_t self = uv_thread_self();
    return uv_thread_equal(&self, &seen.thread);
}

static void note_reply(void *context, const store_reply_t *reply)
{
    (void)context;
    seen.kinds[seen.replies++] = reply->kind;
    seen.done += reply->status == STORE_DONE && on_loop();
    seen.ticket_sum += reply->ticket;
}

/* With a source, it holds up the store's thread until the test lets go. */
static void build(void *source, bytes_t *out)
{
    if (source) {
        uv_sem_post(&seen.building);
        uv_sem_wait(&seen.may_build);
    }
    seen.built_on_loop += on_loop();
    bytes_add_text(out, "built");
}

static void release(void *source)
{
    (void)source;
    seen.released += on_loop();
}

static bool start(store_reply_fn *on_reply, void *context)
{
    error_text_t error;
    uv_loop_init(&seen.loop);
    uv_sem_init(&seen.building, 0);
    uv_sem_init(&seen.may_build, 0);
    seen.thread = uv_thread_self();
    seen.store = store_open(&seen.loop, store_rig.folder, on_reply, context, &error);
    return seen.store;
}

static bool stop(void)
{
    store_close(seen.store);
    uv_run(&seen.loop, UV_RUN_DEFAULT);
    return uv_loop_close(&seen.loop) == 0;
}

static bool submit_save(int32_t number, void *source)
{
    store_request_t request = {STORE_SAVE, (uint64_t)number,
                               .as.save = store_rig_battle(number, "Ann", 2, "Bob", 1)};
    request.as.save.replay = (replay_job_t){.source = source, .pack = build, .release = release};
    return store_submit(seen.store, &request);
}

Test(store_thread, saves_and_claims_go_first_and_find_room_in_a_full_queue)
{
    cr_assert(start(note_reply, NULL));
    cr_assert(submit_save(1, &seen));
    uv_sem_wait(&seen.building);
    int32_t taken = 0;
    while (taken < STORE_OTHERS_MAX) {
        taken += store_submit(seen.store, &(store_request_t){.kind = STORE_QUERY});
    }
    cr_expect(store_submit(seen.store, &(store_request_t){.kind = STORE_CLAIM, .ticket = 40}));
    cr_expect_not(store_submit(seen.store, &(store_request_t){.kind = STORE_QUERY}));
    cr_expect(submit_save(2, NULL));
    uv_sem_post(&seen.may_build);
    uv_run(&seen.loop, UV_RUN_DEFAULT);
    cr_expect(seen.done == STORE_OTHERS_MAX + 3 && seen.ticket_sum == 43);
    cr_expect(seen.kinds[1] == STORE_SAVE && seen.kinds[2] == STORE_CLAIM);
    cr_expect(seen.released == 2 && seen.built_on_loop == 0);
    cr_expect(stop());
}

Test(store_thread, closing_keeps_every_save_and_answers_everything)
{
    cr_assert(start(note_reply, NULL));
    int32_t saves = 0;
    while (submit_save(saves, NULL)) {
        saves++;
    }
    cr_expect_eq(saves, STORE_SAVES_MAX);
    cr_expect(store_submit(seen.store, &(store_request_t){.kind = STORE_QUERY}));
    cr_expect(stop());
    cr_expect(seen.replies == saves + 1 && seen.released == saves);
    cr_assert(start(note_reply, NULL) && stop(), "for those that had to be put aside");
    store_rig_open();
    cr_expect_eq(store_rig_count("SELECT count(*) FROM replays"), saves);
}

Test(store_thread, several_servers_make_and_share_one_file)
{
    enum { SERVERS = 6, SAVES = 10 };
    int admission[2];
    cr_assert_eq(pipe(admission), 0);
    for (int32_t server = 0; server < SERVERS; server++) {
        if (fork() == 0) {
            close(admission[1]);
            bool fine = read(admission[0], &(char){0}, 1) == 0 && start(note_reply, NULL);
            for (int32_t i = 0; fine && i < SAVES; i++) {
                submit_save(server * SAVES + i, NULL);
                uv_run(&seen.loop, UV_RUN_DEFAULT);
            }
            _exit(!(fine && stop() && seen.done == SAVES));
        }
    }
    close(admission[1]);
    for (int32_t server = 0; server < SERVERS; server++) {
        int status = -1;
        wait(&status);
        cr_expect_eq(status, 0);
    }
    store_rig_open();
    cr_expect_eq(store_rig_count("SELECT max(wins) FROM players"), SERVERS * SAVES);
}

enum { SAVES_IN_FLIGHT = 4, SAVES_OF_A_LIFE = 5000 };

static void tell_and_save_more(void *context, const store_reply_t *reply)
{
    int32_t number = (int32_t)reply->ticket;
    if (reply->status != STORE_DONE || write(*(int *)context, &number, sizeof number) < 0) {
        _exit(1);
    }
    if (++seen.replies < SAVES_OF_A_LIFE) {
        submit_save(number + SAVES_IN_FLIGHT, NULL);
    }
}

/* Starts, as a server would, with the saves that it was never told of. Gives the next such save. */
static int32_t live_until_killed(int32_t first, unsigned life_ms)
{
    int told[2];
    cr_assert_eq(pipe(told), 0);
    pid_t child = fork();
    cr_assert_geq(child, 0);
    if (child == 0) {
        if (!start(tell_and_save_more, &told[1])) {
            _exit(1);
        }
        for (int32_t i = 0; i < SAVES_IN_FLIGHT; i++) {
            submit_save(first + i, NULL);
        }
        uv_run(&seen.loop, UV_RUN_DEFAULT);
        _exit(0);
    }
    close(told[1]);
    uv_sleep(life_ms);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    cr_assert(WIFSIGNALED(status) || status == 0, "the store failed after a kill");
    for (int32_t number; read(told[0], &number, sizeof number) > 0;) {
        first = number + 1;
    }
    close(told[0]);
    return first;
}

Test(store_thread, whatever_was_confirmed_survives_100_kills_exactly_once)
{
    rng_t rng = {.seed = 9};
    int32_t confirmed = 0;
    for (int32_t kills = 0; kills < 100 || (confirmed == 0 && kills < 1000); kills++) {
        confirmed = live_until_killed(confirmed, (unsigned)rng_below(&rng, 20 + kills / 4));
    }
    cr_assert_gt(confirmed, 0);
    store_rig_open();
    int32_t missing = 0;
    for (int32_t number = 0; number < confirmed; number++) {
        missing += store_rig_replay(number, 0)->as.chunk.total != 5;
    }
    cr_expect_eq(missing, 0);
    int64_t matches = store_rig_count("SELECT count(*) FROM matches");
    cr_expect_eq(store_rig_count("SELECT count(*) FROM replays"), matches);
    cr_expect_eq(store_rig_count("SELECT max(wins) FROM players"), matches);
    cr_expect_eq(store_rig_count("SELECT max(losses) FROM rivals"), matches);
}
