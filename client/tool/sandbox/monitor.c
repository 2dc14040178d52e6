#define _GNU_SOURCE /* NOLINT: for syscall() */
#include "client/tool/sandbox/monitor.h"

#include "base/alloc.h"
#include "client/tool/external_bot/process.h"
#include "platform/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    PERIOD_MS = 25,
    /* A whole class may wait in a server's lobby, so a sandbox that sleeps is looked at less often.
     */
    QUIET_PERIOD_MS = 250,
    QUIET_SAMPLES = 40,
    /* The clock runs at least at this fraction of real time, so even a bot that hides its work in
     * short-lived children comes to an end. */
    SLOWEST_CLOCK = 100,
    FIELDS_BEFORE_TIMES = 11, /* in /proc/PID/stat, after the name */
    TIME_FIELDS = 4,          /* its own and its ended children's, in user and kernel mode */
};

struct monitor {
    int init;      /* a pidfd, which can be read once the sandbox is empty */
    int processes; /* the sandbox's own /proc */
    int disk;
    int32_t memory_mb;
    pthread_t thread;

    pthread_mutex_t lock; /* over all below */
    bool restarts;
    bool was_full; /* of processes */
    micros_t clock;
    error_text_t breach;
};

typedef struct {
    micros_t time, processor_time;
    int64_t memory_kb;
    int32_t threads;
    bool wants_core;
} sample_t;

#ifdef __linux__

#include <sys/syscall.h>

static int open_pidfd(pid_t pid)
{
    return (int)syscall(SYS_pidfd_open, pid, 0);
}

static void kill_sandbox(const monitor_t *monitor)
{
    syscall(SYS_pidfd_send_signal, monitor->init, SIGKILL, NULL, 0);
}

#else

static int open_pidfd(pid_t pid)
{
    (void)pid;
    errno = ENOSYS;
    return -1;
}

static void kill_sandbox(const monitor_t *monitor)
{
    (void)monitor;
}

#endif

static int open_below(int folder, const char *name, const char *below)
{
    char path[300];
    snprintf(path, sizeof path, "%s/%s", name, below);
    return openat(folder, path, O_RDONLY | O_CLOEXEC);
}

/* A process may end at any moment, and its files then read as empty. */
static void read_below(int folder, const char *name, const char *below, char *text, size_t size)
{
    int file = open_below(folder, name, below);
    ssize_t got = file < 0 ? 0 : read(file, text, size - 1);
    text[got > 0 ? got : 0] = 0;
    process_close(&file);
}

static DIR *list_below(int folder, const char *name, const char *below)
{
    int file = open_below(folder, name, below);
    DIR *list = file < 0 ? NULL : fdopendir(file);
    if (!list) {
        process_close(&file);
    }
    return list;
}

/* Closes the list at its end. */
static const char *next_number(DIR *list)
{
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        if (entry->d_name[0] >= '1' && entry->d_name[0] <= '9') {
            return entry->d_name;
        }
    }
    if (list) {
        closedir(list);
    }
    return NULL;
}

static int64_t status_number(const char *status, const char *key)
{
    const char *line = strstr(status, key);
    return line ? strtoll(line + strlen(key), NULL, 10) : 0;
}

static micros_t read_processor_time(const monitor_t *monitor, const char *pid)
{
    char stat[1024];
    read_below(monitor->processes, pid, "stat", stat, sizeof stat);
    char *rest = strrchr(stat, ')');
    for (int32_t field = 0; rest && field <= FIELDS_BEFORE_TIMES; field++) {
        rest = strchr(rest + 1, ' ');
    }
    int64_t ticks = 0;
    for (int32_t field = 0; rest && field < TIME_FIELDS; field++) {
        ticks += strtoll(rest, &rest, 10);
    }
    return SECONDS(ticks) / sysconf(_SC_CLK_TCK);
}

/* A forked child shares pages with its parent, and `status` counts them for both. Their true shares
 * take much longer to read, and a process can hide them. */
static int64_t read_memory_kb(int threads, const char *thread, const char *status, bool by_shares)
{
    int64_t tables_kb = status_number(status, "\nVmPTE:");
    char shares[2048] = "";
    if (by_shares) {
        read_below(threads, thread, "smaps_rollup", shares, sizeof shares);
    }
    if (strstr(shares, "\nPss_Anon:")) {
        return tables_kb + status_number(shares, "\nPss_Anon:") +
               status_number(shares, "\nSwapPss:");
    }
    return tables_kb + status_number(status, "\nRssAnon:") + status_number(status, "\nVmSwap:");
}

/* Every thread is read, because a first thread that has ended shows no memory. */
static void add_process(const monitor_t *monitor, const char *pid, bool by_shares, sample_t *sample)
{
    int64_t memory_kb = 0;
    DIR *threads = list_below(monitor->processes, pid, "task");
    for (const char *thread; (thread = next_number(threads));) {
        char status[4096];
        read_below(dirfd(threads), thread, "status", status, sizeof status);
        sample->threads++;
        sample->wants_core |= strstr(status, "\nState:\tR") != NULL;
        memory_kb =
            memory_kb ? memory_kb : read_memory_kb(dirfd(threads), thread, status, by_shares);
    }
    sample->memory_kb += memory_kb;
    sample->processor_time += read_processor_time(monitor, pid);
}

/* A single process meets the kernel's limit well before this one, so that it always fails at the
 * same place. */
static bool is_over_memory(const monitor_t *monitor, const sample_t *sample)
{
    return sample->memory_kb > (int64_t)monitor->memory_mb * 1024 * 5 / 4;
}

static sample_t take_sample(const monitor_t *monitor, bool by_shares)
{
    sample_t sample = {.time = system_now()};
    DIR *processes = list_below(monitor->processes, ".", ".");
    for (const char *pid; (pid = next_number(processes));) {
        add_process(monitor, pid, by_shares, &sample);
    }
    return sample;
}

/* Sleep is counted by short steps, so that a suspended laptop is not held against the bot. */
static micros_t time_spent(const sample_t *before, const sample_t *after, int period_ms)
{
    micros_t passed = min_i64(after->time - before->time, MILLISECONDS(2 * period_ms));
    return max_i64(after->processor_time - before->processor_time,
                   before->wants_core || after->wants_core ? passed / SLOWEST_CLOCK : passed);
}

static bool is_within_limits(const monitor_t *monitor, const sample_t *sample, error_text_t *breach)
{
    if (is_over_memory(monitor, sample)) {
        return FAIL(breach, "used more than %d MiB of memory", monitor->memory_mb);
    }
    struct statvfs disk;
    return fstatvfs(monitor->disk, &disk) != 0 ||
           disk.f_files - disk.f_ffree <= SANDBOX_FILES_MAX ||
           FAIL(breach, "made more than %d files", SANDBOX_FILES_MAX);
}

static void *watch(void *context)
{
    monitor_t *monitor = context;
    sample_t before = {.time = system_now(), .wants_core = true};
    int period_ms = PERIOD_MS;
    int32_t quiet_samples = 0;
    while (poll(&(struct pollfd){.fd = monitor->init, .events = POLLIN}, 1, period_ms) <= 0) {
        sample_t sample = take_sample(monitor, false);
        sample = is_over_memory(monitor, &sample) ? take_sample(monitor, true) : sample;
        pthread_mutex_lock(&monitor->lock);
        bool is_quiet = !monitor->restarts && !sample.wants_core &&
                        sample.processor_time == before.processor_time;
        quiet_samples = is_quiet ? min_i32(quiet_samples + 1, QUIET_SAMPLES) : 0;
        monitor->clock =
            monitor->restarts ? 0 : monitor->clock + time_spent(&before, &sample, period_ms);
        monitor->restarts = false;
        monitor->was_full |= sample.threads >= SANDBOX_THREADS_MAX;
        if (!monitor->breach.text[0] && !is_within_limits(monitor, &sample, &monitor->breach)) {
            kill_sandbox(monitor);
        }
        pthread_mutex_unlock(&monitor->lock);
        before = sample;
        period_ms = quiet_samples == QUIET_SAMPLES ? QUIET_PERIOD_MS : PERIOD_MS;
    }
    return NULL;
}

static void release(monitor_t *monitor)
{
    process_close(&monitor->init);
    process_close(&monitor->processes);
    process_close(&monitor->disk);
    free(monitor);
}

monitor_t *monitor_start(pid_t init, int32_t memory_mb)
{
    char root[64];
    snprintf(root, sizeof root, "/proc/%d/root", (int)init);
    monitor_t *monitor = alloc_zeroed(1, sizeof *monitor);
    *monitor = (monitor_t){.init = open_pidfd(init),
                           .processes = open_below(AT_FDCWD, root, "proc"),
                           .disk = open_below(AT_FDCWD, root, "tmp"),
                           .memory_mb = memory_mb,
                           .lock = PTHREAD_MUTEX_INITIALIZER};
    int status_code = monitor->init < 0 || monitor->processes < 0 || monitor->disk < 0
                          ? errno
                          : pthread_create(&monitor->thread, NULL, watch, monitor);
    if (status_code) {
        release(monitor);
        errno = status_code;
        return NULL;
    }
    return monitor;
}

void monitor_restart_clock(monitor_t *monitor)
{
    pthread_mutex_lock(&monitor->lock);
    monitor->restarts = true;
    monitor->clock = 0;
    pthread_mutex_unlock(&monitor->lock);
}

micros_t monitor_clock(monitor_t *monitor)
{
    pthread_mutex_lock(&monitor->lock);
    micros_t clock = monitor->clock;
    pthread_mutex_unlock(&monitor->lock);
    return clock;
}

/* In the words of C and Python, of dash, and of Python's threads. */
static bool tells_of_failed_fork(const char *errors)
{
    return (strstr(errors, "fork") && strstr(errors, strerror(EAGAIN))) ||
           strstr(errors, "Cannot fork") || strstr(errors, "can't start new thread");
}

/* Which process of a fork bomb fails first is luck, and so is whether the bot then crashes or
 * hangs. All of that gets one reason. A bomb can be over between two samples, so its own words
 * count too. */
bool monitor_find_breach(monitor_t *monitor, const char *errors, error_text_t *breach)
{
    pthread_mutex_lock(&monitor->lock);
    *breach = monitor->breach;
    if (monitor->was_full || tells_of_failed_fork(errors)) {
        error_set(breach, "failed at the limit of %d processes and threads", SANDBOX_THREADS_MAX);
    }
    pthread_mutex_unlock(&monitor->lock);
    return breach->text[0];
}

void monitor_stop(monitor_t *monitor)
{
    if (monitor) {
        kill_sandbox(monitor);
        pthread_join(monitor->thread, NULL);
        release(monitor);
    }
}
