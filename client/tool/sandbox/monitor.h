/* Watches a running sandbox from outside, on a thread of its own.
 *
 * The kernel limits each process, and the size of the disk. The monitor adds what only a cgroup
 * could limit otherwise, which few users may make: the memory of all processes together, and the
 * count of files. It also keeps the bot's clock, which stands still while the bot waits for a core.
 */
#pragma once

#include "base/error.h"
#include "base/numbers.h"

#include <sys/types.h>

enum { SANDBOX_FILES_MAX = 20000, SANDBOX_THREADS_MAX = 64 /* and processes */ };

typedef struct monitor monitor_t;

/* `init` is the sandbox's first process, whose mounts are complete. NULL, with errno, on failure.
 */
monitor_t *monitor_start(pid_t init, int32_t memory_mb);

void monitor_restart_clock(monitor_t *monitor);

/* The processor time of all its processes since then, and the time in which they all slept. */
micros_t monitor_clock(monitor_t *monitor);

/* Whether a limit is why the bot has failed, given the end of its error output. If so, `breach`
 * gets the rest of a sentence that begins with "it". */
bool monitor_find_breach(monitor_t *monitor, const char *errors, error_text_t *breach);

/* Ends the sandbox, and returns when its last process is gone. Takes NULL too. */
void monitor_stop(monitor_t *monitor);
