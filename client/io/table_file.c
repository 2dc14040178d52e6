#include "client/io/table_file.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/product.h"
#include "base/text.h"
#include "os/kept_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TITLE_FORM PRODUCT_SLUG " %s, version "

static table_row_t *add_row(table_t *table)
{
    if ((table->count & (table->count - 1)) == 0) {
        table->rows = alloc_resize(table->rows, 2 * (size_t)table->count + 1, sizeof *table->rows);
    }
    table_row_t *row = &table->rows[table->count++];
    memset(row, 0, sizeof *row);
    return row;
}

void table_add(table_t *table, const char *const cells[TABLE_COLUMNS_MAX])
{
    table_row_t row = {0}; /* the cells may lie in the table, which is about to move */
    for (int32_t i = 0; i < TABLE_COLUMNS_MAX && cells[i]; i++) {
        text_copy(row.cells[i], TABLE_CELL_SIZE, cells[i]);
    }
    *add_row(table) = row;
}

void table_remove(table_t *table, int32_t row)
{
    table->count--;
    memmove(&table->rows[row], &table->rows[row + 1],
            (size_t)(table->count - row) * sizeof *table->rows);
}

void table_free(table_t *table)
{
    free(table->rows);
    *table = (table_t){0};
}

static bool take_cell(span_t *line, bool last, char cell[TABLE_CELL_SIZE])
{
    *line = span_trim(*line);
    size_t size = 0;
    while (size < line->size && (last || (line->data[size] != ' ' && line->data[size] != '\t'))) {
        size++;
    }
    if (size == 0 || size >= TABLE_CELL_SIZE || memchr(line->data, 0, size)) {
        return false;
    }
    memcpy(cell, line->data, size);
    cell[size] = 0;
    *line = span_skip(*line, size);
    return true;
}

static bool next_line(lines_t *lines)
{
    while (lines_next(lines)) {
        span_t line = span_trim(lines->line);
        if (!span_take_prefix(&line, "#")) {
            return true;
        }
    }
    return false;
}

static bool read_title(const table_format_t *format, lines_t *lines, const char *name,
                       problem_t *problem)
{
    char title[TABLE_CELL_SIZE];
    char number[TABLE_CELL_SIZE];
    int64_t version = 0;
    snprintf(title, sizeof title, TITLE_FORM, format->title);
    span_t line = next_line(lines) ? span_trim(lines->line) : span_of_text("");
    if (!span_take_prefix(&line, title) || !take_cell(&line, true, number) ||
        !text_to_integer(number, 1, INT32_MAX, &version)) {
        return FAIL(problem, "%s does not start with \"%s%d\"", name, title, format->version);
    }
    return version <= format->version ||
           FAIL(problem, "%s is from a newer version of " PRODUCT_NAME, name);
}

static bool read_rows(const table_format_t *format, lines_t *lines, const char *name,
                      table_t *table, problem_t *problem)
{
    while (next_line(lines)) {
        if (table->count == format->rows_max) {
            return FAIL(problem, "%s is over the limit of %d rows", name, format->rows_max);
        }
        table_row_t *row = add_row(table);
        span_t line = lines->line;
        bool whole = true;
        for (int32_t i = 0; i < format->columns && whole; i++) {
            whole = take_cell(&line, i + 1 == format->columns, row->cells[i]);
        }
        if (!whole || !format->is_sound(row)) {
            return FAIL(problem, "line %d of %s is damaged", lines->number, name);
        }
    }
    return true;
}

bool table_parse(const table_format_t *format, span_t text, const char *name, table_t *table,
                 problem_t *problem)
{
    bytes_t decoded = {0};
    text_decode(text, &decoded);
    lines_t lines = {.rest = bytes_span(&decoded)};
    bool read = read_title(format, &lines, name, problem) &&
                read_rows(format, &lines, name, table, problem);
    bytes_free(&decoded);
    if (!read) {
        table_free(table);
    }
    return read;
}

void table_format(const table_format_t *format, const table_t *table, bytes_t *text)
{
    bytes_printf(text, TITLE_FORM "%d\n", format->title, format->version);
    for (int32_t row = 0; row < table->count; row++) {
        for (int32_t i = 0; i < format->columns; i++) {
            bytes_add_text(text, table->rows[row].cells[i]);
            bytes_add_byte(text, i + 1 == format->columns ? '\n' : ' ');
        }
    }
}

bool table_load(const table_format_t *format, table_t *table, problem_t *problem)
{
    char path[PATH_SIZE];
    if (!user_path(FOLDER_DATA, format->title, path) || kept_file_is_missing(path)) {
        return true;
    }
    bytes_t text = {0};
    bool loaded = file_read(path, TABLE_FILE_SIZE_MAX, &text, problem) &&
                  (table_parse(format, bytes_span(&text), path, table, problem) ||
                   FAIL(problem, "%s; mend it or move it away", problem->text));
    bytes_free(&text);
    return loaded;
}

static bool save_if_changed(const table_format_t *format, const table_t *table, bytes_t *before,
                            const char *path, problem_t *problem)
{
    if (table->count > format->rows_max) {
        return FAIL(problem, "%s is full: the limit is %d rows", path, format->rows_max);
    }
    for (int32_t row = 0; row < table->count; row++) {
        if (!format->is_sound(&table->rows[row])) {
            return FAIL(problem, "%s cannot hold such a row", path);
        }
    }
    bytes_t after = {0};
    table_format(format, table, &after);
    bool saved = strcmp(bytes_text(before), bytes_text(&after)) == 0 ||
                 kept_file_write(path, bytes_span(&after), problem);
    bytes_free(&after);
    return saved;
}

bool table_change(const table_format_t *format, void (*change)(table_t *table, void *context),
                  void *context, problem_t *problem)
{
    char path[PATH_SIZE];
    if (!user_path(FOLDER_DATA, format->title, path)) {
        return FAIL(problem, "there is no home folder to keep the file \"%s\" in", format->title);
    }
    int lock = kept_file_lock(path, problem);
    if (lock < 0) {
        return false;
    }
    table_t table = {0};
    bytes_t before = {0};
    bool done = table_load(format, &table, problem);
    if (done) {
        table_format(format, &table, &before);
        change(&table, context);
        done = save_if_changed(format, &table, &before, path, problem);
    }
    kept_file_unlock(lock);
    bytes_free(&before);
    table_free(&table);
    return done;
}

void table_address(const address_t *address, char text[ADDRESS_TEXT_SIZE])
{
    address_t server = *address;
    server.room[0] = 0;
    address_format(&server, text);
    for (char *at = text; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
}

bool table_is_address(const char *text)
{
    address_t address;
    problem_t problem;
    return address_parse(text, &address, &problem);
}
