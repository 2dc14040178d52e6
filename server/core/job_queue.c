#include "server/core/job_queue.h"

#include <assert.h>

void job_queue_init(job_queue_t *queue, int32_t threads)
{
    assert(threads >= JOB_THREADS_MIN);
    *queue = (job_queue_t){.threads = threads};
    list_init(&queue->lines);
}

void job_queue_add(job_queue_t *queue, job_t *job)
{
    job_line_t *line = job->line;
    if (line->waiting++ == 0) {
        list_init(&line->short_jobs);
        list_init(&line->long_jobs);
        list_append(&queue->lines, &line->node);
        line->served = max_i64(line->served, queue->served);
    }
    list_append(job->is_long ? &line->long_jobs : &line->short_jobs, &job->node);
}

static bool may_go(const job_queue_t *queue, const job_line_t *line)
{
    return !list_is_empty(&line->short_jobs) ||
           (queue->long_running < queue->threads - 1 && line->long_running < queue->threads - 2);
}

job_t *job_queue_take(job_queue_t *queue, micros_t now)
{
    job_line_t *best = NULL;
    LIST_EACH (node, &queue->lines) {
        job_line_t *line = LIST_ITEM(node, job_line_t, node);
        if (may_go(queue, line) && (!best || line->served < best->served)) {
            best = line;
        }
    }
    if (!best) {
        return NULL;
    }
    const list_t *jobs = list_is_empty(&best->short_jobs) ? &best->long_jobs : &best->short_jobs;
    job_t *job = LIST_ITEM(jobs->next, job_t, node);
    list_remove(&job->node);
    if (--best->waiting == 0) {
        list_remove(&best->node);
    }
    queue->served = max_i64(queue->served, best->served);
    queue->long_running += job->is_long;
    best->long_running += job->is_long;
    job->waited = now - job->submitted;
    job->has_run = !job->patience || job->waited <= job->patience;
    return job;
}

void job_queue_finish(job_queue_t *queue, job_t *job, micros_t cpu)
{
    queue->long_running -= job->is_long;
    job->line->long_running -= job->is_long;
    job->line->served += cpu;
    job->cpu = cpu;
}
