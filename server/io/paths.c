#include "server/io/paths.h"

#include <libgen.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

enum { COPIED_FILE_MAX = 64 << 20 };

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, error_text_t *error)
{
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE ||
           FAIL(error, "the path of %s is too long", name);
}

void path_make_absolute(const char *path, char absolute[PATH_SIZE])
{
    char here[PATH_SIZE];
    error_text_t error;
    if (path[0] == '/' || !getcwd(here, sizeof here) || !path_join(absolute, here, path, &error)) {
        snprintf(absolute, PATH_SIZE, "%s", path);
    }
}

void path_resolve(const char *path, char resolved[PATH_SIZE])
{
    char folder[PATH_SIZE];
    char name[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", path);
    snprintf(name, sizeof name, "%s", path);
    uv_fs_t real;
    error_text_t error;
    if (uv_fs_realpath(NULL, &real, dirname(folder), NULL) != 0 ||
        !path_join(resolved, real.ptr, basename(name), &error)) {
        path_make_absolute(path, resolved);
    }
    uv_fs_req_cleanup(&real);
}

bool path_copy_file(const char *from, const char *folder, const char *name, error_text_t *error)
{
    char to[PATH_SIZE];
    bytes_t content = {0};
    bool copied = path_join(to, folder, name, error) &&
                  file_read(from, COPIED_FILE_MAX, &content, error) &&
                  file_replace(to, bytes_span(&content), error);
    bytes_free(&content);
    return copied;
}
