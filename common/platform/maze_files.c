#include "platform/maze_files.h"

#include "base/product.h"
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

static maze_t *load_file(const char *path, legend_t *legend, maze_warnings_t *warnings,
                         error_text_t *error)
{
    bool is_input = strcmp(path, "-") == 0;
    bytes_t content = {0};
    maze_t *maze = NULL;
    if (file_read(path, MAZE_FILE_MAX, &content, error)) {
        maze = maze_read_with_legend(bytes_span(&content), legend, warnings, error);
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

maze_t *maze_load_symbols(const char *name_or_path, legend_t *legend, maze_warnings_t *warnings,
                          error_text_t *error)
{
    struct stat status;
    if (names_a_file(name_or_path)) {
        return load_file(name_or_path, legend, warnings, error);
    }
    maze_t *maze = shipped_maze(name_or_path);
    maze = maze ? maze : shipped_arena(name_or_path);
    if (maze) {
        return maze;
    }
    char path[PATH_SIZE];
    if (find_users_maze(name_or_path, path)) {
        legend->is_stored = !legend->given;
        return load_file(path, legend, warnings, error);
    }
    if (stat(name_or_path, &status) == 0 || strpbrk(name_or_path, "/.")) {
        return load_file(name_or_path, legend, warnings,
                         error); /* it says what is wrong with the path */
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

maze_t *maze_load(const char *name_or_path, maze_warnings_t *warnings, error_text_t *error)
{
    return maze_load_symbols(name_or_path, &(legend_t){0}, warnings, error);
}

static void print_symbols(const legend_t *legend)
{
    fprintf(stderr, "%6s  %-8s%s\n", "Count", "Symbol", "Meaning");
    for (const symbol_t *symbol = legend->symbols; symbol < legend->symbols + legend->count;
         symbol++) {
        fprintf(stderr, "%6d  %-7s %s%s\n", symbol->count, symbol->text,
                symbol->certainty == MEANING_CERTAIN ? "" : "not known; perhaps ",
                MEANING_NAMES[symbol->meaning]);
    }
    fputs("A symbol can be:", stderr);
    for (meaning_t meaning = 0; meaning < MEANINGS; meaning++) {
        fprintf(stderr, " %s%c", MEANING_NAMES[meaning], meaning + 1 < MEANINGS ? ',' : '.');
    }
    bytes_t guess = {0};
    legend_write(legend, &guess);
    fprintf(stderr, "\nCorrect this guess, and give it with --legend: %s\n", bytes_text(&guess));
    bytes_free(&guess);
}

maze_t *maze_load_with_legend(const char *name_or_path, const char *legend,
                              maze_warnings_t *warnings, error_text_t *error)
{
    legend_t table = {.given = legend};
    maze_warnings_t own = {0};
    maze_t *maze = maze_load_symbols(name_or_path, &table, warnings ? warnings : &own, error);
    if (!maze && legend_count_below(&table, MEANING_LIKELY) > 0) {
        print_symbols(&table);
    }
    for (int32_t i = 0; maze && i < own.about_reading; i++) {
        fprintf(stderr, "warning: %s\n", own.items[i].text);
    }
    return maze;
}

static maze_t *load_next(const char *path, legend_t *legend, maze_t *const *loaded, int32_t count,
                         error_text_t *error)
{
    maze_t *maze = load_file(path, legend, NULL, error);
    if (!maze && legend_count_below(legend, MEANING_LIKELY) > 0) {
        error_set(error, "%s, to `" PRODUCT_SLUG "-tool maze convert`", error->text);
    }
    if (!maze) {
        return NULL;
    }
    maze_set_name(maze, stem_of(path));
    bool usable = maze_is_larger_than_a_board(maze) ||
                  (maze_check_playable(maze, error) && maze_check_room(maze, error));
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

static void complain_of_guesses(const char *path, const legend_t *legend,
                                maze_complaint_fn *complain, void *context)
{
    bytes_t list = {0};
    for (int32_t i = 0; i < legend->count; i++) {
        if (legend->symbols[i].certainty != MEANING_CERTAIN) {
            bytes_printf(&list, " '%s'", legend->symbols[i].text);
        }
    }
    if (list.size > 0 && complain) {
        error_text_t words;
        error_set(&words,
                  "unless `" PRODUCT_SLUG "-tool maze convert --legend` gives them a meaning, "
                  "these unknown symbols are walls:%s",
                  bytes_text(&list));
        add_path(path, &words);
        complain(context, words.text, false);
    }
    bytes_free(&list);
}

int32_t maze_folder_load(const char *folder, maze_t **mazes, int32_t capacity,
                         maze_complaint_fn *complain, void *context)
{
    error_text_t error;
    uv_fs_t scan;
    int status = uv_fs_scandir(NULL, &scan, folder, 0, NULL);
    if (status < 0 && status != UV_ENOENT && complain) {
        error_set(&error, "cannot list %s: %s", folder, strerror(-status));
        complain(context, error.text, true);
    }
    int32_t count = 0;
    for (char path[PATH_SIZE]; next_entry(&scan, folder, path);) {
        /* A link that leads nowhere was meant as a maze, so it gets a complaint. */
        if (!is_regular(path) && access(path, F_OK) == 0) {
            continue;
        }
        legend_t legend = {.is_stored = true};
        maze_t *maze = count < capacity ? load_next(path, &legend, mazes, count, &error) : NULL;
        if (maze) {
            complain_of_guesses(path, &legend, complain, context);
            mazes[count++] = maze;
            continue;
        }
        if (count == capacity) {
            error_set(&error, "only %d mazes are loaded from a folder", capacity);
            add_path(path, &error);
        }
        if (complain) {
            complain(context, error.text, true);
        }
    }
    uv_fs_req_cleanup(&scan);
    return count;
}
