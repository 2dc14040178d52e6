#include "server/io/workers.h"

#include "base/alloc.h"
#include "platform/system.h"

#include <stdlib.h>

enum { THREADS_MAX = 6, STACK_BYTES = 1 << 20 };

/* After this long of giving jobs back, the loop sees to its sockets and ticks first. */
#define RETURN_TIME_MAX MILLISECONDS(3)

struct workers {
    uv_async_t finishing;
    workers_return_fn *give_back;
    void *context;
    int32_t thread_count;
    uv_thread_t threads[THREADS_MAX];

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t changed;
    job_queue_t queue;
    list_t finished;
    bool closing; /* only the loop writes it */
};

static micros_t run(job_t *job)
{
    micros_t started = system_thread_cpu();
    job->run(job);
    return system_thread_cpu() - started;
}

static void work(void *argument)
{
    workers_t *workers = argument;
    uv_mutex_lock(&workers->lock);
    while (!workers->closing) {
        job_t *job = job_queue_take(&workers->queue, system_now());
        if (!job) {
            uv_cond_wait(&workers->changed, &workers->lock);
            continue;
        }
        /* This thread may have made room for one job, and then have taken another. */
        if (!list_is_empty(&workers->queue.lines)) {
            uv_cond_signal(&workers->changed);
        }
        uv_mutex_unlock(&workers->lock);
        micros_t cpu = job->has_run ? run(job) : 0;
        uv_mutex_lock(&workers->lock);
        job_queue_finish(&workers->queue, job, cpu);
        list_append(&workers->finished, &job->node);
        uv_async_send(&workers->finishing);
    }
    uv_mutex_unlock(&workers->lock);
}

static bool give_one_back(workers_t *workers)
{
    job_t *job = NULL;
    uv_mutex_lock(&workers->lock);
    if (!list_is_empty(&workers->finished)) {
        job = LIST_ITEM(workers->finished.next, job_t, node);
        list_remove(&job->node);
    }
    uv_mutex_unlock(&workers->lock);
    if (job) {
        workers->give_back(workers->context, job);
    }
    return job;
}

static void on_finishing(uv_async_t *async)
{
    workers_t *workers = async->data;
    micros_t until = system_now() + RETURN_TIME_MAX;
    while (give_one_back(workers)) {
        if (system_now() >= until) {
            uv_async_send(async);
            return;
        }
    }
}

workers_t *workers_open(uv_loop_t *loop, workers_return_fn *give_back, void *context,
                        error_text_t *error)
{
    /* One address may use two threads fewer for long jobs, which leaves a core for the loop. */
    int32_t cores = (int32_t)uv_available_parallelism();
    int32_t wanted = max_i32(JOB_THREADS_MIN, min_i32(cores + 1, THREADS_MAX));
    workers_t *workers = alloc_zeroed(1, sizeof *workers);
    workers->give_back = give_back;
    workers->context = context;
    job_queue_init(&workers->queue, wanted);
    list_init(&workers->finished);
    uv_mutex_init(&workers->lock);
    uv_cond_init(&workers->changed);
    uv_async_init(loop, &workers->finishing, on_finishing);
    workers->finishing.data = workers;
    uv_thread_options_t options = {.flags = UV_THREAD_HAS_STACK_SIZE, .stack_size = STACK_BYTES};
    for (; workers->thread_count < wanted; workers->thread_count++) {
        int status =
            uv_thread_create_ex(&workers->threads[workers->thread_count], &options, work, workers);
        if (status != 0) {
            error_set(error, "cannot start a worker thread: %s", uv_strerror(status));
            workers_close(workers);
            return NULL;
        }
    }
    return workers;
}

bool workers_submit(workers_t *workers, job_t *job)
{
    if (workers->closing) {
        return false;
    }
    uv_mutex_lock(&workers->lock);
    job_queue_add(&workers->queue, job);
    uv_mutex_unlock(&workers->lock);
    uv_cond_signal(&workers->changed);
    return true;
}

static void on_closed(uv_handle_t *handle)
{
    workers_t *workers = handle->data;
    uv_cond_destroy(&workers->changed);
    uv_mutex_destroy(&workers->lock);
    free(workers);
}

void workers_close(workers_t *workers)
{
    uv_mutex_lock(&workers->lock);
    workers->closing = true;
    uv_cond_broadcast(&workers->changed);
    uv_mutex_unlock(&workers->lock);
    for (int32_t i = 0; i < workers->thread_count; i++) {
        uv_thread_join(&workers->threads[i]);
    }
    for (job_t *job; (job = job_queue_take(&workers->queue, system_now()));) {
        job->has_run = false;
        job_queue_finish(&workers->queue, job, 0);
        list_append(&workers->finished, &job->node);
    }
    while (give_one_back(workers)) {
    }
    uv_close((uv_handle_t *)&workers->finishing, on_closed);
}
