#include "tests/support/mazes.h"

#include "map/maze_read.h"
#include "platform/files.h"
#include "tests/support/skip.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <unistd.h>

const char *const SHARED_MAZES[SHARED_MAZE_COUNT] = {
    "mazes/berkeley/bigMaze.lay",         "mazes/berkeley/capsuleClassic.lay",
    "mazes/berkeley/contoursMaze.lay",    "mazes/berkeley/defaultCapture.lay",
    "mazes/berkeley/mediumClassic.lay",   "mazes/berkeley/mediumMaze.lay",
    "mazes/berkeley/officeCapture.lay",   "mazes/berkeley/openClassic.lay",
    "mazes/berkeley/originalClassic.lay", "mazes/berkeley/tinyMaze.lay",
    "mazes/symbols/courtyard.js",         "mazes/symbols/crossroads.js",
    "mazes/symbols/pipeworks.js",
};

bytes_t shared_file(const char *path)
{
    char whole[PATH_SIZE];
    snprintf(whole, sizeof whole, SOURCE_ROOT "/../shared/%s", path);
    if (access(whole, R_OK) != 0) {
        SKIP_TEST("%s is absent", whole);
    }
    bytes_t content = {0};
    error_text_t error;
    cr_assert(file_read(whole, MAZE_FILE_MAX, &content, &error), "%s", error.text);
    return content;
}

maze_t *shared_maze(const char *path)
{
    bytes_t content = shared_file(path);
    error_text_t error;
    maze_t *maze = maze_read(bytes_span(&content), NULL, &error);
    bytes_free(&content);
    cr_assert(maze, "%s: %s", path, error.text);
    return maze;
}

maze_t *maze_of_text(const char *text)
{
    error_text_t error;
    maze_t *maze = maze_read(span_of_text(text), NULL, &error);
    cr_assert(maze, "%s, in:\n%s", error.text, text);
    return maze;
}
