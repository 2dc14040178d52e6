#include "client/tool/workers.h"

#include "platform/system.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#define REDRAW_TIME MILLISECONDS(100)

enum { BAR_WIDTH = 30 };

int32_t workers_default_count(void)
{
    return clamp_i32((int32_t)sysconf(_SC_NPROCESSORS_ONLN), 1, JOBS_MAX);
}

void workers_run(int32_t count, void *(*work)(void *context), void *context)
{
    pthread_t threads[JOBS_MAX];
    int32_t started = 0;
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, context) == 0) {
        started++;
    }
    work(context);
    while (started > 0) {
        pthread_join(threads[--started], NULL);
    }
}

progress_t progress_begin(bool also_in_logs)
{
    return (progress_t){isatty(STDERR_FILENO), also_in_logs, .tenths = -1};
}

void progress_show(progress_t *progress, int32_t done, int32_t total)
{
    int32_t tenths = (int32_t)((int64_t)done * 10 / total);
    if (progress->on_terminal ? system_now() < progress->due
                              : !progress->also_in_logs || tenths == progress->tenths) {
        return;
    }
    progress->due = system_now() + REDRAW_TIME;
    progress->tenths = tenths;
    char bar[BAR_WIDTH + 1] = {0};
    for (int64_t i = 0; i < BAR_WIDTH; i++) {
        bar[i] = (i + 1) * total <= (int64_t)done * BAR_WIDTH ? '#' : '.';
    }
    fprintf(stderr, "[%s] %d of %d matches%s", bar, done, total,
            progress->on_terminal ? "\033[K\r" : "\n");
}

void progress_clear(progress_t *progress)
{
    if (progress->on_terminal) {
        fputs("\033[K", stderr);
        progress->due = 0;
    }
}
