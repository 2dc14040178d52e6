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

enum { ABSENT = -1, POWER_MAX = 18, CELL_GROWTH = 4096, QUOTED_HEADER_MAX = 100 };

typedef struct {
    span_t rest;  /* ends with \n */
    int32_t line; /* on which `rest` starts */
    uint8_t separator;
} csv_position_t;

typedef struct {
    int32_t line; /* on which it starts */
    int32_t count;
    bytes_t text;       /* the cells one after another, each trimmed and ended with a zero */
    const char **cells; /* in `text` */
    bool ended;
} csv_row_t;

struct csv {
    bytes_t text;
    csv_position_t position;
    csv_row_t header, row;
    const char *const *names; /* NULL if the columns are known by their places */
    size_t count, required;
    int32_t places[CSV_NAMES_MAX]; /* of the named columns among the file's, or ABSENT */
    faults_t *faults, own_faults;
    int32_t failed_line;
};

static const char TOO_WIDE[] = "the row has more than 16384 cells";
static_assert(CSV_CELLS_MAX == 16384, "the message names the limit");

static void on_cell(void *data, size_t size, void *context)
{
    csv_row_t *row = context;
    if (row->count <= CSV_CELLS_MAX) {
        span_t cell = span_trim((span_t){data, size});
        bytes_add(&row->text, cell.data, cell.size);
        bytes_add_byte(&row->text, 0);
        row->count++;
    }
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
    *row = (csv_row_t){.line = position->line, .text = row->text, .cells = row->cells};
    row->text.size = 0;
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
    if (row->count > CSV_CELLS_MAX) {
        row->count = 0;
        return TOO_WIDE;
    }
    row->cells =
        (const char **)alloc_resize((void *)row->cells, (size_t)row->count + 1, sizeof *row->cells);
    const char *cell = bytes_text(&row->text);
    for (int32_t place = 0; place < row->count; place++, cell += strlen(cell) + 1) {
        row->cells[place] = cell;
    }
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

void csv_key(const char *heading, char key[CSV_KEY_SIZE])
{
    size_t size = 0;
    for (bool in_remark = false; *heading && size < CSV_KEY_SIZE - 1; heading++) {
        bool opens = *heading == '(' && size > 0;
        bool is_label = opens && heading[1] && heading[2] == ')' && (heading[1] | 0x20) != 's';
        in_remark = in_remark ? *heading != ')' : opens && !is_label;
        const char *letter = (char[]){*heading, 0};
        int32_t character = *heading == '#' ? '#' : take_name_character(&letter);
        if (character && !in_remark) {
            size -= size > 0 && key[size - 1] == '#';
            key[size++] = (char)character;
        }
    }
    key[size] = 0;
}

/* Tries each separator, and keeps the row with the best rating. If two rows tie, the one with more
 * cells wins, which finds the separator even when only one column is required. */
static bool find_header(csv_t *csv, csv_rate_fn *rate, const void *context)
{
    char separators[] = ",;\t|";
    span_t text = bytes_span(&csv->text), directive = text;
    span_take_prefix(&directive, "\"");
    if (span_take_prefix(&directive, "sep=") && directive.data[0] < 0x80 &&
        directive.data[0] != '\n') {
        separators[0] = (char)directive.data[0];
        separators[1] = 0;
    }
    int32_t best = -1, best_cells = 0, wide_line = 0;
    for (const char *separator = separators; *separator; separator++) {
        csv_position_t position = {text, 1, (uint8_t)*separator};
        int32_t rating = 0;
        for (int32_t row = 0;
             row <= CSV_TITLE_ROWS_MAX && position.rest.size > 0 && rating < CSV_WHOLE_HEADER;
             row++) {
            csv_position_t start = position;
            const char *fault = split_row(&position, &csv->row);
            if (fault == TOO_WIDE) {
                wide_line = start.line;
                break;
            }
            if (fault) { /* a title may have any quotes, and they must not hide the rows below */
                const uint8_t *end = memchr(start.rest.data, '\n', start.rest.size);
                position.rest = span_skip(start.rest, (size_t)(end + 1 - start.rest.data));
                position.line = start.line + 1;
            }
            rating = fault ? 0 : rate(csv->row.cells, csv->row.count, context);
            if (rating > best || (rating == best && csv->row.count > best_cells)) {
                best = rating;
                best_cells = csv->row.count;
                csv->position = start;
            }
        }
    }
    if (wide_line && best < CSV_WHOLE_HEADER) {
        faults_add(csv->faults, wide_line, "%s", TOO_WIDE);
        return false;
    }
    const char *fault = split_row(&csv->position, &csv->header);
    csv->row.line = csv->header.line;
    if (fault) {
        csv_fail(csv, "%s", fault);
    }
    return !fault;
}

static bool is_workbook(span_t file)
{
    return span_take_prefix(&file, "PK\3\4") || span_take_prefix(&file, "\xD0\xCF\x11\xE0");
}

static bool load(csv_t *csv, span_t file, csv_rate_fn *rate, const void *context)
{
    error_text_t error;
    if (file.size > CSV_FILE_MAX) {
        faults_add(csv->faults, 0, "the table is over the limit of %d MiB", CSV_FILE_MAX >> 20);
    } else if (is_workbook(file)) {
        faults_add(csv->faults, 0,
                   "this is a workbook or an archive: save the sheet as CSV (in a spreadsheet, "
                   "\"CSV UTF-8\")");
    } else if (!text_from_file(file, &csv->text, &error)) {
        faults_add(csv->faults, 0, "%s", error.text);
    } else {
        bytes_add_byte(&csv->text, '\n');
        return find_header(csv, rate, context);
    }
    return false;
}

/* The first place from `from` on that has the name, or ABSENT. */
static int32_t find_name(const char *const *cells, int32_t count, int32_t from, const char *name)
{
    for (int32_t place = from; place < count; place++) {
        if (same_name(cells[place], name)) {
            return place;
        }
    }
    return ABSENT;
}

static int32_t rate_by_names(const char *const *cells, int32_t count, const void *context)
{
    const csv_t *csv = context;
    size_t found = 0;
    for (size_t i = 0; i < csv->required; i++) {
        found += find_name(cells, count, 0, csv->names[i]) != ABSENT;
    }
    return found == csv->required ? CSV_WHOLE_HEADER : (int32_t)found;
}

static bool place_names(csv_t *csv)
{
    const csv_row_t *header = &csv->header;
    bytes_t missing = {0};
    for (size_t i = 0; i < csv->count; i++) {
        csv->places[i] = find_name(header->cells, header->count, 0, csv->names[i]);
        if (csv->places[i] == ABSENT && i < csv->required) {
            bytes_printf(&missing, "%s%s", missing.size ? ", " : "", csv->names[i]);
        } else if (find_name(header->cells, header->count, csv->places[i] + 1, csv->names[i]) !=
                   ABSENT) {
            csv_fail(csv, "two columns are named %s", csv->names[i]);
        }
    }
    if (rate_by_names(header->cells, header->count, csv) == 0) {
        bool empty = span_trim(bytes_span(&csv->text)).size == 0;
        faults_add(csv->faults, 0, "%s; the table needs a header row that names %s",
                   empty ? "the input is empty" : "found no header", bytes_text(&missing));
    } else if (missing.size > 0) {
        csv_fail(csv, "the header lacks %s", bytes_text(&missing));
    }
    bytes_free(&missing);
    return csv->faults->count == 0;
}

csv_t *csv_open(span_t file, const char *const *names, size_t count, size_t required,
                error_text_t *error)
{
    assert(required >= 1 && required <= count && count <= CSV_NAMES_MAX);
    csv_t *csv = alloc_zeroed(1, sizeof *csv);
    *csv =
        (csv_t){.names = names, .count = count, .required = required, .faults = &csv->own_faults};
    if (load(csv, file, rate_by_names, csv) && place_names(csv)) {
        return csv;
    }
    csv_close(csv, error);
    return NULL;
}

csv_t *csv_open_rated(span_t file, csv_rate_fn *rate, const void *context, faults_t *faults)
{
    csv_t *csv = alloc_zeroed(1, sizeof *csv);
    csv->faults = faults;
    if (load(csv, file, rate, context)) {
        if (span_trim(bytes_span(&csv->text)).size > 0) {
            return csv;
        }
        faults_add(faults, 0, "the file is empty");
    }
    csv_close(csv, &(error_text_t){0});
    return NULL;
}

const char *const *csv_headings(const csv_t *csv, int32_t *count)
{
    *count = csv->header.count;
    return csv->header.cells;
}

void csv_quote_header(const csv_t *csv, bytes_t *out)
{
    size_t start = out->size;
    for (int32_t place = 0; place < csv->header.count; place++) {
        const char *heading = csv->header.cells[place];
        char shown[32];
        text_copy_printable(shown, sizeof shown,
                            (span_t){(const uint8_t *)heading, strcspn(heading, "\n")});
        if (shown[0] && out->size - start + strlen(shown) > QUOTED_HEADER_MAX) {
            bytes_add_text(out, ", ...");
            return;
        }
        if (shown[0]) {
            bytes_printf(out, "%s\"%s\"", out->size > start ? ", " : "", shown);
        }
    }
}

/* A stray quote at the start of a cell, and another at the end of a cell further down, make one row
 * out of several. That is valid CSV. It shows in that each of the lines is a whole row by itself.
 * With two named columns, an honest cell with a comma and a line break would look the same. */
static bool joins_rows(const csv_t *csv, span_t text)
{
    lines_t lines = {.rest = text};
    int32_t count = 0, quotes = 0;
    for (; lines_next(&lines); count++) {
        int32_t cells = 1;
        for (size_t i = 0; i < lines.line.size; i++) {
            cells += lines.line.data[i] == csv->position.separator;
            quotes += lines.line.data[i] == '"';
        }
        if (cells != csv->header.count) {
            return false;
        }
    }
    return count > 1 && quotes == 2 && csv->header.count > (csv->names ? 2 : 1);
}

/* Returns whether the row has data. A blank row has none, and neither has a repeat of the header,
 * which appears where two files were joined. */
static bool take_row(csv_t *csv)
{
    span_t text = csv->position.rest;
    const char *fault = split_row(&csv->position, &csv->row);
    text.size -= csv->position.rest.size;
    if (fault) {
        csv_fail(csv, "%s", fault);
    } else if (csv->position.line > csv->row.line + 1 && joins_rows(csv, text)) {
        csv_fail(csv,
                 "a quote opens here and closes in line %d, which joins the rows; put each of the "
                 "two cells in quotes, and write the quote inside it twice",
                 csv->position.line - 1);
    }
    bool has_data = false, is_header = true;
    for (int32_t place = 0; place < csv->row.count; place++) {
        const char *cell = csv->row.cells[place];
        has_data |= cell[0] != 0;
        if (place < csv->header.count) {
            is_header = is_header && same_name(cell, csv->header.cells[place]);
        } else if (cell[0]) {
            /* Most likely an unquoted separator, which has shifted the cells after it. */
            csv_fail(csv, "the row has more cells than the header's %d", csv->header.count);
        }
    }
    is_header &= csv->row.count >= csv->header.count || !csv->header.cells[csv->row.count][0];
    return has_data && !is_header && csv->failed_line != csv->row.line;
}

bool csv_next(csv_t *csv)
{
    while (csv->faults->count < (csv->names ? 1 : FAULTS_MAX) && csv->position.rest.size > 0) {
        if (take_row(csv)) {
            return true;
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
    return csv->places[column] != ABSENT;
}

const char *csv_text(const csv_t *csv, size_t column)
{
    assert(column < (csv->names ? csv->count : (size_t)csv->header.count));
    int32_t place = csv->names ? csv->places[column] : (int32_t)column;
    return place != ABSENT && place < csv->row.count ? csv->row.cells[place] : "";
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
    assert(csv->names);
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
    assert(csv->names);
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
    if (csv->failed_line != csv->row.line) {
        char cause[ERROR_TEXT_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        faults_add(csv->faults, csv->row.line, "%s", cause);
        csv->failed_line = csv->row.line;
    }
}

/* A cell with line breaks puts the lines out of step with the rows that a spreadsheet shows. */
static void add_row_numbers(csv_t *csv)
{
    csv_position_t position = {bytes_span(&csv->text), 1, csv->position.separator};
    int32_t row = 1;
    for (int32_t i = 0; i < csv->faults->count; i++) {
        file_fault_t *fault = &csv->faults->items[i];
        for (; position.line < fault->line && position.rest.size > 0; row++) {
            split_row(&position, &csv->row);
        }
        if (position.line == fault->line && row != fault->line) {
            error_set(&fault->error, "%s (row %d of the sheet)", fault->error.text, row);
        }
    }
}

bool csv_close(csv_t *csv, error_text_t *error)
{
    if (!csv->names) {
        add_row_numbers(csv);
    }
    bool done = csv->faults->count == 0;
    if (!done) {
        *error = csv->faults->items[0].error;
    }
    faults_free(&csv->own_faults);
    bytes_free(&csv->header.text);
    free((void *)csv->header.cells);
    bytes_free(&csv->row.text);
    free((void *)csv->row.cells);
    bytes_free(&csv->text);
    free(csv);
    return done;
}
