#include "map/table_grid.h"

#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "map/formats.h"

#include <string.h>

/* A few odd cells, such as #N/A, are symbols to ask about. Many show that this is no maze. */
enum { SIDE_MIN = 3, TILES_PER_ODD_CELL_MIN = 20 };

typedef struct {
    uint8_t separator;
    int32_t first, end; /* the columns that are in use */
    int32_t tiles, odd_cells;
} table_t;

typedef struct {
    span_t rest;
    uint8_t separator;
    bool has_ended;
} row_t;

static bool is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static row_t row_start(span_t line, uint8_t separator)
{
    span_t inner = span_trim(line);
    if (inner.size > 2 && inner.data[0] == '[' && inner.data[inner.size - 1] == ']') {
        inner = span_skip(inner, inner.data[1] == '[' ? 2 : 1);
        inner.size -= inner.size > 1 && inner.data[inner.size - 2] == ']' ? 2 : 1;
        line = inner;
    }
    return (row_t){line, separator, false};
}

/* A program that computes in floats writes 1 as 1., 1.0 or 1.000e+00. */
static span_t without_zero_fraction(span_t cell)
{
    const uint8_t *point = memchr(cell.data, '.', cell.size);
    if (!point || point == cell.data || !is_digit(point[-1])) {
        return cell;
    }
    span_t whole = {cell.data, (size_t)(point - cell.data)}, rest = span_skip(cell, whole.size + 1);
    while (span_take_prefix(&rest, "0")) {
    }
    span_take_prefix(&rest, "e+00");
    return rest.size == 0 ? whole : cell;
}

static bool row_next(row_t *row, span_t *cell)
{
    if (row->has_ended) {
        return false;
    }
    /* Numbers are printed with as many spaces as line them up. */
    row->rest = row->separator == ' ' ? span_trim(row->rest) : row->rest;
    const uint8_t *end = memchr(row->rest.data, row->separator, row->rest.size);
    size_t size = end ? (size_t)(end - row->rest.data) : row->rest.size;
    *cell = span_trim((span_t){row->rest.data, size});
    row->rest = span_skip(row->rest, size + 1);
    row->has_ended = !end;
    if (cell->size >= 2 && (cell->data[0] == '"' || cell->data[0] == '\'') &&
        cell->data[cell->size - 1] == cell->data[0]) {
        *cell = span_trim((span_t){cell->data + 1, cell->size - 2});
    }
    *cell = without_zero_fraction(*cell);
    return true;
}

/* In a drawing a space is a tile, so only numbers can be parted by spaces. */
static bool is_tile(span_t cell, uint8_t separator)
{
    bool is_number = true, is_word = true;
    for (size_t i = 0; i < cell.size; i++) {
        is_number &= is_digit(cell.data[i]) || (i == 0 && cell.size > 1 && cell.data[i] == '-');
        is_word &= (cell.data[i] | 0x20) >= 'a' && (cell.data[i] | 0x20) <= 'z';
    }
    return cell.size < SYMBOL_SIZE &&
           (is_number || (separator != ' ' && (is_word || span_characters(cell) == 1)));
}

static bool has_code(span_t text)
{
    bool found = false;
    for (const char *sign = "[]{}(=\"'"; *sign; sign++) {
        found |= memchr(text.data, *sign, text.size) != NULL;
    }
    return found;
}

static bool is_fence(span_t line)
{
    return span_take_prefix(&line, "```");
}

/* How many cells of the line are filled, or -1 if it is no row. Widens the table to hold them. */
static int32_t measure_row(span_t line, table_t *table)
{
    int32_t column = 0, filled = 0;
    span_t cell;
    for (row_t row = row_start(line, table->separator); row_next(&row, &cell); column++) {
        if (is_tile(cell, table->separator)) {
            table->tiles += cell.size > 0;
        } else if (table->separator == ' ' || has_code(cell)) {
            return -1;
        } else {
            table->odd_cells++;
        }
        if (cell.size > 0) {
            filled++;
            table->first = min_i32(table->first, column);
            table->end = max_i32(table->end, column + 1);
        }
    }
    return column >= SIDE_MIN || filled == 0 ? filled : -1;
}

static bool measure(span_t text, table_t *table)
{
    int32_t rows = 0;
    for (lines_t lines = {.rest = text}; lines_next(&lines);) {
        int32_t filled = measure_row(lines.line, table);
        if (filled < 0) {
            return false;
        }
        rows += filled > 0;
    }
    return rows >= SIDE_MIN && table->end - table->first >= SIDE_MIN &&
           table->tiles / TILES_PER_ODD_CELL_MIN >= table->odd_cells;
}

static int32_t count_filled(span_t line, uint8_t separator)
{
    int32_t filled = 0;
    span_t cell;
    for (row_t row = row_start(line, separator); row_next(&row, &cell);) {
        filled += cell.size > 0;
    }
    return filled;
}

/* Leaves out titles and the size above the table, and the fences of text from a chat. */
static span_t without_margins(span_t text, uint8_t separator)
{
    lines_t lines = {.rest = text};
    while (lines_next(&lines)) {
        span_t line = span_trim(lines.line);
        int32_t filled = count_filled(line, separator);
        bool is_size = filled == 2 && is_digit(line.data[0]);
        bool is_title = filled < SIDE_MIN && !has_code(line) && is_caption(line, '#');
        is_title |= span_take_prefix(&line, "sep="); /* Excel's mark for the separator */
        if (filled > 0 && !is_size && !is_title && !is_fence(line)) {
            break;
        }
        text = filled > 0 ? lines.rest : text;
    }
    span_t trimmed = span_trim_end(text);
    if (trimmed.size >= 3 && is_fence(span_skip(trimmed, trimmed.size - 3))) {
        text.size = trimmed.size - 3;
    }
    return text;
}

static void add_rows(symbol_grid_t *grid, span_t text, const table_t *table)
{
    grid->at = span_trim(text).data;
    grid->is_drawn = true;
    /* An empty row within the maze is a row of floor. Those above and below it are the margin. */
    const uint8_t *first = NULL, *last = NULL;
    for (lines_t lines = {.rest = text}; lines_next(&lines);) {
        last = count_filled(lines.line, table->separator) > 0 ? lines.line.data : last;
        first = first ? first : last;
    }
    for (lines_t lines = {.rest = text}; lines_next(&lines) && !grid->fault_at;) {
        if (lines.line.data < first || lines.line.data > last ||
            (span_trim(lines.line).size == 0 && !span_holds(lines.line, "\t"))) {
            continue;
        }
        row_t row = row_start(lines.line, table->separator);
        span_t cell;
        for (int32_t column = 0; column < table->end && row_next(&row, &cell); column++) {
            if (column >= table->first) {
                grid_add_cell(grid, cell, cell.data);
            }
        }
        grid_end_row(grid, lines.line.data + lines.line.size);
    }
}

bool grid_add_table(symbol_grid_t *grid, span_t text)
{
    for (const char *separator = "\t;, "; *separator; separator++) {
        table_t table = {.separator = (uint8_t)*separator, .first = INT32_MAX};
        span_t rows = without_margins(text, table.separator);
        if (measure(rows, &table)) {
            add_rows(grid, rows, &table);
            return true;
        }
    }
    return false;
}
