#include "map/formats.h"

#include "base/numbers.h"

/* Where two symbols mean the same tile, the first is written. */
static const struct {
    char symbol;
    uint8_t tile;
} SYMBOLS[] = {
    {'#', TILE_WALL},
    {'.', TILE_DOT},
    {' ', TILE_FLOOR},
    {'_', TILE_FLOOR},
    {'A', TILE_PELLET},
    {'B', TILE_PELLET | MARK_SECOND_SIDE},
    {'O', TILE_PELLET | MARK_NO_SIDE},
    {'-', TILE_DOOR},
    {'H', TILE_HOUSE},
    {'^', TILE_FLOOR | MARK_NO_UP},
    {'~', TILE_FLOOR | MARK_SLOW},
    {'&', TILE_FLOOR | MARK_NO_UP | MARK_SLOW},
    {'!', TILE_DOT | MARK_NO_UP},
    {',', TILE_DOT | MARK_SLOW},
    {';', TILE_DOT | MARK_NO_UP | MARK_SLOW},
};

char native_symbol(uint8_t tile)
{
    /* Only floor and dots take the ghosts' marks, so a second look ignores them. */
    const uint8_t masks[] = {0xFF, TILE_KIND_MASK | MARK_SECOND_SIDE, TILE_KIND_MASK};
    for (size_t look = 0; look < COUNT_OF(masks); look++) {
        for (size_t i = 0; i < COUNT_OF(SYMBOLS); i++) {
            if (SYMBOLS[i].tile == (tile & masks[look])) {
                return SYMBOLS[i].symbol;
            }
        }
    }
    return '#';
}

int32_t native_tile(int32_t symbol)
{
    for (size_t i = 0; i < COUNT_OF(SYMBOLS); i++) {
        if (SYMBOLS[i].symbol == symbol) {
            return SYMBOLS[i].tile;
        }
    }
    return -1;
}

void locate_error(error_text_t *error, const lines_t *lines, const uint8_t *at)
{
    error_set(error, "line %d, column %d: %s", lines->number, lines_column(lines, at), error->text);
}

lines_t line_holding(span_t text, const uint8_t *at)
{
    lines_t lines = {.rest = text};
    while (lines_next(&lines) && lines.rest.data <= at) {
    }
    return lines;
}

bool span_holds(span_t text, const char *part)
{
    for (size_t i = 0; i < text.size; i++) {
        if ((text.data[i] | 0x20) == ((uint8_t)part[0] | 0x20) &&
            span_take_prefix(&(span_t){text.data + i, text.size - i}, part)) {
            return true;
        }
    }
    return false;
}

bool check_maze_size(const lines_t *lines, int32_t width, int32_t height, error_text_t *error)
{
    if (width > MAZE_SIDE_MAX || height > MAZE_SIDE_MAX) {
        return FAIL_AT(lines, lines->line.data, "the maze is over the limit of %d x %d tiles",
                       MAZE_SIDE_MAX, MAZE_SIDE_MAX);
    }
    return true;
}

bool is_caption(span_t line, uint8_t wall)
{
    enum { WORD_LETTERS = 3 };
    line = span_trim(line);
    int32_t letters = 0;
    bool unlike_tiles = false;
    /* A terminal's colour code would make a setting look like a title. */
    if (span_holds(line, "\x1b")) {
        return false;
    }
    for (size_t i = 0; i < line.size && line.data[line.size - 1] != wall; i++) {
        int32_t letter = line.data[i] & ~0x20;
        letters = letter >= 'A' && letter <= 'Z' ? letters + 1 : 0;
        unlike_tiles |=
            letters && native_tile(letter) < 0 && letter != 'P' && letter != 'G' && letter != 'F';
        if (letters >= WORD_LETTERS && unlike_tiles) {
            return true;
        }
    }
    return false;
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
