#include "server/io/paths.h"

#include "os/kept_file.h"

#include <libgen.h>
#include <stdio.h>
#include <unistd.h>
#include <uv.h>

enum { COPIED_FILE_MAX = 64 << 20 };

bool path_join(char path[PATH_SIZE], const char *folder, const char *name, problem_t *problem)
{
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE ||
           FAIL(problem, "the path of %s is too long", name);
}

void path_make_absolute(const char *path, char absolute[PATH_SIZE])
{
    char here[PATH_SIZE];
    problem_t problem;
    if (path[0] == '/' || !getcwd(here, sizeof here) ||
        !path_join(absolute, here, path, &problem)) {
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
    problem_t problem;
    if (uv_fs_realpath(NULL, &real, dirname(folder), NULL) != 0 ||
        !path_join(resolved, real.ptr, basename(name), &problem)) {
        path_make_absolute(path, resolved);
    }
    uv_fs_req_cleanup(&real);
}

bool path_copy_file(const char *from, const char *folder, const char *name, problem_t *problem)
{
    char to[PATH_SIZE];
    bytes_t content = {0};
    bool copied = path_join(to, folder, name, problem) &&
                  file_read(from, COPIED_FILE_MAX, &content, problem) &&
                  kept_file_write(to, bytes_span(&content), problem);
    bytes_free(&content);
    return copied;
}
