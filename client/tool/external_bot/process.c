#define _GNU_SOURCE /* NOLINT: for posix_spawn_file_actions_addclosefrom_np() */
#include "client/tool/external_bot/process.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "client/tool/server_args.h"
#include "platform/system.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

#ifndef __linux__
extern char **environ;
#endif

#define GUARD_SCRIPT "read -r line; kill -s KILL -- -$$"

enum { STREAMS = 3, PIPES_MAX = 6, FINISH_MS = 60000, FINISH_SIZE_MAX = 1 << 20 };

static bool same_variable(const char *a, const char *b)
{
    return strncmp(a, b, strcspn(b, "=") + 1) == 0;
}

/* Python would otherwise hold answers back in a buffer, and order sets differently in each run. */
static char **make_environment(void)
{
    static char *const added[] = {"PYTHONUNBUFFERED=1", "PYTHONHASHSEED=0"};
    size_t count = 0;
    while (environ[count]) {
        count++;
    }
    char **variables = alloc_zeroed(count + COUNT_OF(added) + 1, sizeof *variables);
    size_t used = 0;
    for (; used < COUNT_OF(added); used++) {
        variables[used] = added[used];
    }
    for (size_t i = 0; i < count; i++) {
        if (!same_variable(environ[i], added[0]) && !same_variable(environ[i], added[1]) &&
            !same_variable(environ[i], PASSWORD_VARIABLE "=") &&
            !same_variable(environ[i], HOST_KEY_VARIABLE "=")) {
            variables[used++] = environ[i];
        }
    }
    return variables;
}

/* Returns an errno. */
static int close_the_rest(posix_spawn_file_actions_t *actions, int first)
{
#ifdef __GLIBC__
    return posix_spawn_file_actions_addclosefrom_np(actions, first);
#else
    (void)actions, (void)first;
    return ENOSYS;
#endif
}

typedef struct {
    char *const *words;
    bool is_bare;
    int count;
    int descriptors[PIPES_MAX]; /* by their numbers in the child; -1 for /dev/null */
} child_t;

/* A group of 0 is a new one. Returns an errno. */
static int spawn(const child_t *child, pid_t group, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; number < child->count; number++) {
        if (child->descriptors[number] < 0) {
            posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(&actions, child->descriptors[number], number);
        }
    }
    int status_code = child->is_bare ? close_the_rest(&actions, child->count) : 0;
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    char **environment = child->is_bare ? alloc_zeroed(1, sizeof(char *)) : make_environment();
    status_code = status_code ? status_code
                              : posix_spawnp(pid, child->words[0], &actions, &attributes,
                                             child->words, environment);
    *pid = status_code ? 0 : *pid;
    free(environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return status_code;
}

/* libuv's pipes close on exec from the start, so no other thread's child can hold one open. The
 * child's end gets a high number, so that putting one in its place cannot overwrite another. */
static int open_pipe(int *ours, int *theirs, bool we_write)
{
    uv_file ends[2];
    *ours = *theirs = -1;
    int status_code =
        -uv_pipe(ends, we_write ? 0 : UV_NONBLOCK_PIPE, we_write ? UV_NONBLOCK_PIPE : 0);
    if (!status_code) {
        *ours = ends[we_write];
        *theirs = fcntl(ends[!we_write], F_DUPFD_CLOEXEC, PIPES_MAX);
        status_code = *theirs < 0 ? errno : 0;
        close(ends[!we_write]);
    }
    return status_code;
}

/* Opens the child's descriptors, of which those past the streams are described by the last two. */
static bool start(process_t *process, child_t *child, const bool *we_write, int *pipes,
                  error_text_t *error)
{
    const int count = child->count;
    assert(count == STREAMS || (we_write && pipes && count <= PIPES_MAX));
    *process = PROCESS_NONE;
    char *guard_words[] = {"/bin/sh", "-c", GUARD_SCRIPT, NULL};
    child_t guard = {guard_words, .count = STREAMS, .descriptors = {-1, -1, -1}};
    int *streams[STREAMS] = {&process->input, &process->output, &process->errors};
    int status_code = open_pipe(&process->lifeline, &guard.descriptors[0], true);
    for (int number = 0; number < count; number++) {
        bool is_stream = number < STREAMS;
        int fault = open_pipe(is_stream ? streams[number] : &pipes[number - STREAMS],
                              &child->descriptors[number],
                              is_stream ? number == STDIN_FILENO : we_write[number - STREAMS]);
        status_code = status_code ? status_code : fault;
    }
    status_code = status_code ? status_code : spawn(&guard, 0, &process->guard);
    status_code = status_code ? status_code : spawn(child, process->guard, &process->pid);
    process_close(&guard.descriptors[0]);
    for (int number = 0; number < count; number++) {
        process_close(&child->descriptors[number]);
        if (status_code && number >= STREAMS) {
            process_close(&pipes[number - STREAMS]);
        }
    }
    if (status_code) {
        process_end(process);
    }
    return !status_code || FAIL(error, "cannot start %s: %s",
                                child->is_bare ? child->words[0] : "a bot", strerror(status_code));
}

bool process_start(process_t *process, const char *command, error_text_t *error)
{
    char *words[] = {"/bin/sh", "-c", (char *)command, NULL};
    return start(process, &(child_t){words, .count = STREAMS}, NULL, NULL, error);
}

bool process_start_bare(process_t *process, char *const *words, const bool *we_write, int *pipes,
                        int count, error_text_t *error)
{
    child_t child = {words, .is_bare = true, .count = STREAMS + count};
    return start(process, &child, we_write, pipes, error);
}

static void collect(int *descriptor, bytes_t *text)
{
    uint8_t block[4096];
    ssize_t got = *descriptor < 0 ? 0 : read(*descriptor, block, sizeof block);
    if (got > 0 && text->size < FINISH_SIZE_MAX) {
        bytes_add(text, block, (size_t)got);
    } else if (got >= 0 || (errno != EAGAIN && errno != EINTR)) {
        process_close(descriptor);
    }
}

bool process_finish(process_t *process, bytes_t *output, error_text_t *error)
{
    process_close(&process->input);
    bytes_t errors = {0};
    micros_t deadline = system_now() + MILLISECONDS(FINISH_MS);
    while ((process->output >= 0 || process->errors >= 0 || !process_has_ended(process)) &&
           system_now() < deadline) {
        struct pollfd polled[] = {{.fd = process->output, .events = POLLIN},
                                  {.fd = process->errors, .events = POLLIN}};
        poll(polled, COUNT_OF(polled), process->output < 0 && process->errors < 0 ? 1 : 1000);
        collect(&process->output, output);
        collect(&process->errors, &errors);
    }
    bool ended = process_has_ended(process);
    span_t last = span_of_text(ended ? "it failed without a word" : "it did not end in a minute");
    for (lines_t lines = {.rest = bytes_span(&errors)}; ended && lines_next(&lines);) {
        last = lines.line;
    }
    bool done = (ended && process->status == 0) ||
                FAIL(error, "%.*s", (int)last.size, (const char *)last.data);
    bytes_free(&errors);
    process_end(process);
    return done;
}

bool process_has_ended(process_t *process)
{
    if (process->pid && waitpid(process->pid, &process->status, WNOHANG) != 0) {
        process->pid = 0;
    }
    return !process->pid;
}

void process_kill(const process_t *process)
{
    if (process->guard) {
        kill(-process->guard, SIGKILL);
    }
}

void process_close(int *descriptor)
{
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

static void kill_and_wait(pid_t pid)
{
    if (pid) {
        kill(pid, SIGKILL); /* it may have left the group */
        while (waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}

void process_end(process_t *process)
{
    process_kill(process);
    kill_and_wait(process->pid);
    kill_and_wait(process->guard);
    process->pid = process->guard = 0;
    process_close(&process->lifeline);
    process_close(&process->input);
    process_close(&process->output);
    process_close(&process->errors);
}
