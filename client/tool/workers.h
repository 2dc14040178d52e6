/* Many matches on several threads, and a bar on standard error that says how far they are. */
#pragma once

#include "base/numbers.h"

#include <stdbool.h>

enum { JOBS_MAX = 64 };

/* One for each core. */
int32_t workers_default_count(void);

/* Returns when all have. If the system refuses a thread, the others do its share. */
void workers_run(int32_t count, void *(*work)(void *context), void *context);

/* One thread at a time may use it. */
typedef struct {
    bool on_terminal;
    bool also_in_logs; /* where it gets a line for each tenth */
    micros_t due;
    int32_t tenths;
} progress_t;

progress_t progress_begin(bool also_in_logs);
void progress_show(progress_t *progress, int32_t done, int32_t total);

/* Before anything else is printed. */
void progress_clear(progress_t *progress);
