#include "base/csv.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ABSENT = -1, DIGITS_MAX = 18 };

typedef struct {
    span_t rest;
    int32_t line; /* on which `rest` starts */
    uint8_t separator;
} cursor_t;

struct csv {
    bytes_t text;
    cursor_t cursor;
    const char *const *names;
    size_t count;
    int32_t places[CSV_NAMES_MAX]; /* of the named columns among the file's */
    int32_t header_cells;
    bytes_t cells[CSV_NAMES_MAX], spare;
    int32_t row_line;
    bool failed;
    error_text_t error;
};

typedef enum { CELL_MORE, CELL_LAST, CELL_UNCLOSED } cell_end_t;

static bool take_byte(cursor_t *cursor, uint8_t byte)
{
    if (cursor->rest.size == 0 || cursor->rest.data[0] != byte) {
        return false;
    }
    cursor->rest = span_skip(cursor->rest, 1);
    cursor->line += byte == '\n';
    return true;
}

static void move_byte(cursor_t *cursor, bytes_t *cell)
{
    uint8_t byte = cursor->rest.data[0];
    take_byte(cursor, byte);
    bytes_add_byte(cell, byte ? byte : '?'); /* a zero would hide the rest of the cell */
}

/* Leaves the cell trimmed and ended with a zero. */
static cell_end_t take_cell(cursor_t *cursor, bytes_t *cell)
{
    cell->size = 0;
    while (cursor->separator != ' ' && take_byte(cursor, ' ')) {
    }
    bool quoted = take_byte(cursor, '"');
    while (quoted && cursor->rest.size > 0) {
        if (!take_byte(cursor, '"')) {
            move_byte(cursor, cell);
        } else if (take_byte(cursor, '"')) {
            bytes_add_byte(cell, '"');
        } else {
            quoted = false;
        }
    }
    while (cursor->rest.size > 0 && cursor->rest.data[0] != cursor->separator &&
           cursor->rest.data[0] != '\n') {
        move_byte(cursor, cell);
    }
    cell->size = span_trim_end(bytes_span(cell)).size;
    bytes_drop_front(cell, cell->size - span_trim(bytes_span(cell)).size);
    bytes_text(cell);
    if (take_byte(cursor, cursor->separator)) {
        return CELL_MORE;
    }
    take_byte(cursor, '\n');
    return quoted ? CELL_UNCLOSED : CELL_LAST;
}

static bool is_digit(int32_t character)
{
    return character >= '0' && character <= '9';
}

/* The next letter or digit in lower case, or 0 at the end. */
static int32_t take_name_character(const char **name)
{
    while (**name) {
        int32_t byte = (uint8_t) * (*name)++;
        int32_t lower = byte | 0x20;
        if (is_digit(byte) || byte >= 0x80 || (lower >= 'a' && lower <= 'z')) {
            return byte >= 0x80 ? byte : lower;
        }
    }
    return 0;
}

static bool same_name(const char *a, const char *b)
{
    for (;;) {
        int32_t character = take_name_character(&a);
        if (character != take_name_character(&b)) {
            return false;
        }
        if (character == 0) {
            return true;
        }
    }
}

typedef struct {
    cursor_t after;
    int32_t line, cells;
    int32_t places[CSV_NAMES_MAX];
    size_t found;      /* of the required names */
    const char *twice; /* a name that heads two columns */
} header_t;

static header_t take_header(csv_t *csv, cursor_t *cursor, size_t required)
{
    header_t header = {.line = cursor->line};
    for (size_t i = 0; i < CSV_NAMES_MAX; i++) {
        header.places[i] = ABSENT;
    }
    for (cell_end_t end = CELL_MORE; end == CELL_MORE; header.cells++) {
        end = take_cell(cursor, &csv->spare);
        for (size_t i = 0; i < csv->count && csv->spare.size > 0; i++) {
            if (!same_name(bytes_text(&csv->spare), csv->names[i])) {
                continue;
            }
            if (header.places[i] != ABSENT) {
                header.twice = csv->names[i];
            } else {
                header.places[i] = header.cells;
                header.found += i < required;
            }
        }
    }
    header.after = *cursor;
    return header;
}

/* Tries each separator, and keeps the row that has the most of the required names; of equals, the
 * one with the most cells. That settles the separator for a file of which one column is wanted. */
static header_t find_header(csv_t *csv, size_t required)
{
    char separators[] = ",;\t|";
    span_t text = bytes_span(&csv->text), directive = text;
    span_take_prefix(&directive, "\"");
    if (span_take_prefix(&directive, "sep=") && directive.size > 0 && directive.data[0] > '\0' &&
        directive.data[0] != '\n') {
        separators[0] = (char)directive.data[0];
        separators[1] = 0;
    }
    header_t best = {0};
    for (const char *separator = separators; *separator; separator++) {
        cursor_t cursor = {text, 1, (uint8_t)*separator};
        for (int32_t row = 0; row <= CSV_TITLE_ROWS_MAX && cursor.rest.size > 0; row++) {
            header_t header = take_header(csv, &cursor, required);
            if (header.found > best.found ||
                (header.found == best.found && header.cells > best.cells)) {
                best = header;
            }
            if (header.found == required) {
                break;
            }
        }
    }
    return best;
}

static bool check_header(csv_t *csv, const header_t *header, size_t required, error_text_t *error)
{
    if (header->found == required) {
        return !header->twice ||
               FAIL(error, "line %d: two columns are named %s", header->line, header->twice);
    }
    bytes_t missing = {0};
    for (size_t i = 0; i < required; i++) {
        if (header->found == 0 || header->places[i] == ABSENT) {
            bytes_printf(&missing, "%s%s", missing.size ? ", " : "", csv->names[i]);
        }
    }
    if (header->found > 0) {
        error_set(error, "line %d: the header lacks %s", header->line, bytes_text(&missing));
    } else {
        bool empty = span_trim(bytes_span(&csv->text)).size == 0;
        error_set(error, "%s; the table needs a header row that names %s",
                  empty ? "the input is empty" : "found no header", bytes_text(&missing));
    }
    bytes_free(&missing);
    return false;
}

csv_t *csv_open(span_t file, const char *const *names, size_t count, size_t required,
                error_text_t *error)
{
    assert(required >= 1 && required <= count && count <= CSV_NAMES_MAX);
    if (file.size > CSV_FILE_MAX) {
        error_set(error, "the table is over the limit of %d MiB", CSV_FILE_MAX >> 20);
        return NULL;
    }
    csv_t *csv = alloc_zeroed(1, sizeof *csv);
    csv->names = names;
    csv->count = count;
    text_decode(file, &csv->text);
    header_t header = find_header(csv, required);
    if (!check_header(csv, &header, required, error)) {
        csv_close(csv, error);
        return NULL;
    }
    csv->cursor = header.after;
    csv->header_cells = header.cells;
    memcpy(csv->places, header.places, sizeof csv->places);
    return csv;
}

/* Returns whether the row has data: it is not blank, nor the header again from a joined file. */
static bool take_row(csv_t *csv)
{
    csv->row_line = csv->cursor.line;
    for (size_t i = 0; i < csv->count; i++) {
        csv->cells[i].size = 0;
    }
    bool has_data = false;
    cell_end_t end = CELL_MORE;
    for (int32_t place = 0; end == CELL_MORE; place++) {
        size_t column = 0;
        while (column < csv->count && csv->places[column] != place) {
            column++;
        }
        bytes_t *cell = column < csv->count ? &csv->cells[column] : &csv->spare;
        end = take_cell(&csv->cursor, cell);
        has_data |= cell->size > 0;
        if (place >= csv->header_cells && cell->size > 0) {
            /* Most likely an unquoted separator, which has shifted the cells after it. */
            csv_fail(csv, "the row has more cells than the header's %d", csv->header_cells);
        }
    }
    if (end == CELL_UNCLOSED) {
        csv_fail(csv, "a quote is never closed");
    }
    bool is_header = true;
    for (size_t i = 0; i < csv->count; i++) {
        is_header =
            is_header && (csv->places[i] == ABSENT || same_name(csv_text(csv, i), csv->names[i]));
    }
    return has_data && !is_header;
}

bool csv_next(csv_t *csv)
{
    while (!csv->failed && csv->cursor.rest.size > 0) {
        if (take_row(csv)) {
            return !csv->failed;
        }
    }
    return false;
}

int32_t csv_line(const csv_t *csv)
{
    return csv->row_line;
}

bool csv_has_column(const csv_t *csv, size_t column)
{
    return csv->places[column] != ABSENT;
}

const char *csv_text(const csv_t *csv, size_t column)
{
    return csv->cells[column].size > 0 ? (const char *)csv->cells[column].data : "";
}

static int32_t take_digits(span_t *text, int64_t *value)
{
    int32_t count = 0;
    for (; text->size > 0 && is_digit(text->data[0]) && *value < INT64_MAX / 10 - 1; count++) {
        *value = *value * 10 + text->data[0] - '0';
        *text = span_skip(*text, 1);
    }
    return count;
}

static int32_t take_sign(span_t *text)
{
    if (span_take_prefix(text, "-") || span_take_prefix(text, "\u2212")) {
        return -1;
    }
    span_take_prefix(text, "+");
    return 1;
}

/* Exact, with no floating point and no locale. "1,000" could be one or a thousand, so it is
 * refused; "1.000" is one, except among semicolons, where the dot may be the one that groups
 * thousands. */
static bool to_whole_number(span_t text, bool dot_may_group, int64_t *value)
{
    span_take_prefix(&text, "'"); /* a spreadsheet's mark for a number kept as text */
    int32_t sign = take_sign(&text);
    int64_t digits = 0, power = 0;
    int32_t whole = take_digits(&text, &digits), decimals = 0;
    bool comma = span_take_prefix(&text, ",");
    bool may_group = (comma || dot_may_group) && digits > 0 && whole <= 3;
    if (comma || span_take_prefix(&text, ".")) {
        decimals = take_digits(&text, &digits);
    }
    if (span_take_prefix(&text, "e")) {
        int32_t power_sign = take_sign(&text);
        if (take_digits(&text, &power) == 0 || power > DIGITS_MAX) {
            return false;
        }
        power *= power_sign;
    } else if (may_group && decimals == 3) {
        return false;
    }
    for (power -= decimals; power < 0 && digits % 10 == 0; power++) {
        digits /= 10;
    }
    for (; power > 0 && digits <= INT32_MAX; power--) {
        digits *= 10;
    }
    *value = sign * digits;
    return whole > 0 && text.size == 0 && power == 0;
}

bool csv_integer(csv_t *csv, size_t column, int32_t low, int32_t high, int32_t *value)
{
    const char *text = csv_text(csv, column);
    int64_t number = 0;
    if (!to_whole_number(span_of_text(text), csv->cursor.separator == ';', &number) ||
        number < low || number > high) {
        csv_fail(csv, "%s must be a whole number from %d to %d, not \"%.40s\"", csv->names[column],
                 low, high, text);
        return false;
    }
    *value = (int32_t)number;
    return true;
}

bool csv_choice(csv_t *csv, size_t column, const char *const *choices, size_t count, int32_t *value)
{
    int32_t found = text_find(csv_text(csv, column), choices, count);
    if (found >= 0) {
        *value = found;
        return true;
    }
    bytes_t list = {0};
    for (size_t i = 0; i < count; i++) {
        if (choices[i]) {
            bytes_printf(&list, "%s%s", list.size ? ", " : "", choices[i]);
        }
    }
    csv_fail(csv, "%s must be one of %s, not \"%.40s\"", csv->names[column], bytes_text(&list),
             csv_text(csv, column));
    bytes_free(&list);
    return false;
}

void csv_fail(csv_t *csv, const char *format, ...)
{
    if (!csv->failed) {
        char cause[ERROR_TEXT_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        error_set(&csv->error, "line %d: %s", csv->row_line, cause);
        csv->failed = true;
    }
}

bool csv_close(csv_t *csv, error_text_t *error)
{
    bool done = !csv->failed;
    if (!done) {
        *error = csv->error;
    }
    for (size_t i = 0; i < csv->count; i++) {
        bytes_free(&csv->cells[i]);
    }
    bytes_free(&csv->spare);
    bytes_free(&csv->text);
    free(csv);
    return done;
}
