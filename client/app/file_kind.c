#include "client/app/file_kind.h"

#include "base/text.h"
#include "platform/maze_files.h"
#include "protocol/replay/replay.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool starts_as_replay(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    uint8_t head[16];
    size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    if (file) {
        fclose(file);
    }
    return replay_has_signature((span_t){head, size});
}

/* A maze repeats a few symbols many times, and the cells of a quiz are nearly all different. */
static bool holds_a_maze(const char *path)
{
    enum { TILES_PER_SYMBOL_MIN = 4 };
    legend_t legend = {0};
    maze_t *maze = maze_load_symbols(path, &legend, NULL, &(error_text_t){0});
    int32_t tiles = 0;
    bool has_heading = false;
    for (int32_t i = 0; i < legend.count; i++) {
        tiles += legend.symbols[i].count;
        has_heading |= text_equal_any_case(legend.symbols[i].text, "question");
    }
    bool is_maze = legend.count > 0 ? !has_heading && tiles >= TILES_PER_SYMBOL_MIN * legend.count
                                    : maze != NULL;
    maze_destroy(maze);
    return is_maze;
}

file_kind_t file_kind_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    const char *ending = dot ? dot : "";
    if (text_equal_any_case(ending, REPLAY_EXTENSION) || starts_as_replay(path)) {
        return FILE_REPLAY;
    }
    bool is_table = text_equal_any_case(ending, ".csv") || text_equal_any_case(ending, ".tsv");
    if (!is_table) {
        return FILE_OTHER;
    }
    return holds_a_maze(path) ? FILE_MAZE : FILE_QUIZ;
}
