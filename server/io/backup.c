#define _XOPEN_SOURCE 700 /* NOLINT: for nftw() */

#include "server/io/backup.h"

#include "platform/locked_file.h"
#include "server/io/admin_finder.h"
#include "server/io/admin_socket.h"
#include "server/io/ban_file.h"
#include "server/io/config_file.h"
#include "server/io/host_keys.h"
#include "server/io/loaded_files.h"
#include "server/io/paths.h"
#include "server/io/saved_settings.h"
#include "server/store/score_file.h"
#include "server/store/unsaved.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

/* The host's own file, for its comments. Nothing reads it. */
#define ORIGINAL_NAME BACKUP_SETTINGS_NAME ".orig"

typedef struct {
    configuration_t configuration;
    char config_file[PATH_SIZE]; /* empty for none */
} source_t;

static void list_file(const char *kind, const char *path, bytes_t *out)
{
    char absolute[PATH_SIZE];
    if (path && path[0]) {
        path_make_absolute(path, absolute);
        bytes_printf(out, "%s\t%s\n", kind, absolute);
    }
}

void backup_list_files(const server_options_t *options, const configuration_t *configuration,
                       bytes_t *out)
{
    char data[PATH_SIZE];
    data_path(configuration, "", data);
    list_file("data", data, out);
    list_file("config", options->config_file, out);
    list_file("quiz", configuration->quiz, out);
    list_file("certificate", configuration->certificate, out);
    list_file("key", configuration->key, out);
}

/* Ask a running server, because its file may have changed and we do not know its flags. */
static bool find_source(const server_options_t *options, const char *socket, source_t *source,
                        error_text_t *error)
{
    bytes_t text = {0};
    int32_t lines[SETTINGS_MAX];
    bool found;
    if (admin_socket_call(socket, (const char *[]){"settings", NULL}, &text, error) == 0) {
        source->configuration = configuration_defaults();
        admin_ask_path(socket, "config", source->config_file);
        found = config_file_parse(bytes_span(&text), "the running server's settings",
                                  &source->configuration, lines, error);
    } else {
        snprintf(source->config_file, PATH_SIZE, "%s",
                 options->config_file ? options->config_file : "");
        found = options_recall(options, &source->configuration, error);
    }
    bytes_free(&text);
    return found;
}

void backup_list_settings(const configuration_t *configuration, bytes_t *out)
{
    /* The default folder depends on the environment, and the caller's may be another. */
    configuration_t located = *configuration;
    char folder[PATH_SIZE];
    error_text_t error;
    data_folder(configuration, folder);
    setting_parse(setting_find("server.data", &error), folder, &located, &error);
    config_file_format(&located, NULL, out);
}

static bool copy_if_there(const char *from_folder, const char *to_folder, const char *name,
                          error_text_t *error)
{
    char from[PATH_SIZE];
    struct stat status;
    if (!path_join(from, from_folder, name, error)) {
        return false;
    }
    bool is_no_file = stat(from, &status) == 0 ? !S_ISREG(status.st_mode) : errno == ENOENT;
    return is_no_file || path_copy_file(from, to_folder, name, error);
}

static bool copy_mazes(const char *data, const char *draft, error_text_t *error)
{
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    if (!path_join(from, data, "mazes", error) || !path_join(to, draft, "mazes", error)) {
        return false;
    }
    uv_fs_t scan;
    int count = uv_fs_scandir(NULL, &scan, from, 0, NULL);
    bool copied = count >= 0 || count == UV_ENOENT ||
                  FAIL(error, "cannot list %s: %s", from, uv_strerror(count));
    for (uv_dirent_t entry; copied && count > 0 && uv_fs_scandir_next(&scan, &entry) == 0;) {
        copied = copy_if_there(from, to, entry.name, error);
    }
    uv_fs_req_cleanup(&scan);
    return copied;
}

/* Copy these before the scores. A result that is saved meanwhile is then in both, and counts once.
 */
static bool copy_unsaved(const char *data, const char *draft, error_text_t *error)
{
    bool copied = true;
    for (int32_t number = 1; copied && number <= UNSAVED_FILES_MAX; number++) {
        char name[UNSAVED_PATH_SIZE];
        char from[PATH_SIZE];
        unsaved_file_path(SCORE_FILE_NAME, number, name);
        copied = path_join(from, data, name, error) &&
                 (!unsaved_file_has_results(from) || path_copy_file(from, draft, name, error));
    }
    return copied;
}

static bool copy_all(const source_t *source, const char *draft, int64_t *matches,
                     error_text_t *error)
{
    char data[PATH_SIZE];
    data_folder(&source->configuration, data);
    if (!data[0]) {
        return FAIL(error, "there is no data folder; give one with --data");
    }
    return copy_unsaved(data, draft, error) &&
           (score_file_copy(data, draft, matches, error) ||
            FAIL(error, "cannot copy the scores in %s: %s", data, error->text)) &&
           copy_if_there(data, draft, OWN_KEY_NAME, error) &&
           copy_if_there(data, draft, HOST_KEY_FILE_NAME, error) &&
           copy_if_there(data, draft, BAN_FILE_NAME, error) && copy_mazes(data, draft, error) &&
           backup_settings_write(draft, &source->configuration, error) &&
           (locked_file_is_missing(source->config_file) ||
            path_copy_file(source->config_file, draft, ORIGINAL_NAME, error));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

bool backup_make(const server_options_t *options, const char *socket, const char *folder,
                 int64_t *matches, error_text_t *error)
{
    source_t source;
    if (!find_source(options, socket, &source, error)) {
        return false;
    }
    int length = (int)strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    char draft[PATH_SIZE];
    struct stat status;
    if (length == 0 ||
        snprintf(draft, sizeof draft, "%.*s.partial-XXXXXX", length, folder) >= PATH_SIZE) {
        return FAIL(error, "the folder's name is empty or too long");
    }
    if (lstat(folder, &status) == 0) {
        return FAIL(error, "%s is there already; a backup needs a new folder", folder);
    }
    if (!file_make_folders_above(draft, error)) {
        return false;
    }
    if (!mkdtemp(draft)) {
        return FAIL(error, "cannot make %s: %s", folder, strerror(errno));
    }
    bool made = copy_all(&source, draft, matches, error);
    if (made) {
        file_sync(draft); /* each file in it is on the disk already */
        made = rename(draft, folder) == 0 ||
               FAIL(error, "cannot make %s: %s", folder, strerror(errno));
    }
    if (made) {
        file_sync_folder_of(draft);
    } else {
        nftw(draft, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    }
    return made;
}
