/* Jobs wait here for a worker thread. Each address has a line of its own, and the line that has had
 * the least CPU goes next. So an address that asks for much delays only itself.
 *
 * A job cannot be interrupted. Long jobs therefore never get all the threads, and those of one line
 * get fewer still. Inside a line, the short jobs go first.
 *
 * This is only the order. Whoever runs the threads guards the queue and its lines with a lock. */
#pragma once

#include "base/list.h"
#include "base/numbers.h"

/* Starts zeroed, and must outlive its jobs. */
typedef struct {
    list_t node, short_jobs, long_jobs; /* in use only while jobs wait */
    int32_t waiting, long_running;
    micros_t served;
} job_line_t;

typedef struct job job_t;
typedef void job_done_fn(job_t *job, micros_t now);

struct job {
    void (*run)(job_t *job); /* on any thread, so it only computes with what the job holds */
    job_done_fn *done;       /* on the loop, once, whether it has run or not; may free the job */
    micros_t patience;       /* if not 0, it is given up after waiting this long */
    bool is_long;            /* it may take more than a millisecond */

    /* The worker fills these in. */
    bool has_run;
    micros_t waited, cpu;
    list_t node;

    /* work_submit() fills these in. */
    job_line_t *line;
    struct ip_usage *ip_usage;
    micros_t submitted;
};

enum { JOB_THREADS_MIN = 3 };

typedef struct {
    list_t lines;
    int32_t threads, long_running;
    micros_t served; /* of the line that went last; an idle line saves up no credit beyond it */
} job_queue_t;

void job_queue_init(job_queue_t *queue, int32_t threads);
void job_queue_add(job_queue_t *queue, job_t *job);

/* NULL if no job may start now. Run it if `has_run` is set, and call job_queue_finish() either way.
 */
job_t *job_queue_take(job_queue_t *queue, micros_t now);
void job_queue_finish(job_queue_t *queue, job_t *job, micros_t cpu);
