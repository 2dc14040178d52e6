/* The grids of the Moving AI path-finding benchmarks: a header with the size, then the rows. */
#include "map/formats.h"

#include "base/text.h"

#include <string.h>

static bool read_side(const lines_t *lines, span_t value, int32_t *side, error_text_t *error)
{
    value = span_trim(value);
    char text[24];
    text_copy_printable(text, sizeof text, value);
    int64_t number = 0;
    if (!text_to_integer(text, 1, INT64_MAX, &number)) {
        return FAIL_AT(lines, value.data, "expected a number of tiles, not \"%s\"", text);
    }
    *side = number > MAZE_SIDE_MAX ? MAZE_SIDE_MAX + 1 : (int32_t)number;
    return check_maze_size(lines, *side, *side, error);
}

static bool read_header(lines_t *lines, int32_t *width, int32_t *height, error_text_t *error)
{
    while (lines_next(lines)) {
        span_t line = span_trim(lines->line);
        int32_t *side = span_take_prefix(&line, "width")    ? width
                        : span_take_prefix(&line, "height") ? height
                                                            : NULL;
        if (side) {
            if (!read_side(lines, line, side, error)) {
                return false;
            }
        } else if (span_take_prefix(&line, "map") && line.size == 0) {
            return (*width && *height) || FAIL_AT(lines, lines->line.data, "the header has no %s",
                                                  *width ? "height" : "width");
        } else if (*width && *height && !is_caption(line, '@')) {
            break;
        }
    }
    return FAIL_AT(lines, lines->line.data, "expected the line \"map\" after the header");
}

static bool read_row(const lines_t *lines, uint8_t *tiles, int32_t width, error_text_t *error)
{
    span_t row = span_trim(lines->line);
    for (size_t x = 0; x < row.size && x < (size_t)width; x++) {
        if (row.data[x] && strchr(".GSgs", row.data[x])) {
            tiles[x] = TILE_FLOOR;
        } else if (!row.data[x] || !strchr("@OTWotw", row.data[x])) {
            span_t rest = span_skip(row, x);
            text_take_character(&rest);
            return FAIL_AT(lines, row.data + x, "\"%.*s\" is not one of . G S @ O T W",
                           (int)(rest.data - row.data - x), (const char *)row.data + x);
        }
    }
    return row.size == (size_t)width ||
           FAIL_AT(lines, span_skip(row, (size_t)width).data,
                   "this row has %d tiles, and the header says %d", span_characters(row), width);
}

bool read_moving_ai(span_t text, maze_draft_t *draft, maze_warnings_t *warnings,
                    error_text_t *error)
{
    lines_t lines = {.rest = text};
    int32_t width = 0, height = 0;
    if (!read_header(&lines, &width, &height, error)) {
        return false;
    }
    if (lines.rest.size > 0 && memchr(lines.rest.data, 'W', lines.rest.size)) {
        MAZE_WARN(warnings, "water (W) cannot be entered from land, so it is a wall");
    }
    draft->maze = maze_create(width, height);
    for (int32_t y = 0; y < height; y++) {
        if (!lines_next(&lines)) {
            return FAIL(error, "line %d, column 1: the map ends after %d of its %d rows",
                        lines.number + 1, y, height);
        }
        if (!read_row(&lines, draft->maze->tiles + y * width, width, error)) {
            return false;
        }
    }
    return !lines_next(&lines) ||
           FAIL_AT(&lines, lines.line.data, "the header says %d rows, and there are more", height);
}
