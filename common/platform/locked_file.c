#include "platform/locked_file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum { LOCK_TRIES = 400, LOCK_RETRY_MS = 5 };

/* A lock on a file keeps out only other processes. */
static pthread_mutex_t other_threads = PTHREAD_MUTEX_INITIALIZER;

static bool wait_for_lock(int file)
{
    for (int32_t i = 0; i < LOCK_TRIES; i++) {
        if (file_try_lock(file)) {
            return true;
        }
        uv_sleep(LOCK_RETRY_MS);
    }
    return false;
}

int locked_file_lock(const char *path, error_text_t *error)
{
    char lock_path[PATH_SIZE + 8];
    snprintf(lock_path, sizeof lock_path, "%s.lock", path);
    if (!file_make_folders_above(lock_path, error)) {
        return -1;
    }
    pthread_mutex_lock(&other_threads);
    int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (lock < 0) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        pthread_mutex_unlock(&other_threads);
    } else if (!wait_for_lock(lock)) {
        error_set(error, "cannot write %s: another program has locked it", path);
        locked_file_unlock(lock);
        lock = -1;
    }
    return lock;
}

void locked_file_unlock(int lock)
{
    close(lock);
    pthread_mutex_unlock(&other_threads);
}

bool locked_file_is_missing(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0;
}
