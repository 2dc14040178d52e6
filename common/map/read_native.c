/* The own format: an optional version line, settings, and a drawing of one character a tile. */
#include "map/formats.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/native_doors.h"
#include "map/native_settings.h"

#include <string.h>

typedef enum { LINE_IGNORED, LINE_VERSION, LINE_SETTING, LINE_ROW } line_kind_t;

typedef struct {
    int32_t width, height;
    size_t indent; /* the spaces that all rows start with */
    bool has_version;
} drawing_t;

static line_kind_t kind_of_line(span_t line, bool after_a_row)
{
    line = span_trim(line);
    if (span_take_prefix(&line, OWN_FORMAT_TITLE)) {
        return LINE_VERSION;
    }
    if (span_take_prefix(&line, "//")) {
        return LINE_IGNORED;
    }
    if (is_setting(line)) {
        return LINE_SETTING;
    }
    return !after_a_row && is_caption(line, '#') ? LINE_IGNORED : LINE_ROW;
}

static bool check_version(const lines_t *lines, error_text_t *error)
{
    span_t number = span_trim(span_skip(span_trim(lines->line), strlen(OWN_FORMAT_TITLE)));
    char text[16];
    text_copy_printable(text, sizeof text, number);
    int64_t version = 0;
    if (!text_to_integer(text, 1, INT32_MAX, &version)) {
        return FAIL_AT(lines, number.data, "expected \"" OWN_FORMAT_TITLE " %d\"",
                       OWN_FORMAT_VERSION);
    }
    if (version > OWN_FORMAT_VERSION) {
        return FAIL_AT(lines, number.data,
                       "this maze is in format %s, and this program reads up to %d: update it",
                       text, OWN_FORMAT_VERSION);
    }
    return true;
}

static bool measure(span_t text, drawing_t *drawing, maze_warnings_t *notes, error_text_t *error)
{
    lines_t lines = {.rest = text};
    int32_t longest = 0;
    drawing->indent = SIZE_MAX;
    bool noted = false;
    while (lines_next(&lines)) {
        line_kind_t kind = kind_of_line(lines.line, drawing->height > 0);
        span_t row = span_trim(lines.line);
        if (kind == LINE_VERSION) {
            drawing->has_version = true;
            if (!check_version(&lines, error)) {
                return false;
            }
        } else if (kind == LINE_ROW) {
            size_t indent = (size_t)(row.data - lines.line.data);
            drawing->indent = indent < drawing->indent ? indent : drawing->indent;
            longest = max_i32(longest, span_characters(span_trim_end(lines.line)));
            drawing->width = longest - (int32_t)drawing->indent;
            if (!check_maze_size(&lines, drawing->width, ++drawing->height, error)) {
                return false;
            }
        } else if (kind == LINE_IGNORED && row.data[0] != '/' && !noted) {
            maze_note(notes, "line %d was skipped as a title", lines.number);
            noted = true;
        }
    }
    return drawing->height > 0 ||
           FAIL(error, "line %d, column 1: found no maze; draw one with # for walls and . for dots",
                lines.number);
}

/* `PP` and `FF` put the spot between their two tiles. */
static bool mark_spot(pixel_t *spot, bool *given, tile_t tile)
{
    bool second_half = *given && pixel_equal(*spot, tile_centre(tile_step(tile, DIR_LEFT, 1)));
    if (*given && !second_half) {
        return false;
    }
    *spot = tile_centre(tile);
    spot->x -= second_half ? TILE_PIXELS / 2 : 0;
    *given = true;
    return true;
}

static bool read_tile(const lines_t *lines, span_t *row, tile_t tile, maze_draft_t *draft,
                      door_marks_t *marks, error_text_t *error)
{
    maze_t *maze = draft->maze;
    const uint8_t *at = row->data;
    int32_t symbol = row->size > 0 ? text_take_character(row) : ' ';
    symbol -= symbol >= 'a' && symbol <= 'z' ? 'a' - 'A' : 0;
    int32_t kind = TILE_FLOOR;
    bool fits = true;
    if (symbol == 'P') {
        fits = mark_spot(&maze->start, &draft->has_start, tile);
    } else if (symbol == 'F') {
        fits = mark_spot(&maze->fruit, &draft->has_fruit, tile);
    } else if (symbol >= '1' && symbol < '1' + HEROES_MAX) {
        int32_t hero = symbol - '1';
        fits = mark_spot(&maze->team_starts[hero], &draft->has_team_start[hero], tile);
    } else if (symbol == 'G') {
        fits = draft->homes < GHOSTS_MAX;
        if (fits) {
            maze->homes[draft->homes++] = tile_centre(tile);
        }
    } else if (is_door_symbol(symbol)) {
        door_mark_t mark = {tile, symbol, lines->number, lines_column(lines, at)};
        if (!native_doors_mark(marks, mark, error)) {
            return false;
        }
    } else {
        kind = own_tile(symbol);
    }
    if (symbol == '\t') {
        return FAIL_AT(lines, at, "a tab is not a tile; use spaces");
    }
    if (kind < 0) {
        return FAIL_AT(lines, at,
                       "\"%.*s\" is not a tile; use # for a wall, . for a dot, o for a pellet or a "
                       "space for floor",
                       (int)(row->data - at), (const char *)at);
    }
    maze->tiles[maze_index(maze, tile)] = (uint8_t)kind;
    return fits || FAIL_AT(lines, at, "there is one %c too many", symbol);
}

/* Blames whichever is rarer: the rows as short as this one, or the longest rows. */
static bool fail_uneven(span_t text, const lines_t *short_row, const drawing_t *drawing,
                        error_text_t *error)
{
    int32_t indent = (int32_t)drawing->indent;
    int32_t short_width = span_characters(span_trim_end(short_row->line)) - indent;
    int32_t shorts = 0, longs = 0, rows = 0;
    lines_t long_row = *short_row;
    for (lines_t lines = {.rest = text}; lines_next(&lines);) {
        if (kind_of_line(lines.line, rows > 0) == LINE_ROW) {
            int32_t width = span_characters(span_trim_end(lines.line)) - indent;
            rows++;
            shorts += width == short_width;
            if (width == drawing->width && longs++ == 0) {
                long_row = lines;
            }
        }
    }
    bool too_long = longs < shorts;
    return FAIL(error, "line %d, column %d: this row has %d tiles, and the others have %d%s",
                too_long ? long_row.number : short_row->number, indent + short_width + 1,
                too_long ? drawing->width : short_width, too_long ? short_width : drawing->width,
                too_long ? "" : " (floor at the end of a row is written _)");
}

static bool read_rows(span_t text, const drawing_t *drawing, maze_draft_t *draft,
                      door_marks_t *marks, error_text_t *error)
{
    int32_t y = 0;
    for (lines_t lines = {.rest = text}; lines_next(&lines);) {
        if (kind_of_line(lines.line, y > 0) != LINE_ROW) {
            continue;
        }
        span_t row = span_skip(span_trim_end(lines.line), drawing->indent);
        /* Editors strip the spaces that end a tunnel's row, so a row that starts open may be
         * short. */
        bool too_short = row.data[0] == '#' && span_characters(row) < drawing->width;
        for (int32_t x = 0; x < drawing->width; x++) {
            if (!read_tile(&lines, &row, (tile_t){x, y}, draft, marks, error)) {
                return false;
            }
        }
        if (too_short) {
            return fail_uneven(text, &lines, drawing, error);
        }
        y++;
    }
    return true;
}

bool read_own_format(span_t text, maze_draft_t *draft, maze_warnings_t *notes, error_text_t *error)
{
    drawing_t drawing = {0};
    if (!measure(text, &drawing, notes, error)) {
        return false;
    }
    draft->maze = maze_create(drawing.width, drawing.height);
    draft->wants_marks = !drawing.has_version;
    door_marks_t marks = {0};
    if (!read_rows(text, &drawing, draft, &marks, error)) {
        return false;
    }
    for (int32_t i = 0; i < drawing.width * drawing.height; i++) {
        draft->wants_marks &= !(draft->maze->tiles[i] & (MARK_SLOW | MARK_NO_UP));
    }
    uint32_t seen = 0;
    for (lines_t lines = {.rest = text}; lines_next(&lines);) {
        if (kind_of_line(lines.line, true) == LINE_SETTING &&
            !read_setting(&lines, draft, &seen, error)) {
            return false;
        }
    }
    return native_doors_finish(&marks, draft->maze, error);
}
