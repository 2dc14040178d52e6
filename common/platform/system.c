#include "platform/system.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

micros_t system_now(void)
{
    return (micros_t)(uv_hrtime() / 1000);
}

micros_t system_thread_cpu(void)
{
    struct timespec used = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return SECONDS(used.tv_sec) + used.tv_nsec / 1000;
}

void system_random(void *bytes, size_t size)
{
    if (uv_random(NULL, NULL, bytes, size, 0, NULL) != 0) {
        abort(); /* guessable seat keys would be worse */
    }
}

int64_t system_seed(void)
{
    uint64_t seed = 0;
    system_random(&seed, sizeof seed);
    return (int64_t)(seed >> 1);
}

void system_prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        /* Read-only, so that output still fails as it would have. */
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) {
            abort();
        }
    }
}

void system_lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static _Thread_local char shared[32 << 10];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(shared, sizeof shared);
}
