#include "base/csv.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/text.h"

#include <assert.h>
#include <csv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ABSENT = -1, POWER_MAX = 18, CELL_GROWTH = 4096 };

typedef struct {
    span_t rest;  /* ends with \n */
    int32_t line; /* on which `rest` starts */
    uint8_t separator;
} csv_position_t;

typedef struct {
    int32_t line; /* on which it starts */
    int32_t count;
    bytes_t cells; /* one after another, each trimmed and ended with a zero */
    bool ended;
} csv_row_t;

typedef struct {
    csv_position_t after;
    int32_t line, cells;
    int32_t places[CSV_NAMES_MAX]; /* of the named columns among the file's, or ABSENT */
    size_t found;                  /* of the required names */
    const char *twice;             /* a name that heads two columns */
} csv_header_t;

struct csv {
    bytes_t text;
    const char *const *names;
    size_t count;
    csv_header_t header;
    csv_position_t position;
    csv_row_t row;
    const char *cells[CSV_NAMES_MAX]; /* those of the named columns, in `row` */
    bool failed;
    error_text_t error;
};

static void on_cell(void *data, size_t size, void *context)
{
    csv_row_t *row = context;
    span_t cell = span_trim((span_t){data, size});
    bytes_add(&row->cells, cell.data, cell.size);
    bytes_add_byte(&row->cells, 0);
    row->count++;
}

static void on_row_end(int line_end, void *context)
{
    (void)line_end;
    ((csv_row_t *)context)->ended = true;
}

/* libcsv's strict mode stops at two things. One is a quote inside a plain cell, as in 6" nail,
 * which we let through. The other is text after a closing quote, which we refuse: libcsv's lenient
 * mode would run that cell on into the rows below. */
static bool parse_line(struct csv_parser *parser, span_t line, csv_row_t *row)
{
    for (;;) {
        csv_set_opts(parser, CSV_REPALL_NL | CSV_STRICT);
        line = span_skip(line, csv_parse(parser, line.data, line.size, on_cell, on_row_end, row));
        if (!span_take_prefix(&line, "\"")) {
            return line.size == 0;
        }
        csv_set_opts(parser, CSV_REPALL_NL);
        csv_parse(parser, "\"", 1, on_cell, on_row_end, row);
    }
}

/* Gives libcsv one line at a time, so that the lines can be counted. Returns a fault, or NULL. */
static const char *split_row(csv_position_t *position, csv_row_t *row)
{
    *row = (csv_row_t){.line = position->line, .cells = row->cells};
    row->cells.size = 0;
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, position->separator);
    csv_set_blk_size(&parser, CELL_GROWTH);
    bool parsed = true;
    while (parsed && !row->ended && position->rest.size > 0) {
        span_t line = position->rest;
        line.size = (size_t)((const uint8_t *)memchr(line.data, '\n', line.size) + 1 - line.data);
        parsed = parse_line(&parser, line, row);
        position->rest = span_skip(position->rest, line.size);
        position->line++;
    }
    csv_free(&parser);
    if (!parsed) {
        return "a cell has text after its closing quote; put the whole cell in quotes, and write "
               "each quote inside it twice";
    }
    return row->ended ? NULL : "a quote is never closed";
}

/* The next letter or digit in lower case, or 0 at the end. */
static int32_t take_name_character(const char **name)
{
    while (**name) {
        int32_t byte = (uint8_t) * (*name)++;
        int32_t lower = byte | 0x20;
        if ((byte >= '0' && byte <= '9') || byte >= 0x80 || (lower >= 'a' && lower <= 'z')) {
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

static csv_header_t take_header(csv_t *csv, csv_position_t *position, size_t required)
{
    split_row(position, &csv->row); /* a title may have any quotes, so faults are ignored */
    csv_header_t header = {.after = *position, .line = csv->row.line, .cells = csv->row.count};
    for (size_t i = 0; i < csv->count; i++) {
        header.places[i] = ABSENT;
        const char *cell = bytes_text(&csv->row.cells);
        for (int32_t place = 0; place < header.cells; place++, cell += strlen(cell) + 1) {
            if (!same_name(cell, csv->names[i])) {
                continue;
            }
            if (header.places[i] != ABSENT) {
                header.twice = csv->names[i];
            } else {
                header.places[i] = place;
                header.found += i < required;
            }
        }
    }
    return header;
}

/* Tries each separator, and keeps the row that has the most of the required names. If two rows tie,
 * the one with more cells wins, which finds the separator even when only one column is required. */
static void find_header(csv_t *csv, size_t required)
{
    char separators[] = ",;\t|";
    span_t text = bytes_span(&csv->text), directive = text;
    span_take_prefix(&directive, "\"");
    if (span_take_prefix(&directive, "sep=") && directive.data[0] < 0x80 &&
        directive.data[0] != '\n') {
        separators[0] = (char)directive.data[0];
        separators[1] = 0;
    }
    csv_header_t *best = &csv->header;
    for (const char *separator = separators; *separator; separator++) {
        csv_position_t position = {text, 1, (uint8_t)*separator};
        for (int32_t row = 0; row <= CSV_TITLE_ROWS_MAX && position.rest.size > 0; row++) {
            csv_header_t header = take_header(csv, &position, required);
            if (header.found > best->found ||
                (header.found == best->found && header.cells > best->cells)) {
                *best = header;
            }
            if (header.found == required) {
                break;
            }
        }
    }
}

static bool check_header(const csv_t *csv, size_t required, error_text_t *error)
{
    const csv_header_t *header = &csv->header;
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
    if (text_from_file(file, &csv->text, error)) {
        bytes_add_byte(&csv->text, '\n');
        find_header(csv, required);
        csv->position = csv->header.after;
        if (check_header(csv, required, error)) {
            return csv;
        }
    }
    csv_close(csv, error);
    return NULL;
}

/* Returns whether the row has data. A blank row has none, and neither has a repeat of the header,
 * which appears where two files were joined. */
static bool take_row(csv_t *csv)
{
    const char *fault = split_row(&csv->position, &csv->row);
    memset(csv->cells, 0, sizeof csv->cells);
    bool has_data = false, is_header = true;
    const char *cell = bytes_text(&csv->row.cells);
    for (int32_t place = 0; place < csv->row.count; place++, cell += strlen(cell) + 1) {
        has_data |= cell[0] != 0;
        if (place >= csv->header.cells && cell[0]) {
            /* Most likely an unquoted separator, which has shifted the cells after it. */
            csv_fail(csv, "the row has more cells than the header's %d", csv->header.cells);
        }
        for (size_t i = 0; i < csv->count; i++) {
            csv->cells[i] = csv->header.places[i] == place ? cell : csv->cells[i];
        }
    }
    if (fault) {
        csv_fail(csv, "%s", fault);
    }
    for (size_t i = 0; i < csv->count && is_header; i++) {
        is_header = !csv_has_column(csv, i) || same_name(csv_text(csv, i), csv->names[i]);
    }
    return has_data && !is_header;
}

bool csv_next(csv_t *csv)
{
    while (!csv->failed && csv->position.rest.size > 0) {
        if (take_row(csv)) {
            return !csv->failed;
        }
    }
    return false;
}

int32_t csv_line(const csv_t *csv)
{
    return csv->row.line;
}

bool csv_has_column(const csv_t *csv, size_t column)
{
    assert(column < csv->count);
    return csv->header.places[column] != ABSENT;
}

const char *csv_text(const csv_t *csv, size_t column)
{
    assert(column < csv->count);
    return csv->cells[column] ? csv->cells[column] : "";
}

/* strtoll() reads the digits without their decimal mark, and then the exponent, so the result is
 * exact and needs no locale. "1,000" could be one or a thousand, so it is refused. So is "1.000" in
 * a file with semicolons, which comes from a country where the dot may group thousands. */
static bool to_whole_number(const char *cell, bool dot_may_group, int64_t *value)
{
    span_t text = span_of_text(cell);
    span_take_prefix(&text, "'"); /* a spreadsheet's mark for a number kept as text */
    bool negative = span_take_prefix(&text, "-") || span_take_prefix(&text, "\u2212");
    const char *whole = (const char *)text.data + (!negative && text.data[0] == '+');
    int wholes = (int)strspn(whole, "0123456789");
    char mark = whole[wholes];
    const char *fraction = whole + wholes + (mark == '.' || mark == ',');
    int decimals = (int)strspn(fraction, "0123456789");
    const char *exponent = fraction + decimals;

    char digits[64];
    int64_t power = 0;
    if (wholes == 0 ||
        snprintf(digits, sizeof digits, "%.*s%.*s", wholes, whole, decimals, fraction) >=
            (int)sizeof digits ||
        !text_to_integer(digits, 0, INT64_MAX, value)) {
        return false;
    }
    bool may_group = (mark == ',' || dot_may_group) && *value >= 1000 && wholes <= 3;
    if (*exponent ? (*exponent != 'e' && *exponent != 'E') ||
                        !text_to_integer(exponent + 1, -POWER_MAX, POWER_MAX, &power)
                  : may_group && decimals == 3) {
        return false;
    }
    for (power -= decimals; power < 0 && *value % 10 == 0; power++) {
        *value /= 10;
    }
    for (; power > 0 && *value <= INT32_MAX; power--) {
        *value *= 10;
    }
    *value = negative ? -*value : *value;
    return power == 0;
}

bool csv_integer(csv_t *csv, size_t column, int32_t low, int32_t high, int32_t *value)
{
    const char *text = csv_text(csv, column);
    int64_t number = 0;
    if (!to_whole_number(text, csv->position.separator == ';', &number) || number < low ||
        number > high) {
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
        error_set(&csv->error, "line %d: %s", csv->row.line, cause);
        csv->failed = true;
    }
}

bool csv_close(csv_t *csv, error_text_t *error)
{
    bool done = !csv->failed;
    if (!done) {
        *error = csv->error;
    }
    bytes_free(&csv->row.cells);
    bytes_free(&csv->text);
    free(csv);
    return done;
}
