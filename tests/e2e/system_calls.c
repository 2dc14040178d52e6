/* For LD_PRELOAD. It notes each sync and rename in the file that CALLS_LOG names, and makes the
 * lookup of slow.test take 5 s, as glibc's does after one silent name server. That of silent.test
 * never ends. */
#define _GNU_SOURCE /* NOLINT: for RTLD_NEXT */

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static void note(const char *call, const char *first, const char *second)
{
    const char *path = getenv("CALLS_LOG");
    int log = path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600) : -1;
    if (log >= 0) {
        dprintf(log, "%s\t%s\t%s\n", call, first, second);
        close(log);
    }
}

static int note_and_sync(int file, long call)
{
    char link[64];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) > 0) {
        note("sync", path, "");
    }
    return (int)syscall(call, file);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved names */
int fsync(int file)
{
    return note_and_sync(file, SYS_fsync);
}

int fdatasync(int file)
{
    return note_and_sync(file, SYS_fdatasync);
}

int rename(const char *from, const char *to)
{
    note("rename", from, to);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int getaddrinfo(const char *host, const char *port, const struct addrinfo *hints,
                struct addrinfo **found)
{
    int (*real)(const char *, const char *, const struct addrinfo *, struct addrinfo **);
    *(void **)&real = dlsym(RTLD_NEXT, "getaddrinfo");
    while (host && strcmp(host, "silent.test") == 0) {
        note("lookup", host, "");
        sleep(3600);
    }
    if (host && strcmp(host, "slow.test") == 0) {
        sleep(5);
        host = "127.0.0.1";
    }
    return real(host, port, hints, found);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
