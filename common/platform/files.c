#include "platform/files.h"

#include "base/product.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static bool read_stream(FILE *stream, const char *name, size_t size_max, bytes_t *content,
                        error_text_t *error)
{
    struct stat status;
    bool too_long = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
                    (uintmax_t)status.st_size > size_max;
    for (size_t total = 0; !too_long && !feof(stream);) {
        uint8_t block[16384];
        size_t size = fread(block, 1, sizeof block, stream);
        if (ferror(stream)) {
            return FAIL(error, "cannot read %s: %s", name, strerror(errno));
        }
        bytes_add(content, block, size);
        total += size;
        too_long = total > size_max;
    }
    if (too_long) {
        bool large = size_max >= 1 << 20;
        return FAIL(error, "%s is over the limit of %zu %s", name, size_max >> (large ? 20 : 10),
                    large ? "MiB" : "KiB");
    }
    return true;
}

bool file_read(const char *path, size_t size_max, bytes_t *content, error_text_t *error)
{
    if (strcmp(path, "-") == 0) {
        return read_stream(stdin, "standard input", size_max, content, error);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return FAIL(error, "cannot open %s: %s", path, strerror(errno));
    }
    bool done = read_stream(stream, path, size_max, content, error);
    fclose(stream);
    return done;
}

bool file_make_folders_above(char *path, error_text_t *error)
{
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        int status_code = mkdir(path, 0700) == 0 ? 0 : errno;
        made = status_code == 0 || access(path, F_OK) == 0 ||
               FAIL(error, "cannot make the folder %s: %s", path, strerror(status_code));
        if (status_code == 0) {
            file_sync_folder_of(path);
        }
        *slash = '/';
    }
    return made;
}

bool file_check_folder(const char *path, error_text_t *error)
{
    char nearest[PATH_SIZE];
    snprintf(nearest, sizeof nearest, "%s", path);
    struct stat status;
    while (stat(nearest, &status) != 0) {
        char *slash = strrchr(nearest, '/');
        if (errno != ENOENT || strcmp(nearest, ".") == 0) {
            return FAIL(error, "cannot use the folder %s: %s", path, strerror(errno));
        }
        if (slash) {
            slash[slash == nearest] = 0;
        } else {
            snprintf(nearest, sizeof nearest, ".");
        }
    }
    if (!S_ISDIR(status.st_mode)) {
        return FAIL(error, "%s is not a folder", nearest);
    }
    return access(nearest, W_OK | X_OK) == 0 ||
           FAIL(error, "cannot write in %s: %s", nearest, strerror(errno));
}

static bool swap_in(const char *path, span_t content, error_text_t *error)
{
    char draft[PATH_SIZE + 8];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    if (!file_make_folders_above(draft, error)) {
        return false;
    }
    int file = mkstemp(draft);
    if (file < 0) {
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    errno = ENOSPC; /* what a short write means */
    bool done = write(file, content.data, content.size) == (ssize_t)content.size;
    done = done && (fsync(file) == 0 || errno == EINVAL);
    done = close(file) == 0 && done && rename(draft, path) == 0;
    if (done) {
        file_sync_folder_of(path);
    } else {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    return done;
}

static bool write_through(const char *path, span_t content, error_text_t *error)
{
    FILE *stream = fopen(path, "wb");
    bool done = stream && (content.size == 0 || fwrite(content.data, content.size, 1, stream) == 1);
    done = stream && fclose(stream) == 0 && done;
    return done || FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

/* Renaming over a link, a pipe or a device would destroy it. */
bool file_replace(const char *path, span_t content, error_text_t *error)
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode)) {
        return swap_in(path, content, error);
    }
    uv_fs_t target;
    bool leads_to_file = uv_fs_realpath(NULL, &target, path, NULL) == 0 &&
                         lstat(target.ptr, &status) == 0 && S_ISREG(status.st_mode);
    bool done =
        leads_to_file ? swap_in(target.ptr, content, error) : write_through(path, content, error);
    uv_fs_req_cleanup(&target);
    return done;
}

void file_sync(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file >= 0) {
        fsync(file);
        close(file);
    }
}

void file_sync_folder_of(const char *path)
{
    char copy[PATH_SIZE + 8];
    snprintf(copy, sizeof copy, "%s", path);
    file_sync(dirname(copy));
}

bool file_try_lock(int file)
{
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(file, F_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool user_path(user_folder_t folder, const char *name, char path[PATH_SIZE])
{
    static const char *const folders[][2] = {
        [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", "/.config"},
        [FOLDER_DATA] = {"XDG_DATA_HOME", "/.local/share"},
        [FOLDER_STATE] = {"XDG_STATE_HOME", "/.local/state"},
    };
    const char *root = getenv(folders[folder][0]);
    const char *below = "";
    if (!root || root[0] != '/') {
        root = getenv("HOME");
        below = folders[folder][1];
    }
    return root && root[0] &&
           snprintf(path, PATH_SIZE, "%s%s/" PRODUCT_SLUG "/%s", root, below, name) < PATH_SIZE;
}
