/* The layouts of UC Berkeley's Pacman projects: % is a wall, and everything else is floor. */
#include "map/formats.h"

#include "base/text.h"

#include <string.h>

static uint8_t read_tile(int32_t symbol, tile_t tile, maze_draft_t *draft, int32_t *ghosts)
{
    maze_t *maze = draft->maze;
    if (symbol == 'P') {
        maze->start = tile_centre(tile);
        draft->has_start = true;
    } else if (symbol == 'G' && ++*ghosts <= GHOSTS_MAX) {
        maze->homes[draft->homes++] = tile_centre(tile);
    } else if (symbol >= '1' && symbol < '1' + HEROES_MAX) {
        maze->team_starts[symbol - '1'] = tile_centre(tile);
        draft->has_team_start[symbol - '1'] = true;
    }
    return symbol == '%'   ? TILE_WALL
           : symbol == '.' ? TILE_DOT
           : symbol == 'o' ? TILE_PELLET | MARK_NO_SIDE
                           : TILE_FLOOR;
}

bool read_berkeley(span_t text, maze_draft_t *draft, maze_warnings_t *warnings, error_text_t *error)
{
    lines_t first = {.rest = text};
    while (lines_next(&first) && is_caption(first.line, '%')) {
    }
    int32_t width = span_characters(span_trim(first.line)), height = 0;
    size_t indent = (size_t)(span_trim(first.line).data - first.line.data);
    lines_t lines = first;
    do {
        if (!check_maze_size(&lines, width, ++height, error)) {
            return false;
        }
    } while (lines_next(&lines));
    if (width == 0) {
        return FAIL(error, "line %d, column 1: found no row of the layout", first.number);
    }

    maze_t *maze = draft->maze = maze_create(width, height);
    draft->wants_marks = true;
    int32_t ghosts = 0, long_line = 0, strangers = 0;
    error_text_t stranger;
    lines = first;
    for (int32_t y = 0; y < height; y++, lines_next(&lines)) {
        span_t row = span_trim(lines.line);
        int32_t length = span_characters(row);
        if (length < width && row.data > lines.line.data + indent) {
            row = span_skip(lines.line, indent); /* the spaces are a tunnel's floor */
        } else if (length < width) {
            return FAIL_AT(&lines, row.data + row.size,
                           "this row has %d tiles, and the first has %d", length, width);
        }
        long_line = length > width && !long_line ? lines.number : long_line;
        for (tile_t tile = {0, y}; tile.x < width; tile.x++) {
            const uint8_t *at = row.data;
            int32_t symbol = row.size > 0 ? text_take_character(&row) : ' ';
            if ((symbol > '~' || !strchr("%. oPG1234", symbol)) && strangers++ == 0) {
                error_set(&stranger, "'%.*s' on line %d", (int)(row.data - at), (const char *)at,
                          lines.number);
            }
            maze->tiles[maze_index(maze, tile)] = read_tile(symbol, tile, draft, &ghosts);
        }
    }
    /* The layouts for search exercises have no ghosts, and must not be given any. */
    draft->has_ghost_count = ghosts == 0;
    if (ghosts == 0) {
        MAZE_WARN(warnings, "the layout has no G, so no ghosts play");
    }
    if (strangers > 0) {
        MAZE_WARN(warnings,
                  "%d tile%s with an unknown symbol became floor, first %s. --legend changes that",
                  COUNTED(strangers), stranger.text);
    }
    if (long_line) {
        MAZE_WARN(warnings, "line %d is longer than the first row, and was cut to %d tiles",
                  long_line, width);
    }
    if (ghosts > GHOSTS_MAX) {
        MAZE_WARN(warnings, "only the first %d of the %d ghosts play", GHOSTS_MAX, ghosts);
    }
    return true;
}
