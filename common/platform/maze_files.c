#include "platform/maze_files.h"

#include "base/text.h"
#include "data/arenas/arenas.h"
#include "data/mazes.h"
#include "map/maze_complete.h"
#include "map/playable.h"
#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    struct dirent **entries;
    int count;
} folder_entries_t;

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

static int is_listed(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static int by_name(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static folder_entries_t list_folder(const char *folder)
{
    folder_entries_t files = {0};
    files.count = scandir(folder, &files.entries, is_listed, by_name);
    return files;
}

static void folder_entries_free(folder_entries_t *files)
{
    for (int i = 0; i < files->count; i++) {
        free(files->entries[i]);
    }
    free(files->entries);
}

/* Only regular files: opening a pipe would wait for ever. */
static bool path_of_file(const char *folder, const struct dirent *entry, char path[PATH_SIZE])
{
    struct stat status;
    return snprintf(path, PATH_SIZE, "%s/%s", folder, entry->d_name) < PATH_SIZE &&
           stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool find_users_maze(const char *name, char path[PATH_SIZE])
{
    char folder[PATH_SIZE];
    if (!user_path(FOLDER_DATA, "mazes", folder)) {
        return false;
    }
    folder_entries_t files = list_folder(folder);
    bool found = false;
    for (int i = 0; i < files.count && !found; i++) {
        const char *file = files.entries[i]->d_name;
        char stem[PATH_SIZE];
        text_copy_printable(stem, sizeof stem, stem_of(file));
        found = (text_equal_any_case(name, stem) || text_equal_any_case(name, file)) &&
                path_of_file(folder, files.entries[i], path);
    }
    folder_entries_free(&files);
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
    folder_entries_t files = list_folder(folder);
    if (files.count < 0 && errno != ENOENT && complain) {
        error_set(&error, "cannot list %s: %s", folder, strerror(errno));
        complain(context, error.text);
    }
    int32_t count = 0;
    for (int i = 0; i < files.count; i++) {
        char path[PATH_SIZE];
        /* A link that leads nowhere was meant as a maze, so it gets a complaint. */
        if (!path_of_file(folder, files.entries[i], path) && access(path, F_OK) == 0) {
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
    folder_entries_free(&files);
    return count;
}
