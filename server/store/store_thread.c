#include "server/store/store_thread.h"

#include "base/alloc.h"
#include "base/list.h"
#include "base/text.h"
#include "platform/system.h"
#include "server/store/file_watch.h"
#include "server/store/replay_builder.h"
#include "server/store/requests.h"
#include "server/store/score_file.h"
#include "server/store/screening.h"
#include "server/store/tournaments.h"
#include "server/store/unsaved.h"

#include <assert.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Saves that share a commit share its wait for the disk. */
enum { BATCH_MAX = 32 };

/* For work that can be done later, and for all work once the store is closing. */
enum { SHORT_LOCK_WAIT_MS = 100 };

#define CHORES_PERIOD SECONDS(1)
#define CLOSING_TIME MILLISECONDS(500)
#define REPLAY_WAIT_MAX SECONDS(120)

/* In the order in which they are served. A replay that is built is no request, and has no reply. */
typedef enum {
    QUEUE_SAVES,
    QUEUE_CLAIMS,
    QUEUE_BUILT,
    QUEUE_READS,
    QUEUE_DOWNLOADS,
    QUEUES
} job_queue_t;

typedef struct {
    list_t node;
    job_queue_t queue;
    store_request_t request;
    store_reply_t *reply; /* large, so a job has none while it waits */
    bytes_t replay;       /* a save's recipe, or what was built from one */
    micros_t waits_until; /* for its replay */
} store_job_t;

struct store {
    uv_thread_t thread;
    uv_async_t replies_due;
    replay_builder_t *builder;

    /* The thread's own while it runs */
    database_t *database;
    file_watch_t watch;
    unsaved_t unsaved;
    list_t awaiting_replays;
    micros_t chores_due;
    bytes_t fresh_news;

    /* The loop's own */
    store_reply_fn *on_reply;
    store_health_fn *on_health;
    void *context;
    int32_t due[QUEUES];

    /* Under the mutex. Only the loop sets `closing` and the cap. */
    uv_mutex_t mutex;
    uv_cond_t work_due;
    list_t queues[QUEUES];
    list_t done;
    bool closing;
    micros_t saves_until;
    bool is_amending; /* which can take seconds, and is given up at a stop */
    int64_t replay_cap;
    store_screen_t *screen; /* a new one, until the thread takes it */
    store_health_t health;
    bytes_t news;
};

static void free_screen(store_screen_t *screen)
{
    if (screen) {
        bytes_free(&screen->banned_keys);
        bytes_free(&screen->maze_names);
        free(screen);
    }
}

static store_job_t *take_job(list_t *list)
{
    if (list_is_empty(list)) {
        return NULL;
    }
    store_job_t *job = LIST_ITEM(list->next, store_job_t, node);
    list_remove(&job->node);
    return job;
}

static store_reply_t *start_reply(store_job_t *job)
{
    job->reply = alloc_zeroed(1, sizeof *job->reply);
    job->reply->kind = job->request.kind;
    job->reply->ticket = job->request.ticket;
    return job->reply;
}

static void check_file(store_t *store)
{
    file_watch_check(&store->watch, store->database, &store->fresh_news);
}

/* A commit to a file that went away meanwhile counts as failed. */
static void commit_saves(store_t *store, const save_task_t *tasks, size_t count)
{
    request_saves(store->database, tasks, count, time(NULL));
    check_file(store);
    for (size_t i = 0; i < count; i++) {
        store_reply_t *reply = tasks[i].reply;
        if (reply->status == STORE_DONE && store->database->lost) {
            reply->status = STORE_FAILED;
            error_set(&reply->error, "%s", store->database->lost);
        } else if (reply->status == STORE_DONE && tasks[i].replay.size > 0) {
            replay_builder_add(store->builder, tasks[i].save->result.match,
                               tasks[i].save->replay.payer);
        }
    }
}

/* Tries the oldest results again. False if none of them could be saved. */
static bool retry_batch(store_t *store)
{
    unsaved_result_t *results[BATCH_MAX];
    save_task_t tasks[BATCH_MAX];
    store_reply_t *replies = alloc_zeroed(BATCH_MAX, sizeof *replies);
    size_t count = 0;
    for (list_t *node = store->unsaved.results.next;
         node != &store->unsaved.results && count < BATCH_MAX; node = node->next, count++) {
        unsaved_result_t *result = results[count] = LIST_ITEM(node, unsaved_result_t, node);
        tasks[count] = (save_task_t){&result->save, bytes_span(&result->recipe), &replies[count]};
    }
    commit_saves(store, tasks, count);
    int32_t before = store->unsaved.count;
    for (size_t i = 0; i < count; i++) {
        if (replies[i].status != STORE_FAILED) {
            unsaved_remove(&store->unsaved, results[i]);
        }
    }
    free(replies);
    return store->unsaved.count < before;
}

static void retry_unsaved(store_t *store, micros_t until)
{
    int32_t before = store->unsaved.count;
    while (store->unsaved.count > 0 && retry_batch(store) && system_now() < until) {
    }
    if (store->unsaved.count < before) {
        bytes_printf(&store->fresh_news,
                     "saved %d result%s that had been put aside; %d still wait\n",
                     COUNTED(before - store->unsaved.count), store->unsaved.count);
    }
    unsaved_write(&store->unsaved);
}

static void put_failures_aside(store_t *store, const save_task_t *tasks, size_t count)
{
    const unsaved_result_t *results[BATCH_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        if (tasks[i].reply->status == STORE_FAILED) {
            store_save_t save = *tasks[i].save;
            save.ended_at = save.ended_at ? save.ended_at : time(NULL);
            results[i] = unsaved_add(&store->unsaved, &save, tasks[i].replay);
        }
    }
    unsaved_write(&store->unsaved);
    for (size_t i = 0; i < count; i++) {
        if (results[i]) {
            tasks[i].reply->status = STORE_DEFERRED;
            tasks[i].reply->as.saved = (store_saved_t){.outlives_stop = results[i]->is_on_disk};
        }
    }
}

static void run_saves(store_t *store, store_job_t *const *jobs, size_t count, bool is_too_late)
{
    save_task_t tasks[BATCH_MAX] = {0};
    /* Packed first, so that other servers do not wait for our lock meanwhile. */
    for (size_t i = 0; i < count; i++) {
        const store_save_t *save = &jobs[i]->request.as.save;
        if (save->replay.pack) {
            save->replay.pack(save->replay.source, &jobs[i]->replay);
        }
        tasks[i] = (save_task_t){save, bytes_span(&jobs[i]->replay), start_reply(jobs[i])};
        tasks[i].reply->status = STORE_FAILED;
        error_set(&tasks[i].reply->error, "the server is shutting down");
    }
    if (!is_too_late) {
        commit_saves(store, tasks, count);
    }
    put_failures_aside(store, tasks, count);
    for (size_t i = 0; i < count; i++) {
        bytes_free(&jobs[i]->replay);
    }
}

/* Each runs once more, and then gets its reply whatever it finds. */
static void wake_downloads(store_t *store, const char *match, micros_t now)
{
    LIST_EACH (node, &store->awaiting_replays) {
        store_job_t *job = LIST_ITEM(node, store_job_t, node);
        if (now >= job->waits_until || strcmp(job->request.as.replay.match, match) == 0) {
            job->request.as.replay.waits = false;
            list_remove(node);
            uv_mutex_lock(&store->mutex);
            list_append(&store->queues[QUEUE_DOWNLOADS], node);
            uv_mutex_unlock(&store->mutex);
        }
    }
}

/* If this fails, the recipes stay, and are built again when somebody asks. */
static void keep_built(store_t *store, store_job_t *const *jobs, size_t count)
{
    database_begin_writing(store->database);
    for (size_t i = 0; i < count; i++) {
        replays_replace_recipe(store->database, jobs[i]->request.as.replay.match,
                               bytes_span(&jobs[i]->replay));
    }
    database_end(store->database, &(error_text_t){0});
    for (size_t i = 0; i < count; i++) {
        wake_downloads(store, jobs[i]->request.as.replay.match, 0);
        bytes_free(&jobs[i]->replay);
        free(jobs[i]);
    }
}

static void take_built(void *context, const char *match, bytes_t replay)
{
    store_t *store = context;
    store_job_t *job = alloc_zeroed(1, sizeof *job);
    job->queue = QUEUE_BUILT;
    job->replay = replay;
    text_copy(job->request.as.replay.match, MATCH_ID_SIZE, match);
    uv_mutex_lock(&store->mutex);
    list_append(&store->queues[QUEUE_BUILT], &job->node);
    uv_cond_signal(&store->work_due);
    uv_mutex_unlock(&store->mutex);
}

/* A result that is saved later would bring the old name back, and the file of those has it too. */
static void amend(store_t *store, const store_amend_t *wanted, int64_t now, store_reply_t *reply)
{
    retry_unsaved(store, NEVER);
    if (store->unsaved.count == 0) {
        request_amend(store->database, wanted, now, reply);
        return;
    }
    reply->status = STORE_REFUSED;
    error_set(&reply->error, "results are waiting to be saved, and may have this name; see the "
                             "log, and try again when they are saved");
}

static bool take_break(void *context);

static void run_request(store_t *store, const store_request_t *request, store_reply_t *reply)
{
    database_t *database = store->database;
    int64_t now = time(NULL);
    switch (request->kind) {
    case STORE_SAVE:
        break;
    case STORE_CLAIM:
        request_claim(database, &request->as.claim, now, reply);
        break;
    case STORE_QUERY:
        request_query(database, &request->as.query, now, reply);
        break;
    case STORE_ARCHIVE:
        request_archive(database, &request->as.archive, now, reply);
        break;
    case STORE_AMEND:
        amend(store, &request->as.amend, now, reply);
        break;
    case STORE_TOURNAMENT:
        request_tournament(database, &request->as.tournament, reply);
        break;
    case STORE_INVITE:
        request_invite(database, &request->as.invite, now, reply);
        break;
    case STORE_VOID:
        request_void(database, &request->as.voiding,
                     &(store_break_t){take_break, store, VOID_MATCHES_PER_SLICE}, reply);
        break;
    case STORE_BRIEFING:
        request_briefing(database, &request->as.briefing, reply);
        break;
    case STORE_REPLAY:
        request_replay(database, &request->as.replay, reply);
        break;
    }
}

/* True if the job now waits, and has no reply yet. */
static bool await_replay(store_t *store, store_job_t *job)
{
    const store_replay_t *wanted = &job->request.as.replay;
    if (job->reply->status != STORE_DEFERRED || !wanted->waits) {
        return false;
    }
    replay_builder_hurry(store->builder, wanted->match);
    free(job->reply);
    job->reply = NULL;
    job->waits_until = system_now() + REPLAY_WAIT_MAX;
    list_append(&store->awaiting_replays, &job->node);
    return true;
}

/* Returns how many of them have replies. */
static size_t run_jobs(store_t *store, store_job_t *const *jobs, size_t count, bool is_too_late)
{
    if (jobs[0]->queue == QUEUE_SAVES) {
        run_saves(store, jobs, count, is_too_late);
        return count;
    }
    if (jobs[0]->queue == QUEUE_BUILT) {
        keep_built(store, jobs, count);
        return 0;
    }
    assert(count == 1);
    run_request(store, &jobs[0]->request, start_reply(jobs[0]));
    return !await_replay(store, jobs[0]);
}

/* A batch of saves or of built replays, or else one other job. */
static size_t take_work(store_t *store, store_job_t *jobs[BATCH_MAX])
{
    size_t count = 0;
    for (int32_t queue = 0; count == 0 && queue < (store->closing ? 1 : QUEUES); queue++) {
        size_t most = queue == QUEUE_SAVES || queue == QUEUE_BUILT ? BATCH_MAX : 1;
        LIST_EACH (node, &store->queues[queue]) {
            list_remove(node);
            jobs[count++] = LIST_ITEM(node, store_job_t, node);
            if (count == most) {
                break;
            }
        }
    }
    return count;
}

/* Under the mutex. */
static void post(store_t *store, store_job_t *const *answered, size_t count)
{
    store_health_t health = {store->unsaved.count, store->database->lost != NULL};
    bool has_news = store->fresh_news.size > 0 || health.is_lost != store->health.is_lost ||
                    health.results_waiting != store->health.results_waiting;
    store->health = health;
    bytes_add(&store->news, store->fresh_news.data, store->fresh_news.size);
    store->fresh_news.size = 0;
    for (size_t i = 0; i < count; i++) {
        list_append(&store->done, &answered[i]->node);
    }
    if (count > 0 || has_news) {
        uv_async_send(&store->replies_due);
    }
}

/* Called and left with the mutex. */
static void do_chores(store_t *store)
{
    store->database->lock_wait_ms = 0;
    uv_mutex_unlock(&store->mutex);
    check_file(store);
    retry_unsaved(store, system_now() + CLOSING_TIME / 2);
    wake_downloads(store, "", system_now());
    store->chores_due = system_now() + CHORES_PERIOD;
    uv_mutex_lock(&store->mutex);
    post(store, NULL, 0);
}

static bool is_amendment(const list_t *node)
{
    store_kind_t kind = LIST_ITEM(node, store_job_t, node)->request.kind;
    return kind == STORE_AMEND || kind == STORE_VOID;
}

/* Called and left with the mutex. While results wait, the lock is likely to be held still. */
static void do_jobs(store_t *store, store_job_t *const *jobs, size_t count)
{
    database_t *database = store->database;
    bool is_hurried = store->closing || store->unsaved.count > 0 || jobs[0]->queue == QUEUE_BUILT;
    bool is_too_late = store->closing && system_now() > store->saves_until;
    database->lock_wait_ms = is_hurried ? SHORT_LOCK_WAIT_MS : DATABASE_LOCK_WAIT_MS;
    database->replay_cap = store->replay_cap;
    store->is_amending = is_amendment(&jobs[0]->node);
    store_screen_t *screen = store->screen;
    store->screen = NULL;
    uv_mutex_unlock(&store->mutex);
    check_file(store);
    if (screen) {
        screening_set(database, screen);
        free_screen(screen);
    }
    size_t answered = run_jobs(store, jobs, count, is_too_late);
    uv_mutex_lock(&store->mutex);
    store->is_amending = false;
    post(store, jobs, answered);
}

/* Serves a batch of what is waiting, in the middle of a void. Another amendment has to wait. */
static bool take_break(void *context)
{
    store_t *store = context;
    list_t *claims = &store->queues[QUEUE_CLAIMS];
    uv_mutex_lock(&store->mutex);
    for (int32_t i = 0; i < BATCH_MAX && !store->closing; i++) {
        store_job_t *jobs[BATCH_MAX];
        bool is_blocked = list_is_empty(&store->queues[QUEUE_SAVES]) && !list_is_empty(claims) &&
                          is_amendment(claims->next);
        size_t count = is_blocked ? 0 : take_work(store, jobs);
        if (count == 0) {
            break;
        }
        do_jobs(store, jobs, count);
    }
    store->is_amending = true;
    bool goes_on = !store->closing;
    uv_mutex_unlock(&store->mutex);
    return goes_on;
}

static void work(void *argument)
{
    store_t *store = argument;
    uv_mutex_lock(&store->mutex);
    for (;;) {
        if (!store->closing && system_now() >= store->chores_due) {
            do_chores(store);
        }
        store_job_t *jobs[BATCH_MAX];
        size_t count = take_work(store, jobs);
        if (count > 0) {
            do_jobs(store, jobs, count);
        } else if (store->closing) {
            break;
        } else {
            micros_t wait = max_i64(0, store->chores_due - system_now());
            uv_cond_timedwait(&store->work_due, &store->mutex, (uint64_t)wait * 1000);
        }
    }
    do_chores(store);
    LIST_EACH (node, &store->unsaved.results) {
        const unsaved_result_t *result = LIST_ITEM(node, unsaved_result_t, node);
        bytes_printf(&store->news, "the result of match %s %s\n", result->save.result.match,
                     result->is_on_disk ? "waits for the next start" : "is LOST");
    }
    uv_mutex_unlock(&store->mutex);
}

static job_queue_t queue_of(const store_request_t *request)
{
    store_kind_t kind = request->kind;
    if (kind == STORE_REPLAY && request->as.replay.waits) {
        return QUEUE_DOWNLOADS;
    }
    bool is_read = kind == STORE_QUERY || kind == STORE_REPLAY || kind == STORE_ARCHIVE;
    return kind == STORE_SAVE ? QUEUE_SAVES : is_read ? QUEUE_READS : QUEUE_CLAIMS;
}

static void give_reply(store_t *store, store_job_t *job)
{
    const replay_job_t *replay = &job->request.as.save.replay;
    if (job->request.kind == STORE_SAVE && replay->release) {
        replay->release(replay->source);
    }
    store->due[job->queue]--;
    store->on_reply(store->context, job->reply);
    free(job->reply);
    OPENSSL_cleanse(&job->request, sizeof job->request);
    free(job);
}

static void give_replies(uv_async_t *replies_due)
{
    store_t *store = replies_due->data;
    /* Only those that are ready now: replies that ask again must not hold up the loop. */
    list_t ready;
    list_init(&ready);
    uv_mutex_lock(&store->mutex);
    for (store_job_t *job; (job = take_job(&store->done));) {
        list_append(&ready, &job->node);
    }
    store_health_t health = store->health;
    bytes_t news = store->news;
    store->news = (bytes_t){0};
    uv_mutex_unlock(&store->mutex);
    if (store->on_health) {
        store->on_health(store->context, health, news.size > 0 ? bytes_text(&news) : "");
    }
    bytes_free(&news);
    LIST_EACH (node, &ready) {
        give_reply(store, LIST_ITEM(node, store_job_t, node));
    }
    int32_t due = 0;
    for (int32_t queue = 0; queue < QUEUES; queue++) {
        due += store->due[queue];
    }
    if (due == 0) {
        uv_unref((uv_handle_t *)replies_due);
    }
}

static void free_store(uv_handle_t *replies_due)
{
    store_t *store = replies_due->data;
    free_screen(store->screen);
    bytes_free(&store->fresh_news);
    uv_cond_destroy(&store->work_due);
    uv_mutex_destroy(&store->mutex);
    free(store);
}

static void close_files(store_t *store)
{
    if (store->builder) {
        replay_builder_close(store->builder);
    }
    unsaved_close(&store->unsaved);
    database_close(store->database);
    file_watch_close(&store->watch);
}

/* Results that were put aside go in before anything is read, such as a tournament. */
static bool start(store_t *store, error_text_t *error)
{
    database_t *database = store->database;
    file_watch_open(&store->watch, database);
    if (!unsaved_open(&store->unsaved, store->watch.path, error)) {
        return false;
    }
    store->builder = replay_builder_open(store->watch.path, take_built, store);
    if (store->builder) {
        retry_unsaved(store, NEVER);
        /* If there is still no room for this, the next start or erasure tries again. */
        request_finish_erasures(database, &(error_text_t){0});
    }
    return (store->builder && uv_thread_create(&store->thread, work, store) == 0) ||
           FAIL(error, "cannot start a thread for the scores");
}

static void drop_built(store_t *store)
{
    LIST_EACH (node, &store->queues[QUEUE_BUILT]) {
        store_job_t *job = LIST_ITEM(node, store_job_t, node);
        bytes_free(&job->replay);
        free(job);
    }
    list_init(&store->queues[QUEUE_BUILT]);
}

store_t *store_open(uv_loop_t *loop, const char *folder, store_reply_fn *on_reply, void *context,
                    error_text_t *error)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file sizes should fail a save, not end the server */
    database_t *database = score_file_open(folder, &SCORES_SCHEMA, error);
    if (!database) {
        return NULL;
    }
    store_t *store = alloc_zeroed(1, sizeof *store);
    store->database = database;
    store->on_reply = on_reply;
    store->context = context;
    for (int32_t queue = 0; queue < QUEUES; queue++) {
        list_init(&store->queues[queue]);
    }
    list_init(&store->done);
    list_init(&store->awaiting_replays);
    if (uv_mutex_init(&store->mutex) || uv_cond_init(&store->work_due) ||
        uv_async_init(loop, &store->replies_due, give_replies)) {
        alloc_fail(); /* the loop already has the descriptor that the handle uses */
    }
    store->replies_due.data = store;
    uv_unref((uv_handle_t *)&store->replies_due);
    if (!start(store, error)) {
        close_files(store);
        drop_built(store);
        uv_close((uv_handle_t *)&store->replies_due, free_store);
        return NULL;
    }
    return store;
}

bool store_submit(store_t *store, const store_request_t *request)
{
    static const int32_t due_max[QUEUES] = {[QUEUE_SAVES] = STORE_SAVES_MAX,
                                            [QUEUE_CLAIMS] = STORE_CLAIMS_MAX,
                                            [QUEUE_READS] = STORE_OTHERS_MAX,
                                            [QUEUE_DOWNLOADS] = STORE_DOWNLOADS_MAX};
    job_queue_t queue = queue_of(request);
    if (store->closing || store->due[queue] == due_max[queue]) {
        return false;
    }
    store->due[queue]++;
    uv_ref((uv_handle_t *)&store->replies_due);
    store_job_t *job = alloc_zeroed(1, sizeof *job);
    job->queue = queue;
    job->request = *request;
    uv_mutex_lock(&store->mutex);
    list_append(&store->queues[queue], &job->node);
    uv_cond_signal(&store->work_due);
    uv_mutex_unlock(&store->mutex);
    return true;
}

void store_report_health(store_t *store, store_health_fn *on_health)
{
    store->on_health = on_health;
}

void store_resume_replays(store_t *store, memory_share_t *payer)
{
    replay_builder_resume(store->builder, payer);
}

bool store_load_tournaments(store_t *store, stored_tournament_fn *take, void *context,
                            error_text_t *error)
{
    /* The store's thread may be doing its chores, so this has a connection of its own. */
    database_t *reader = database_connect(store->watch.path);
    bool is_loaded = tournaments_load(reader, take, context, error);
    database_close(reader);
    return is_loaded;
}

void store_cap_replays(store_t *store, int64_t bytes)
{
    uv_mutex_lock(&store->mutex);
    store->replay_cap = bytes;
    uv_mutex_unlock(&store->mutex);
}

void store_screen_lists(store_t *store, store_screen_t screen)
{
    store_screen_t *fresh = alloc_zeroed(1, sizeof *fresh);
    *fresh = screen;
    uv_mutex_lock(&store->mutex);
    free_screen(store->screen);
    store->screen = fresh;
    uv_mutex_unlock(&store->mutex);
}

static void turn_away(store_job_t *job)
{
    const store_request_t *request = &job->request;
    store_reply_t *reply = start_reply(job);
    reply->status = STORE_REFUSED;
    error_set(&reply->error, "the server is shutting down");
    if (request->kind == STORE_CLAIM) {
        reply->as.claimed.count = request->as.claim.count;
    } else if (request->kind == STORE_QUERY) {
        reply->as.page.query = request->as.query.scores;
        text_copy(reply->as.page.error, sizeof reply->as.page.error, reply->error.text);
    }
}

void store_close(store_t *store)
{
    uv_mutex_lock(&store->mutex);
    store->closing = true;
    store->saves_until = system_now() + CLOSING_TIME;
    store->database->lock_wait_ms = SHORT_LOCK_WAIT_MS;
    if (store->is_amending) {
        sqlite3_interrupt(store->database->connection);
    }
    uv_cond_signal(&store->work_due);
    uv_mutex_unlock(&store->mutex);
    uv_thread_join(&store->thread);
    close_files(store);
    drop_built(store);
    for (int32_t queue = QUEUE_CLAIMS; queue <= QUEUES; queue++) {
        list_t *jobs = queue < QUEUES ? &store->queues[queue] : &store->awaiting_replays;
        for (store_job_t *job; (job = take_job(jobs));) {
            turn_away(job);
            list_append(&store->done, &job->node);
        }
    }
    give_replies(&store->replies_due);
    uv_close((uv_handle_t *)&store->replies_due, free_store);
}
