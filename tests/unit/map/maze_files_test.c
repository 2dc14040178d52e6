#include "platform/maze_files.h"

#include "base/numbers.h"
#include "platform/files.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FOLDER "pacbattle/mazes"

static const char *const FILES[][2] = {
    {FOLDER "/zig.maze", "name: Zigzag\n#P..#"},
    {FOLDER "/Alley.lay", "%P...%"},
    {FOLDER "/alley.txt", "#P..#"},
    {FOLDER "/broken.maze", "#P?#"},
    {FOLDER "/classic.maze", "#P..#"},
    {FOLDER "/cramped.maze", "#P.#"},
    {FOLDER "/empty.maze", "#P_#"},
    {FOLDER "/.hidden", "?"},
};

static char root[] = "/tmp/pacbattle-mazes-XXXXXX";

static void make_files(void)
{
    cr_assert(mkdtemp(root) && chdir(root) == 0 && setenv("XDG_DATA_HOME", root, 1) == 0);
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        error_text_t error;
        cr_assert(file_replace(FILES[i][0], span_of_text(FILES[i][1]), &error));
    }
}

static void remove_files(void)
{
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        remove(FILES[i][0]);
    }
    remove(FOLDER);
    remove("pacbattle");
    remove(root);
}

TestSuite(maze_files, .init = make_files, .fini = remove_files);

static void expect_maze(const char *source, const char *name, int32_t width)
{
    error_text_t error;
    maze_t *maze = maze_load(source, NULL, &error);
    cr_assert(maze, "%s", error.text);
    cr_expect_str_eq(maze->name, name);
    cr_expect_eq(maze->width, width);
    maze_destroy(maze);
}

Test(maze_files, a_path_comes_first_then_a_shipped_name_then_the_users_folder)
{
    expect_maze(FOLDER "/classic.maze", "classic", 5);
    expect_maze("Classic", "classic", 28);
    expect_maze("ALLEY", "Alley", 6);
    expect_maze("zig", "Zigzag", 5);
    error_text_t error;
    cr_expect_null(maze_load("nowhere", NULL, &error));
    cr_expect(strstr(error.text, "no file or maze named \"nowhere\"; the game's own are classic"));
    cr_expect_null(maze_load("pacbattle", NULL, &error));
    cr_expect_str_eq(error.text, "cannot read pacbattle: Is a directory");
}

static void collect(void *context, const char *text, bool is_left_out)
{
    bytes_add_text(context, is_left_out ? "" : "kept: ");
    bytes_printf(context, "%s\n", text + strlen(FOLDER "/"));
}

Test(maze_files, a_folder_loads_in_order_and_names_what_it_skips)
{
    maze_t *mazes[3];
    bytes_t complaints = {0};
    cr_expect_eq(maze_folder_load("absent", mazes, 3, collect, &complaints), 0);
    cr_assert_eq(maze_folder_load(FOLDER, mazes, 3, collect, &complaints), 3);
    static const char *const names[] = {"Alley", "classic", "zig"};
    for (int32_t i = 0; i < 3; i++) {
        cr_expect_str_eq(mazes[i]->name, names[i]);
        maze_destroy(mazes[i]);
    }
    const char *text = bytes_text(&complaints);
    cr_expect(strstr(text, "alley.txt: another file already has the name") == text, "%s", text);
    cr_expect(strstr(text, "\nbroken.maze: line 1, column 3: "));
    cr_expect(strstr(text, "\ncramped.maze: there is no room to play"));
    cr_expect(strstr(text, "\nempty.maze: the maze has no dots to eat\n"));

    cr_assert_eq(maze_folder_load(FOLDER, mazes, 1, collect, &complaints), 1);
    cr_expect(strstr(bytes_text(&complaints), "zig.maze: only 1 mazes are loaded"));
    maze_destroy(mazes[0]);
    bytes_free(&complaints);
}
