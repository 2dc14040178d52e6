/* Reads tables as spreadsheets save them: in UTF-8, separated by commas, semicolons, tabs or bars,
 * with quotes, blank rows, and titles above the header. libcsv splits the rows into cells. This
 * module finds the separator and the header, and counts the lines.
 *
 *     csv_t *csv = csv_open(file, names, COUNT_OF(names), COUNT_OF(names), &error);
 *     while (csv && csv_next(csv) && csv_integer(csv, 0, low, high, &value)) { ... }
 *     bool done = csv && csv_close(csv, &error);
 *
 * A column is known by its place in `names`, wherever the file has it. The first fault ends the
 * reading, and csv_close() reports it with its line. */
#pragma once

#include "base/bytes.h"
#include "base/faults.h"

enum {
    CSV_FILE_MAX = 64 << 20,
    CSV_NAMES_MAX = 32,
    CSV_TITLE_ROWS_MAX = 100,
    CSV_CELLS_MAX = 16384, /* in a row: the width of a spreadsheet */
    CSV_KEY_SIZE = 64,
    CSV_WHOLE_HEADER = 1000,
};

typedef struct csv csv_t;

/* The header is the first row with the first `required` names; the other names are optional. Only
 * letters and digits count in a name, in any case, so "From X" is from_x. NULL on failure.
 * The names must outlive the reader; the file need not. */
csv_t *csv_open(span_t file, const char *const *names, size_t count, size_t required,
                error_text_t *error);

/* Says how much a row looks like the header: 0 for not at all, and CSV_WHOLE_HEADER for a row that
 * has every column that is needed. */
typedef int32_t csv_rate_fn(const char *const *cells, int32_t count, const void *context);

/* For a table whose columns go by many names. The header is the row with the best rating, and the
 * caller sees whether it will do. A column is known by its place in the file. Every fault goes to
 * `faults`, and the reading goes on with the next row. NULL if the file is no table at all. */
csv_t *csv_open_rated(span_t file, csv_rate_fn *rate, const void *context, faults_t *faults);

/* The header's cells. They are valid until the reader is closed. */
const char *const *csv_headings(const csv_t *csv, int32_t *count);

/* Appends the header's cells for a message: in quotes, and cut short if there are many. */
void csv_quote_header(const csv_t *csv, bytes_t *out);

/* What counts in a heading: its letters in lower case, its digits, and a '#' at the end. A remark
 * in brackets is left out, so "Answer 3 (Optional)" is answer3, but "Option (A)" is optiona. A long
 * key is cut short. */
void csv_key(const char *heading, char key[CSV_KEY_SIZE]);

/* Moves to the next row that is not blank. False at the end, or after a fault. */
bool csv_next(csv_t *csv);

/* Where the current row starts, from 1. Before the first row, that is the header. */
int32_t csv_line(const csv_t *csv);

bool csv_has_column(const csv_t *csv, size_t column);

/* Trimmed, and "" if the cell is missing. Valid until the next row. */
const char *csv_text(const csv_t *csv, size_t column);

/* These two record a fault and return false if the cell is anything else. A whole number may be
 * spelled 12, +12, 12.0, 12,00 or 1.2E+01. A choice is stored as its place in the list, which may
 * have NULL gaps, and is matched in any case. */
bool csv_integer(csv_t *csv, size_t column, int32_t low, int32_t high, int32_t *value);
bool csv_choice(csv_t *csv, size_t column, const char *const *choices, size_t count,
                int32_t *value);

/* Records the caller's own fault against the current row. A row keeps only its first fault. */
void csv_fail(csv_t *csv, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Releases the reader. False if there was a fault. */
bool csv_close(csv_t *csv, error_text_t *error);
