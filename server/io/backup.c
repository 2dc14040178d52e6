#include "server/io/backup.h"

#include "base/lines.h"
#include "os/kept_file.h"
#include "server/io/ban_file.h"
#include "server/io/key_ring.h"
#include "server/io/supplies.h"
#include "server/store/score_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum { COPIED_FILE_MAX = 64 << 20 };

static void list_file(const char *kind, const char *path, bytes_t *out)
{
    char here[PATH_SIZE] = "";
    if (path && path[0]) {
        bool is_relative = path[0] != '/' && getcwd(here, sizeof here);
        bytes_printf(out, "%s\t%s%s%s\n", kind, here, is_relative ? "/" : "", path);
    }
}

void backup_list_files(const options_t *options, const configuration_t *configuration, bytes_t *out)
{
    char data[PATH_SIZE];
    data_path(configuration, "", data);
    list_file("data", data, out);
    list_file("config", options->config_file, out);
    list_file("quiz", configuration->quiz, out);
    list_file("certificate", configuration->certificate, out);
    list_file("key", configuration->key, out);
}

static bool join_path(char path[PATH_SIZE], const char *folder, const char *name,
                      problem_t *problem)
{
    return snprintf(path, PATH_SIZE, "%s/%s", folder, name) < PATH_SIZE ||
           FAIL(problem, "the path of %s is too long", name);
}

static bool copy_file(const char *from, const char *to_folder, const char *name, problem_t *problem)
{
    char to[PATH_SIZE];
    bytes_t content = {0};
    bool copied = join_path(to, to_folder, name, problem) &&
                  file_read(from, COPIED_FILE_MAX, &content, problem) &&
                  kept_file_write(to, bytes_span(&content), problem);
    bytes_free(&content);
    return copied;
}

static bool copy_if_there(const char *from_folder, const char *to_folder, const char *name,
                          problem_t *problem)
{
    char from[PATH_SIZE];
    struct stat status;
    if (!join_path(from, from_folder, name, problem)) {
        return false;
    }
    bool is_no_file = stat(from, &status) == 0 ? !S_ISREG(status.st_mode) : errno == ENOENT;
    return is_no_file || copy_file(from, to_folder, name, problem);
}

static bool copy_mazes(const char *data, const char *draft, problem_t *problem)
{
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    if (!join_path(from, data, "mazes", problem) || !join_path(to, draft, "mazes", problem)) {
        return false;
    }
    uv_fs_t scan;
    int count = uv_fs_scandir(NULL, &scan, from, 0, NULL);
    bool copied = count >= 0 || count == UV_ENOENT ||
                  FAIL(problem, "cannot list %s: %s", from, uv_strerror(count));
    for (uv_dirent_t entry; copied && count > 0 && uv_fs_scandir_next(&scan, &entry) == 0;) {
        copied = copy_if_there(from, to, entry.name, problem);
    }
    uv_fs_req_cleanup(&scan);
    return copied;
}

static bool copy_data(const char *data, const char *draft, int64_t *matches, problem_t *problem)
{
    return (score_file_copy(data, draft, matches, problem) ||
            FAIL(problem, "cannot copy the scores in %s: %s", data, problem->text)) &&
           copy_if_there(data, draft, OWN_KEY_NAME, problem) &&
           copy_if_there(data, draft, HOST_KEY_FILE_NAME, problem) &&
           copy_if_there(data, draft, BAN_FILE_NAME, problem) && copy_mazes(data, draft, problem);
}

static bool copy_all(span_t files, const char *draft, int64_t *matches, problem_t *problem)
{
    static const char *const names[][2] = {{"config\t", "settings/" PRODUCT_SLUG ".ini"},
                                           {"quiz\t", "settings/quiz.csv"},
                                           {"certificate\t", "settings/certificate.pem"},
                                           {"key\t", "settings/key.pem"}};
    bool copied = true;
    bool has_data = false;
    for (lines_t lines = {.rest = files}; copied && lines_next(&lines);) {
        char line[2 * PATH_SIZE];
        snprintf(line, sizeof line, "%.*s", (int)lines.line.size, (const char *)lines.line.data);
        const char *path = strchr(line, '\t') ? strchr(line, '\t') + 1 : "";
        if (span_take_prefix(&lines.line, "data\t")) {
            has_data = true;
            copied = copy_data(path, draft, matches, problem);
        }
        for (size_t i = 0; copied && i < COUNT_OF(names); i++) {
            if (strncmp(line, names[i][0], strlen(names[i][0])) == 0) {
                copied = copy_file(path, draft, names[i][1], problem);
            }
        }
    }
    return copied && (has_data || FAIL(problem, "there is no data folder; give one with --data"));
}

/* For a draft, which holds only what was copied into it. */
static void remove_files(const char *folder)
{
    uv_fs_t scan;
    problem_t problem;
    char path[PATH_SIZE];
    int count = uv_fs_scandir(NULL, &scan, folder, 0, NULL);
    for (uv_dirent_t entry; count > 0 && uv_fs_scandir_next(&scan, &entry) == 0;) {
        if (join_path(path, folder, entry.name, &problem)) {
            unlink(path);
        }
    }
    uv_fs_req_cleanup(&scan);
    rmdir(folder);
}

static void discard(const char *draft)
{
    static const char *const inner[] = {"mazes", "settings"};
    for (size_t i = 0; i < COUNT_OF(inner); i++) {
        char path[PATH_SIZE];
        problem_t problem;
        if (join_path(path, draft, inner[i], &problem)) {
            remove_files(path);
        }
    }
    remove_files(draft);
}

bool backup_make(span_t files, const char *folder, int64_t *matches, problem_t *problem)
{
    int length = (int)strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    char draft[PATH_SIZE];
    struct stat status;
    if (length == 0 ||
        snprintf(draft, sizeof draft, "%.*s.partial-XXXXXX", length, folder) >= PATH_SIZE) {
        return FAIL(problem, "the folder's name is empty or too long");
    }
    if (lstat(folder, &status) == 0) {
        return FAIL(problem, "%s is there already; a backup needs a new folder", folder);
    }
    if (!file_make_folders_above(draft, problem)) {
        return false;
    }
    if (!mkdtemp(draft)) {
        return FAIL(problem, "cannot make %s: %s", folder, strerror(errno));
    }
    bool made = copy_all(files, draft, matches, problem) &&
                (rename(draft, folder) == 0 ||
                 FAIL(problem, "cannot make %s: %s", folder, strerror(errno)));
    if (!made) {
        discard(draft);
    }
    return made;
}
