#include "map/maze_read.h"

#include "map/formats.h"
#include "map/reach.h"

#include <string.h>

enum { HEADER_LINES = 8 };

static bool starts_with(span_t line, const char *prefix)
{
    return span_take_prefix(&line, prefix);
}

static bool holds(span_t text, char character)
{
    return memchr(text.data, character, text.size) != NULL;
}

/* A header decides the format. Without one, the symbol that starts most lines decides. */
static maze_reader_t *choose_reader(span_t text)
{
    int32_t count = 0, percents = 0, hashes = 0;
    bool has_size = false;
    for (lines_t lines = {.rest = text}; lines_next(&lines); count++) {
        span_t line = span_trim(lines.line);
        if (starts_with(line, NATIVE_FORMAT_TITLE)) {
            return read_native;
        }
        has_size |= count < HEADER_LINES && !holds(line, '=') && !holds(line, ':') &&
                    (starts_with(line, "height") || starts_with(line, "width"));
        percents += line.data[0] == '%';
        hashes += line.data[0] == '#';
    }
    if (holds(text, '[') && 2 * (percents + hashes) <= count) {
        return read_js_array;
    }
    if (has_size && percents == 0) {
        return read_moving_ai;
    }
    return percents > hashes || (holds(text, '%') && !holds(text, '#')) ? read_berkeley
                                                                        : read_native;
}

static bool read_draft(span_t text, maze_draft_t *draft, maze_warnings_t *warnings,
                       error_text_t *error)
{
    if (span_trim(text).size == 0) {
        return FAIL(error, "line 1, column 1: the file is empty");
    }
    if (!choose_reader(text)(text, draft, warnings, error)) {
        return false;
    }
    const maze_t *maze = draft->maze;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        if (maze_is_open(maze, maze_tile_at(maze, i))) {
            return true;
        }
    }
    return FAIL(error, "line 1, column 1: the maze is all walls");
}

maze_t *maze_read(span_t text, maze_warnings_t *warnings, error_text_t *error)
{
    if (text.size > MAZE_FILE_MAX) {
        error_set(error, "the maze is over the limit of %d MiB", MAZE_FILE_MAX >> 20);
        return NULL;
    }
    bytes_t decoded = {0};
    maze_draft_t draft = {0};
    bool done = text_from_file(text, &decoded, error) &&
                read_draft(bytes_span(&decoded), &draft, warnings, error);
    bytes_free(&decoded);
    if (!done) {
        maze_destroy(draft.maze);
        return NULL;
    }
    maze_complete(&draft, warnings);
    return draft.maze;
}
