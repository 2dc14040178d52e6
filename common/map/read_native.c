/* Reads Pacbattle's native maze format: an optional version line, `key: value` settings, and a
 * drawing with one character for each tile. It goes through the text three times: to measure the
 * drawing, to read its tiles, and to apply the settings, which refer to tiles. */
#include "map/formats.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/native_doors.h"

#include <string.h>

enum { KEY_SIZE = 24, SCATTER_TILES_MAX = 256, PLACES_MAX = 4 };

typedef enum {
    NAME,
    START,
    TEAM_STARTS,
    FRUIT,
    GHOSTS,
    HOMES,
    SCATTER,
    TUNNELS,
    DOOR,
    DOORS
} maze_key_t;

static const char *const KEYS[] = {"name",  "start",   "teamstarts", "fruit", "ghosts",
                                   "homes", "scatter", "tunnels",    "door",  "doors"};

/* Takes `key:` or `key =` off a line, and keeps only the key's letters. Before a number, a known
 * key needs neither sign. */
static bool take_key(span_t *line, char key[KEY_SIZE])
{
    size_t length = 0;
    for (size_t i = 0; i < line->size; i++) {
        uint8_t byte = line->data[i];
        bool is_sign = byte == ':' || byte == '=';
        if (is_sign || byte == '(' || (byte >= '0' && byte <= '9')) {
            key[length] = 0;
            /* A minus sign just before the number belongs to it. */
            size_t value = is_sign ? i + 1 : i - (i > 0 && line->data[i - 1] == '-');
            *line = span_trim(span_skip(*line, value));
            return is_sign ? length > 1 : text_find(key, KEYS, COUNT_OF(KEYS)) >= 0;
        }
        if ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z' && length + 1 < KEY_SIZE) {
            key[length++] = (char)byte;
        } else if (byte != ' ' && byte != '\t' && byte != '-' && byte != '_') {
            break;
        }
    }
    return false;
}

/* Whether the line has the shape of a setting, known or not. */
static bool is_setting(span_t line)
{
    char key[KEY_SIZE];
    return take_key(&line, key);
}

typedef struct {
    int32_t count;
    tile_t halves[PLACES_MAX];
    const uint8_t *sources[PLACES_MAX];
} place_list_t;

static bool read_places(const lines_t *lines, span_t value, int32_t most, place_list_t *places,
                        error_text_t *error)
{
    setting_skip_separators(&value);
    do {
        if (places->count == most) {
            return FAIL_AT(lines, value.data, "this setting takes at most %d x,y %s", most,
                           most == 1 ? "place" : "places");
        }
        places->sources[places->count] = value.data;
        tile_t *place = &places->halves[places->count++];
        if (!setting_take_number(&value, &place->x) || !setting_take_number(&value, &place->y)) {
            return FAIL_AT(lines, value.data, "expected a place as x,y, such as 3,5 or 13.5,23");
        }
    } while (value.size > 0);
    return true;
}

static bool read_spots(const lines_t *lines, span_t value, const maze_t *maze, pixel_t *spots,
                       int32_t most, int32_t *count, error_text_t *error)
{
    place_list_t places = {0};
    if (!read_places(lines, value, most, &places, error)) {
        return false;
    }
    for (int32_t i = 0; i < places.count; i++) {
        tile_t halves = places.halves[i];
        tile_t left = {halves.x / 2, halves.y / 2}, right = {(halves.x + 1) / 2, left.y};
        if (halves.y % 2 != 0) {
            return FAIL_AT(lines, places.sources[i], "only x may lie between two tiles");
        }
        if (halves.x < 0 || !maze_contains(maze, left)) {
            return FAIL_AT(lines, places.sources[i], "this place is outside the %d x %d maze",
                           maze->width, maze->height);
        }
        if (!maze_is_open(maze, left) || !maze_is_open(maze, right)) {
            return FAIL_AT(lines, places.sources[i], "this place is not on open floor");
        }
        spots[i] =
            (pixel_t){tile_centre(left).x + halves.x % 2 * TILE_PIXELS / 2, tile_centre(left).y};
    }
    *count = places.count;
    return true;
}

static bool read_scatter(const lines_t *lines, span_t value, maze_draft_t *draft,
                         error_text_t *error)
{
    place_list_t places = {0};
    if (!read_places(lines, value, GHOSTS_MAX, &places, error)) {
        return false;
    }
    for (int32_t i = 0; i < places.count; i++) {
        tile_t halves = places.halves[i];
        tile_t target = {clamp_i32(halves.x / 2, -SCATTER_TILES_MAX, SCATTER_TILES_MAX),
                         clamp_i32(halves.y / 2, -SCATTER_TILES_MAX, SCATTER_TILES_MAX)};
        if (target.x * 2 != halves.x || target.y * 2 != halves.y) {
            return FAIL_AT(lines, places.sources[i],
                           "a scatter target is two whole numbers from -%d to %d",
                           SCATTER_TILES_MAX, SCATTER_TILES_MAX);
        }
        draft->maze->scatter_targets[i] = target;
    }
    draft->scatter_targets = places.count;
    return true;
}

static bool read_ghosts(const lines_t *lines, span_t value, maze_t *maze, error_text_t *error)
{
    span_t rest = value;
    int32_t halves = 0;
    if (!setting_take_number(&rest, &halves) || rest.size > 0 || halves % 2 != 0 || halves < 0 ||
        halves > 2 * GHOSTS_MAX) {
        return FAIL_AT(lines, value.data, "ghosts takes a number from 0 to %d", GHOSTS_MAX);
    }
    maze->ghosts = halves / 2;
    return true;
}

static bool read_tunnels(const lines_t *lines, span_t value, maze_t *maze, error_text_t *error)
{
    span_t rest = value;
    maze->sealed = span_take_prefix(&rest, "off");
    bool known = maze->sealed || span_take_prefix(&rest, "on");
    setting_skip_separators(&rest);
    return (known && rest.size == 0) || FAIL_AT(lines, value.data, "tunnels takes on or off");
}

/* Applies the current line to a draft that has all its tiles. `seen` starts at 0. */
static bool read_setting(const lines_t *lines, maze_draft_t *draft, uint32_t *seen,
                         error_text_t *error)
{
    maze_t *maze = draft->maze;
    span_t line = span_trim(lines->line), value = line;
    char key[KEY_SIZE] = "";
    take_key(&value, key);
    int32_t setting = text_find(key, KEYS, COUNT_OF(KEYS));
    if (setting < 0) {
        return FAIL_AT(lines, line.data,
                       "unknown setting \"%s\"; there are name, start, team starts, fruit, "
                       "ghosts, homes, scatter, tunnels and door",
                       key);
    }
    if (setting == DOOR || setting == DOORS) {
        return native_doors_read(lines, value, maze, error);
    }
    if (*seen & 1U << setting) {
        return FAIL_AT(lines, line.data, "this setting was already given");
    }
    *seen |= 1U << setting;
    int32_t count = 0;
    switch ((maze_key_t)setting) {
    case NAME:
        maze_set_name(maze, value);
        return true;
    case START:
        draft->has_start = true;
        return read_spots(lines, value, maze, &maze->start, 1, &count, error);
    case FRUIT:
        draft->has_fruit = true;
        return read_spots(lines, value, maze, &maze->fruit, 1, &count, error);
    case TEAM_STARTS:
        if (!read_spots(lines, value, maze, maze->team_starts, HEROES_MAX, &count, error)) {
            return false;
        }
        for (int32_t hero = 0; hero < count; hero++) {
            draft->has_team_start[hero] = true;
        }
        return true;
    case HOMES:
        return read_spots(lines, value, maze, maze->homes, GHOSTS_MAX, &draft->homes, error);
    case SCATTER:
        return read_scatter(lines, value, draft, error);
    case GHOSTS:
        draft->has_ghost_count = true;
        return read_ghosts(lines, value, maze, error);
    default:
        return read_tunnels(lines, value, maze, error);
    }
}

typedef enum { LINE_IGNORED, LINE_VERSION, LINE_SETTING, LINE_ROW } line_kind_t;

typedef struct {
    int32_t width, height;
    size_t indent; /* the spaces that all rows start with */
    bool has_version;
} drawing_t;

static line_kind_t kind_of_line(span_t line, bool after_a_row)
{
    line = span_trim(line);
    if (span_take_prefix(&line, NATIVE_FORMAT_TITLE)) {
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
    span_t number = span_trim(span_skip(span_trim(lines->line), strlen(NATIVE_FORMAT_TITLE)));
    char text[16];
    text_copy_printable(text, sizeof text, number);
    int64_t version = 0;
    if (!text_to_integer(text, 1, INT32_MAX, &version)) {
        return FAIL_AT(lines, number.data, "expected \"" NATIVE_FORMAT_TITLE " %d\"",
                       NATIVE_FORMAT_VERSION);
    }
    if (version > NATIVE_FORMAT_VERSION) {
        return FAIL_AT(lines, number.data,
                       "this maze is in format %s, and this program reads up to %d: update it",
                       text, NATIVE_FORMAT_VERSION);
    }
    return true;
}

static bool measure(span_t text, drawing_t *drawing, maze_warnings_t *warnings, error_text_t *error)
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
            MAZE_WARN(warnings, "line %d was skipped as a title", lines.number);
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
        kind = native_tile(symbol);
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

/* The rows differ in length. Reports the rarer kind: the rows as short as this one, or the longest.
 */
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

bool read_native(span_t text, maze_draft_t *draft, maze_warnings_t *warnings, error_text_t *error)
{
    drawing_t drawing = {0};
    if (!measure(text, &drawing, warnings, error)) {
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
