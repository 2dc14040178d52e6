#include "platform/maze_files.h"

#include "base/text.h"
#include "data/mazes.h"
#include "map/maze_complete.h"
#include "map/playable.h"
#include "platform/files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

static span_t stem_of(const char *path)
{
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const char *dot = strrchr(name, '.');
    return (span_t){(const uint8_t *)name, dot && dot > name ? (size_t)(dot - name) : strlen(name)};
}

/* Puts the path before the error. A long path is shortened, so that the cause still fits. */
static void add_path(const char *path, error_text_t *error)
{
    enum { SHOWN_MAX = 80 };
    size_t hidden = strlen(path) > SHOWN_MAX ? strlen(path) - SHOWN_MAX : 0;
    error_set(error, "%s%s: %s", hidden ? "..." : "", path + hidden, error->text);
}

static maze_t *load_file(const char *path, maze_warnings_t *warnings, error_text_t *error)
{
    bool is_input = strcmp(path, "-") == 0;
    bytes_t content = {0};
    maze_t *maze = NULL;
    if (file_read(path, MAZE_FILE_MAX, &content, error)) {
        maze = maze_read(bytes_span(&content), warnings, error);
        if (!maze) {
            add_path(is_input ? "standard input" : path, error);
        } else if (!maze->name[0] && !is_input) {
            maze_set_name(maze, stem_of(path));
        }
    }
    bytes_free(&content);
    return maze;
}

/* In the order of their names, without hidden files and editors' backups. NULL after the last. */
static const char *next_entry(uv_fs_t *scan, const char *folder, char path[PATH_SIZE])
{
    for (uv_dirent_t entry; scan->result > 0 && uv_fs_scandir_next(scan, &entry) == 0;) {
        if (entry.name[0] != '.' && entry.name[strlen(entry.name) - 1] != '~' &&
            snprintf(path, PATH_SIZE, "%s/%s", folder, entry.name) < PATH_SIZE) {
            return entry.name;
        }
    }
    return NULL;
}

/* Only such files are opened, since opening a pipe would wait for ever. */
static bool is_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool find_users_maze(const char *name, char path[PATH_SIZE])
{
    char folder[PATH_SIZE];
    if (!user_path(FOLDER_DATA, "mazes", folder)) {
        return false;
    }
    uv_fs_t scan;
    uv_fs_scandir(NULL, &scan, folder, 0, NULL);
    bool found = false;
    for (const char *file; !found && (file = next_entry(&scan, folder, path));) {
        char stem[PATH_SIZE];
        text_copy_printable(stem, sizeof stem, stem_of(file));
        found = (text_equal_any_case(name, stem) || text_equal_any_case(name, file)) &&
                is_regular(path);
    }
    /* libuv 1.44 leaks the last entry unless the scan is read to its end. */
    for (char skipped[PATH_SIZE]; next_entry(&scan, folder, skipped);) {
    }
    uv_fs_req_cleanup(&scan);
    return found;
}

static bool names_a_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISDIR(status.st_mode));
}

bool maze_is_local_file(const char *name_or_path)
{
    char path[PATH_SIZE];
    return names_a_file(name_or_path) || find_users_maze(name_or_path, path);
}

maze_t *maze_load(const char *name_or_path, maze_warnings_t *warnings, error_text_t *error)
{
    struct stat status;
    if (names_a_file(name_or_path)) {
        return load_file(name_or_path, warnings, error);
    }
    maze_t *maze = shipped_maze(name_or_path);
    maze = maze ? maze : shipped_arena(name_or_path);
    if (maze) {
        return maze;
    }
    char path[PATH_SIZE];
    if (find_users_maze(name_or_path, path)) {
        return load_file(path, warnings, error);
    }
    if (stat(name_or_path, &status) == 0 || strpbrk(name_or_path, "/.")) {
        return load_file(name_or_path, warnings, error); /* it says what is wrong with the path */
    }
    bytes_t names = {0};
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        bytes_printf(&names, "%s%s", i ? ", " : "", shipped_maze_name(i));
    }
    for (int32_t i = 0; i < shipped_arena_count(); i++) {
        bytes_printf(&names, "%s%s", i ? ", " : "; and as arenas ", shipped_arena_name(i));
    }
    error_set(error, "there is no file or maze named \"%s\"; the game's own are %s", name_or_path,
              bytes_text(&names));
    bytes_free(&names);
    return NULL;
}

static maze_t *load_next(const char *path, maze_t *const *loaded, int32_t count,
                         error_text_t *error)
{
    maze_t *maze = load_file(path, NULL, error);
    if (!maze) {
        return NULL;
    }
    maze_set_name(maze, stem_of(path));
    bool usable = maze_is_larger_than_a_board(maze) || maze_check_playable(maze, error);
    for (int32_t i = 0; i < count && usable; i++) {
        usable = !text_equal_any_case(loaded[i]->name, maze->name) ||
                 FAIL(error, "another file already has the name \"%s\"", maze->name);
    }
    if (!usable) {
        add_path(path, error);
        maze_destroy(maze);
        return NULL;
    }
    return maze;
}

int32_t maze_folder_load(const char *folder, maze_t **mazes, int32_t capacity,
                         void (*complain)(void *context, const char *text), void *context)
{
    error_text_t error;
    uv_fs_t scan;
    int status = uv_fs_scandir(NULL, &scan, folder, 0, NULL);
    if (status < 0 && status != UV_ENOENT && complain) {
        error_set(&error, "cannot list %s: %s", folder, strerror(-status));
        complain(context, error.text);
    }
    int32_t count = 0;
    for (char path[PATH_SIZE]; next_entry(&scan, folder, path);) {
        /* A link that leads nowhere was meant as a maze, so it gets a complaint. */
        if (!is_regular(path) && access(path, F_OK) == 0) {
            continue;
        }
        maze_t *maze = count < capacity ? load_next(path, mazes, count, &error) : NULL;
        if (maze) {
            mazes[count++] = maze;
            continue;
        }
        if (count == capacity) {
            error_set(&error, "only %d mazes are loaded from a folder", capacity);
            add_path(path, &error);
        }
        if (complain) {
            complain(context, error.text);
        }
    }
    uv_fs_req_cleanup(&scan);
    return count;
}
