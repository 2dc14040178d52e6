#include "map/native_settings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/native_doors.h"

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
} setting_t;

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

bool is_setting(span_t line)
{
    char key[KEY_SIZE];
    return take_key(&line, key);
}

void setting_skip_separators(span_t *text)
{
    while (span_take_prefix(text, " ") || span_take_prefix(text, "\t") ||
           span_take_prefix(text, ",") || span_take_prefix(text, ";") ||
           span_take_prefix(text, "(") || span_take_prefix(text, ")")) {
    }
    if (span_take_prefix(text, "//")) {
        *text = span_skip(*text, text->size);
    }
}

bool setting_take_number(span_t *text, int32_t *halves)
{
    span_t rest = *text;
    int32_t sign = span_take_prefix(&rest, "-") ? -1 : 1;
    int32_t value = 0, digits = 0;
    for (; rest.size > 0 && rest.data[0] >= '0' && rest.data[0] <= '9'; digits++) {
        value = min_i32(value * 10 + rest.data[0] - '0', INT16_MAX);
        rest = span_skip(rest, 1);
    }
    if (digits == 0) {
        return false;
    }
    *halves = sign * (2 * value + span_take_prefix(&rest, ".5"));
    span_take_prefix(&rest, ".0");
    setting_skip_separators(&rest);
    *text = rest;
    return true;
}

typedef struct {
    int32_t count;
    tile_t halves[PLACES_MAX];
    const uint8_t *sources[PLACES_MAX];
} places_t;

static bool read_places(const lines_t *lines, span_t value, int32_t most, places_t *places,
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
    places_t places = {0};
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
    places_t places = {0};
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
    if (!setting_take_number(&rest, &halves) || rest.size > 0 || halves % 2 != 0 || halves < 2 ||
        halves > 2 * GHOSTS_MAX) {
        return FAIL_AT(lines, value.data, "ghosts takes a number from 1 to %d", GHOSTS_MAX);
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

bool read_setting(const lines_t *lines, maze_draft_t *draft, uint32_t *seen, error_text_t *error)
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
    switch ((setting_t)setting) {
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
        return read_ghosts(lines, value, maze, error);
    default:
        return read_tunnels(lines, value, maze, error);
    }
}
