#include "client/tool/external_bot/process.h"

#include "base/alloc.h"
#include "client/tool/server_args.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

extern char **environ;

#define GUARD_SCRIPT "read -r line; kill -s KILL -- -$$"

enum { STREAMS = 3 };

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

/* A stream of -1 is /dev/null, and a group of 0 a new one. Returns an errno. */
static int spawn(const char *script, const int streams[STREAMS], pid_t group, pid_t *pid)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAMS; stream++) {
        if (streams[stream] < 0) {
            posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
        } else {
            posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
        }
    }
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    char **environment = make_environment();
    char *words[] = {"sh", "-c", (char *)script, NULL};
    int status_code = posix_spawn(pid, "/bin/sh", &actions, &attributes, words, environment);
    *pid = status_code ? 0 : *pid;
    free(environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return status_code;
}

/* libuv's pipes close on exec from the start, so no other thread's child can hold one open. */
static int open_pipe(int *ours, int *theirs, bool we_write)
{
    uv_file ends[2];
    int status_code =
        -uv_pipe(ends, we_write ? 0 : UV_NONBLOCK_PIPE, we_write ? UV_NONBLOCK_PIPE : 0);
    *ours = status_code ? -1 : ends[we_write];
    *theirs = status_code ? -1 : ends[!we_write];
    return status_code;
}

bool process_start(process_t *process, const char *command, error_text_t *error)
{
    *process = (process_t){.lifeline = -1, .input = -1, .output = -1, .errors = -1};
    int guards[STREAMS] = {-1, -1, -1};
    int theirs[STREAMS] = {-1, -1, -1};
    int status_code = open_pipe(&process->lifeline, &guards[0], true);
    status_code = status_code ? status_code : open_pipe(&process->input, &theirs[0], true);
    status_code = status_code ? status_code : open_pipe(&process->output, &theirs[1], false);
    status_code = status_code ? status_code : open_pipe(&process->errors, &theirs[2], false);
    status_code = status_code ? status_code : spawn(GUARD_SCRIPT, guards, 0, &process->guard);
    status_code = status_code ? status_code : spawn(command, theirs, process->guard, &process->pid);
    for (int stream = 0; stream < STREAMS; stream++) {
        process_close(&guards[stream]);
        process_close(&theirs[stream]);
    }
    if (status_code) {
        process_end(process);
    }
    return !status_code || FAIL(error, "cannot start a bot: %s", strerror(status_code));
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
