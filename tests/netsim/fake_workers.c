#include "tests/netsim/fake_workers.h"

void fake_workers_init(fake_workers_t *workers, uint64_t seed)
{
    *workers = (fake_workers_t){.rng.seed = seed};
    job_queue_init(&workers->queue, JOB_THREADS_MIN);
}

static bool runs_early(const fake_workers_t *workers, int32_t thread)
{
    return workers->threads[thread].ends % 2;
}

static void finish(fake_workers_t *workers, int32_t thread, server_t *server, micros_t now)
{
    job_t *job = workers->threads[thread].job;
    workers->threads[thread].job = NULL;
    if (job->has_run && !runs_early(workers, thread)) {
        job->run(job);
    }
    job_queue_finish(&workers->queue, job, now - workers->threads[thread].began);
    workers->jobs_done++;
    server_take_job(server, job, now);
}

static void start(fake_workers_t *workers, int32_t thread, micros_t now)
{
    job_t *job = workers->threads[thread].job = job_queue_take(&workers->queue, now);
    if (job) {
        int32_t spread = (int32_t)(workers->job_time_max - workers->job_time_min);
        micros_t time = workers->job_time_min + rng_below(&workers->rng, spread + 1);
        workers->threads[thread].began = now;
        workers->threads[thread].ends = now + (job->has_run ? time : 0);
        if (job->has_run && runs_early(workers, thread)) {
            job->run(job);
        }
    }
}

void fake_workers_advance(fake_workers_t *workers, server_t *server, micros_t now)
{
    for (int32_t thread = 0; thread < JOB_THREADS_MIN; thread++) {
        if (workers->threads[thread].job && workers->threads[thread].ends <= now) {
            finish(workers, thread, server, now);
        }
    }
    for (int32_t thread = 0; thread < JOB_THREADS_MIN; thread++) {
        if (!workers->threads[thread].job) {
            start(workers, thread, now);
        }
    }
}

micros_t fake_workers_deadline(const fake_workers_t *workers)
{
    micros_t deadline = NEVER;
    for (int32_t thread = 0; thread < JOB_THREADS_MIN; thread++) {
        if (workers->threads[thread].job) {
            deadline = min_i64(deadline, workers->threads[thread].ends);
        }
    }
    return deadline;
}

void fake_workers_drain(fake_workers_t *workers, server_t *server, micros_t now)
{
    for (int32_t thread = 0; thread < JOB_THREADS_MIN; thread++) {
        if (workers->threads[thread].job) {
            finish(workers, thread, server, now);
        }
    }
    for (job_t *job; (job = job_queue_take(&workers->queue, now));) {
        job->has_run = false;
        job_queue_finish(&workers->queue, job, 0);
        server_take_job(server, job, now);
    }
}
