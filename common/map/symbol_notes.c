#include "map/symbol_notes.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "map/formats.h"

#include <string.h>

enum { SEARCHED_BYTES_MAX = 64 * 1024, WORDS_BYTES_MAX = 32 };

/* The first that occurs decides, so "ghost door" is a door and "power dot" a pellet. */
static const struct {
    const char *part;
    meaning_t meaning;
} PARTS[] = {
    {"door", MEANS_DOOR},      {"gate", MEANS_DOOR},    {"wall", MEANS_WALL},
    {"house", MEANS_HOUSE},    {"lair", MEANS_HOUSE},   {"ghost", MEANS_GHOST},
    {"enemy", MEANS_GHOST},    {"inky", MEANS_GHOST},   {"clyde", MEANS_GHOST},
    {"empty", MEANS_FLOOR},    {"power", MEANS_PELLET}, {"energ", MEANS_PELLET},
    {"capsule", MEANS_PELLET}, {"big", MEANS_PELLET},   {"large", MEANS_PELLET},
    {"super", MEANS_PELLET},   {"mega", MEANS_PELLET},  {"pellet", MEANS_DOT},
    {"dot", MEANS_DOT},        {"food", MEANS_DOT},     {"coin", MEANS_DOT},
    {"biscuit", MEANS_DOT},    {"space", MEANS_FLOOR},  {"pac", MEANS_START},
    {"player", MEANS_START},   {"cherry", MEANS_FRUIT}, {"fruit", MEANS_FRUIT},
    {"floor", MEANS_FLOOR},    {"path", MEANS_FLOOR},   {"blank", MEANS_FLOOR},
    {"tunnel", MEANS_FLOOR},   {"skip", MEANS_FLOOR},
};

meaning_t meaning_of_words(span_t words)
{
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (span_holds(words, PARTS[i].part)) {
            return PARTS[i].meaning;
        }
    }
    return MEANINGS;
}

/* WALL and POWER_PELLET name a tile. GHOST_SPEED does not, and `dots` is a counter. */
static meaning_t meaning_of_constant(span_t name)
{
    for (const uint8_t *dot; (dot = memchr(name.data, '.', name.size));) {
        name = span_skip(name, (size_t)(dot - name.data) + 1);
    }
    bool is_capital = name.size > 0 && name.data[0] >= 'A' && name.data[0] <= 'Z';
    bool names_a_tile = false;
    for (size_t i = 0; i < COUNT_OF(PARTS) && is_capital; i++) {
        size_t size = strlen(PARTS[i].part);
        names_a_tile |=
            size <= name.size && span_holds(span_skip(name, name.size - size), PARTS[i].part);
    }
    return names_a_tile ? meaning_of_words(name) : MEANINGS;
}

typedef struct {
    const symbol_grid_t *grid;
    uint32_t said[SYMBOLS_MAX]; /* a bit for each meaning */
} notes_t;

static bool is_quoted(span_t word)
{
    return word.size >= 2 && (word.data[0] == '\'' || word.data[0] == '"') &&
           word.data[word.size - 1] == word.data[0];
}

static int32_t find_symbol(const notes_t *notes, span_t word)
{
    char text[SYMBOL_SIZE];
    text_copy_printable(text, sizeof text,
                        is_quoted(word) ? span_trim((span_t){word.data + 1, word.size - 2}) : word);
    return word.size > 0 ? grid_find(notes->grid, text[0] ? text : BLANK_SYMBOL) : -1;
}

static void note(notes_t *notes, int32_t symbol, meaning_t meaning)
{
    if (symbol >= 0 && meaning != MEANINGS) {
        notes->said[symbol] |= 1U << meaning;
    }
}

static span_t last_word(span_t text)
{
    text = span_trim_end(text);
    if (text.size >= 3 && is_quoted(span_skip(text, text.size - 3))) {
        return span_skip(text, text.size - 3);
    }
    size_t size = 0;
    while (size < text.size && size < WORDS_BYTES_MAX &&
           !strchr(" \t,;({", text.data[text.size - 1 - size])) {
        size++;
    }
    return span_skip(text, text.size - size);
}

/* The text up to the first of those characters. */
static span_t first_words(span_t text, const char *ends)
{
    while (span_take_prefix(&text, " ") || span_take_prefix(&text, "\t")) {
    }
    if (text.size >= 3 && is_quoted((span_t){text.data, 3})) {
        return (span_t){text.data, 3};
    }
    size_t size = 0;
    while (size < text.size && size < WORDS_BYTES_MAX && !strchr(ends, text.data[size])) {
        size++;
    }
    return span_trim_end((span_t){text.data, size});
}

/* Looks at both sides of each =, : or dash. Only a comment is taken to speak in free words. */
static void read_signs(notes_t *notes, span_t text, bool is_comment)
{
    for (size_t i = 1; i < text.size; i++) {
        uint8_t sign = text.data[i];
        if (sign != '=' && sign != ':' && !(is_comment && sign == '-')) {
            continue;
        }
        span_t before = last_word((span_t){text.data, i}), after = span_skip(text, i + 1);
        int32_t symbol = find_symbol(notes, before);
        if (symbol >= 0 && is_comment) {
            note(notes, symbol, meaning_of_words(first_words(after, ",;(=:|/0123456789'\"")));
        } else if (symbol >= 0) {
            note(notes, symbol, meaning_of_constant(first_words(after, ",;(")));
        } else if ((symbol = find_symbol(notes, first_words(after, ",;}/#"))) >= 0) {
            note(notes, symbol, meaning_of_constant(before));
        }
    }
}

static void read_line(notes_t *notes, span_t line)
{
    line = span_trim(line);
    if (span_take_prefix(&line, "#define ")) {
        span_t name = first_words(span_trim(line), " \t");
        span_t value = first_words(span_skip(span_trim(line), name.size), "/");
        note(notes, find_symbol(notes, value), meaning_of_constant(name));
        return;
    }
    span_t comment = line;
    bool has_comment = span_take_prefix(&comment, "#") || span_take_prefix(&comment, "*");
    size_t code_size = 0;
    for (; !has_comment && code_size < line.size; code_size += !has_comment) {
        comment = span_skip(line, code_size);
        has_comment = span_take_prefix(&comment, "//") || span_take_prefix(&comment, "/*") ||
                      span_take_prefix(&comment, " # ");
    }
    read_signs(notes, (span_t){line.data, code_size}, false);
    if (has_comment) {
        read_signs(notes, comment, true);
    }
}

void symbol_notes_find(span_t text, const symbol_grid_t *grid, meaning_t found[SYMBOLS_MAX])
{
    notes_t notes = {.grid = grid};
    text.size = text.size < SEARCHED_BYTES_MAX ? text.size : SEARCHED_BYTES_MAX;
    for (lines_t lines = {.rest = text}; lines_next(&lines);) {
        read_line(&notes, lines.line);
    }
    for (int32_t i = 0; i < grid->symbol_count; i++) {
        meaning_t meaning = 0;
        while (meaning < MEANINGS && notes.said[i] != 1U << meaning) {
            meaning++;
        }
        found[i] = meaning;
    }
}
