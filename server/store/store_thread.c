#include "server/store/store_thread.h"

#include "base/alloc.h"
#include "base/list.h"
#include "base/text.h"
#include "server/store/requests.h"
#include "server/store/score_file.h"
#include "server/store/screening.h"
#include "server/store/tournaments.h"

#include <assert.h>
#include <openssl/crypto.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

/* Saves that share a commit share its wait for the disk, but the first waits for all the builds. */
enum { BATCH_MAX = 32 };

typedef enum { QUEUE_SAVES, QUEUE_CLAIMS, QUEUE_READS, QUEUES } job_queue_t;

typedef struct {
    list_t node;
    store_request_t request;
    store_reply_t *reply; /* large, so a job has none while it waits */
    bytes_t replay;
    bool built;
} job_t;

struct store {
    database_t *database; /* the thread's own while it runs */
    uv_thread_t thread;
    uv_async_t replies_due;

    /* The loop's own */
    store_reply_fn *on_reply;
    void *context;
    int32_t due[QUEUES];
    uv_thread_t builder; /* started for the first replay of a large world, which takes seconds */
    bool has_builder;

    /* Under the mutex. Only the loop sets the flags and the cap. */
    uv_mutex_t mutex;
    uv_cond_t work_due;
    list_t queues[QUEUES];
    list_t done;
    bool closing;
    uv_cond_t build_due;
    list_t builds;
    bool builder_closing;
    int64_t replay_cap;
    store_screen_t *screen; /* a new one, until the thread takes it */
};

static void free_screen(store_screen_t *screen)
{
    if (screen) {
        bytes_free(&screen->banned_keys);
        bytes_free(&screen->maze_names);
        free(screen);
    }
}

static job_t *take_job(list_t *list)
{
    if (list_is_empty(list)) {
        return NULL;
    }
    job_t *job = LIST_ITEM(list->next, job_t, node);
    list_remove(&job->node);
    return job;
}

static store_reply_t *start_reply(job_t *job)
{
    job->reply = alloc_zeroed(1, sizeof *job->reply);
    job->reply->kind = job->request.kind;
    job->reply->ticket = job->request.ticket;
    return job->reply;
}

static void build_replay(job_t *job)
{
    const replay_job_t *replay = &job->request.as.save.replay;
    if (replay->build && !job->built) {
        replay->build(replay->source, &job->replay);
    }
    job->built = true;
}

static void build_slow_replays(void *argument)
{
    store_t *store = argument;
    uv_mutex_lock(&store->mutex);
    while (!store->builder_closing || !list_is_empty(&store->builds)) {
        job_t *job = take_job(&store->builds);
        if (!job) {
            uv_cond_wait(&store->build_due, &store->mutex);
            continue;
        }
        uv_mutex_unlock(&store->mutex);
        build_replay(job);
        uv_mutex_lock(&store->mutex);
        list_append(&store->queues[QUEUE_SAVES], &job->node);
        uv_cond_signal(&store->work_due);
    }
    uv_mutex_unlock(&store->mutex);
}

static void run_saves(database_t *database, job_t *const *jobs, size_t count)
{
    save_task_t tasks[BATCH_MAX];
    /* Built first, so that other servers do not wait for our lock meanwhile. */
    for (size_t i = 0; i < count; i++) {
        const store_save_t *save = &jobs[i]->request.as.save;
        build_replay(jobs[i]);
        tasks[i] = (save_task_t){save, bytes_span(&jobs[i]->replay), start_reply(jobs[i])};
    }
    request_saves(database, tasks, count, time(NULL));
    for (size_t i = 0; i < count; i++) {
        bytes_free(&jobs[i]->replay);
    }
}

static void run_jobs(database_t *database, job_t *const *jobs, size_t count)
{
    const store_request_t *request = &jobs[0]->request;
    if (request->kind == STORE_SAVE) {
        run_saves(database, jobs, count);
        return;
    }
    assert(count == 1);
    store_reply_t *reply = start_reply(jobs[0]);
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
        request_amend(database, &request->as.amend, now, reply);
        break;
    case STORE_TOURNAMENT:
        request_tournament(database, &request->as.tournament, reply);
        break;
    case STORE_INVITE:
        request_invite(database, &request->as.invite, now, reply);
        break;
    case STORE_VOID:
        request_void(database, &request->as.voiding, reply);
        break;
    case STORE_BRIEFING:
        request_briefing(database, &request->as.briefing, reply);
        break;
    case STORE_REPLAY:
        request_replay(database, &request->as.replay, reply);
        break;
    }
}

/* A batch of saves, or else one other job. */
static size_t take_work(store_t *store, job_t *jobs[BATCH_MAX])
{
    size_t count = 0;
    while (count < BATCH_MAX && !list_is_empty(&store->queues[QUEUE_SAVES])) {
        jobs[count++] = take_job(&store->queues[QUEUE_SAVES]);
    }
    for (int32_t queue = QUEUE_CLAIMS; count == 0 && !store->closing && queue < QUEUES; queue++) {
        jobs[0] = take_job(&store->queues[queue]);
        count = jobs[0] != NULL;
    }
    return count;
}

static void work(void *argument)
{
    store_t *store = argument;
    uv_mutex_lock(&store->mutex);
    for (;;) {
        job_t *jobs[BATCH_MAX];
        size_t count = take_work(store, jobs);
        if (count == 0 && store->closing) {
            break;
        }
        if (count == 0) {
            uv_cond_wait(&store->work_due, &store->mutex);
            continue;
        }
        store->database->replay_cap = store->replay_cap;
        store_screen_t *screen = store->screen;
        store->screen = NULL;
        uv_mutex_unlock(&store->mutex);
        if (screen) {
            screening_set(store->database, screen);
            free_screen(screen);
        }
        run_jobs(store->database, jobs, count);
        uv_mutex_lock(&store->mutex);
        for (size_t i = 0; i < count; i++) {
            list_append(&store->done, &jobs[i]->node);
        }
        uv_async_send(&store->replies_due);
    }
    uv_mutex_unlock(&store->mutex);
}

static job_queue_t queue_of(store_kind_t kind)
{
    bool is_read = kind == STORE_QUERY || kind == STORE_REPLAY || kind == STORE_ARCHIVE;
    return kind == STORE_SAVE ? QUEUE_SAVES : is_read ? QUEUE_READS : QUEUE_CLAIMS;
}

static void give_reply(store_t *store, job_t *job)
{
    const replay_job_t *replay = &job->request.as.save.replay;
    if (job->request.kind == STORE_SAVE && replay->release) {
        replay->release(replay->source);
    }
    store->due[queue_of(job->request.kind)]--;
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
    for (job_t *job; (job = take_job(&store->done));) {
        list_append(&ready, &job->node);
    }
    uv_mutex_unlock(&store->mutex);
    LIST_EACH (node, &ready) {
        give_reply(store, LIST_ITEM(node, job_t, node));
    }
    if (store->due[QUEUE_SAVES] + store->due[QUEUE_CLAIMS] + store->due[QUEUE_READS] == 0) {
        uv_unref((uv_handle_t *)replies_due);
    }
}

static void free_store(uv_handle_t *replies_due)
{
    store_t *store = replies_due->data;
    free_screen(store->screen);
    uv_cond_destroy(&store->build_due);
    uv_cond_destroy(&store->work_due);
    uv_mutex_destroy(&store->mutex);
    free(store);
}

store_t *store_open(uv_loop_t *loop, const char *folder, store_reply_fn *on_reply, void *context,
                    error_text_t *error)
{
    signal(SIGXFSZ, SIG_IGN); /* a limit on file sizes should fail a save, not end the server */
    database_t *database = score_file_open(folder, &SCORES_SCHEMA, error);
    if (!database) {
        return NULL;
    }
    /* If there is still no room for this, the next start or erasure tries again. */
    request_finish_erasures(database, &(error_text_t){0});
    store_t *store = alloc_zeroed(1, sizeof *store);
    *store = (store_t){.database = database, .on_reply = on_reply, .context = context};
    for (int32_t queue = 0; queue < QUEUES; queue++) {
        list_init(&store->queues[queue]);
    }
    list_init(&store->done);
    list_init(&store->builds);
    if (uv_mutex_init(&store->mutex) || uv_cond_init(&store->work_due) ||
        uv_cond_init(&store->build_due) || uv_async_init(loop, &store->replies_due, give_replies)) {
        abort(); /* out of memory: the loop already has the descriptor that the handle uses */
    }
    store->replies_due.data = store;
    uv_unref((uv_handle_t *)&store->replies_due);
    int status_code = uv_thread_create(&store->thread, work, store);
    if (status_code) {
        error_set(error, "cannot start a thread for the scores: %s", uv_strerror(status_code));
        database_close(database);
        uv_close((uv_handle_t *)&store->replies_due, free_store);
        return NULL;
    }
    return store;
}

bool store_submit(store_t *store, const store_request_t *request)
{
    static const int32_t due_max[QUEUES] = {STORE_SAVES_MAX, STORE_CLAIMS_MAX, STORE_OTHERS_MAX};
    job_queue_t queue = queue_of(request->kind);
    if (store->closing || store->due[queue] == due_max[queue]) {
        return false;
    }
    store->due[queue]++;
    uv_ref((uv_handle_t *)&store->replies_due);
    job_t *job = alloc_zeroed(1, sizeof *job);
    job->request = *request;
    bool is_slow = queue == QUEUE_SAVES && mode_is_world(request->as.save.settings.mode);
    if (is_slow && !store->has_builder) {
        store->has_builder = uv_thread_create(&store->builder, build_slow_replays, store) == 0;
    }
    is_slow &= store->has_builder;
    uv_mutex_lock(&store->mutex);
    list_append(is_slow ? &store->builds : &store->queues[queue], &job->node);
    uv_cond_signal(is_slow ? &store->build_due : &store->work_due);
    uv_mutex_unlock(&store->mutex);
    return true;
}

bool store_load_tournaments(store_t *store, stored_tournament_fn *take, void *context,
                            error_text_t *error)
{
    return tournaments_load(store->database, take, context, error);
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

static void turn_away(job_t *job)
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
    if (store->has_builder) {
        uv_mutex_lock(&store->mutex);
        store->builder_closing = true;
        uv_cond_signal(&store->build_due);
        uv_mutex_unlock(&store->mutex);
        uv_thread_join(&store->builder);
    }
    uv_mutex_lock(&store->mutex);
    store->closing = true;
    uv_cond_signal(&store->work_due);
    uv_mutex_unlock(&store->mutex);
    uv_thread_join(&store->thread);
    database_close(store->database);
    for (int32_t queue = QUEUE_CLAIMS; queue < QUEUES; queue++) {
        for (job_t *job; (job = take_job(&store->queues[queue]));) {
            turn_away(job);
            list_append(&store->done, &job->node);
        }
    }
    give_replies(&store->replies_due);
    uv_close((uv_handle_t *)&store->replies_due, free_store);
}
