/* The clock and secure random numbers. The code that does no I/O gets both as arguments instead. */
#pragma once

#include "base/numbers.h"

#include <uv.h>

micros_t system_now(void);

/* The CPU time of the calling thread. Unlike system_now(), it is a real system call. */
micros_t system_thread_cpu(void);

void system_random(void *bytes, size_t size);

/* From 0 to INT64_MAX. */
int64_t system_seed(void);

/* Makes a write to a closed pipe or socket return an error instead of ending the program, and fills
 * any closed standard stream with /dev/null, so that no socket can take its number. */
void system_prepare_process(void);

/* The buffer for libuv's reads. A thread has only one, so use up each read before the next. */
void system_lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer);
