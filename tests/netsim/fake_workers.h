/* Worker threads in virtual time. They take jobs in the real order, and each job lasts for a while
 * that the test chooses. */
#pragma once

#include "base/hash.h"
#include "server/core/server.h"

typedef struct {
    micros_t job_time_min, job_time_max; /* may change at any time */
    rng_t rng;
    job_queue_t queue;
    struct {
        job_t *job;
        micros_t began, ends;
    } threads[JOB_THREADS_MIN];
    int32_t jobs_done;
} fake_workers_t;

void fake_workers_init(fake_workers_t *workers, uint64_t seed);

/* Gives back the jobs whose time is up, and starts others. A job runs at its start or at its end,
 * so that the server cannot count on either. */
void fake_workers_advance(fake_workers_t *workers, server_t *server, micros_t now);
micros_t fake_workers_deadline(const fake_workers_t *workers);

/* Gives back every job, as at a stop. */
void fake_workers_drain(fake_workers_t *workers, server_t *server, micros_t now);
