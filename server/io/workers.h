/* The threads that run the core's jobs, in the order of server/core/job_queue.h. They are not
 * libuv's pool, which takes jobs as they come, and which name lookups share. */
#pragma once

#include "base/error.h"
#include "server/core/job_queue.h"

#include <uv.h>

typedef struct workers workers_t;

/* Gets each job back, on the loop. */
typedef void workers_return_fn(void *context, job_t *job);

workers_t *workers_open(uv_loop_t *loop, workers_return_fn *give_back, void *context,
                        error_text_t *error);

/* False once they are closing. */
bool workers_submit(workers_t *workers, job_t *job);

/* Waits for the jobs that are running, and gives back all the others without running them. The
 * memory is freed when the loop next runs. */
void workers_close(workers_t *workers);
