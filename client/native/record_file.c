#include "client/native/record_file.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "base/product.h"
#include "base/text.h"
#include "platform/locked_file.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TITLE_FORM PRODUCT_SLUG " %s, version "

/* Comments, which an older release skips, and leaves out when it writes the file. */
#define LAST_LINE "# end"
#define PROMISE "# This file is whole if it has the line \"" LAST_LINE "\"."

static record_row_t *add_row(record_file_t *table)
{
    if ((table->count & (table->count - 1)) == 0) {
        table->rows = alloc_resize(table->rows, 2 * (size_t)table->count + 1, sizeof *table->rows);
    }
    record_row_t *row = &table->rows[table->count++];
    memset(row, 0, sizeof *row);
    return row;
}

void record_file_add(record_file_t *table, const char *const cells[RECORD_FILE_COLUMNS_MAX])
{
    record_row_t row = {0}; /* the cells may lie in the table, which is about to move */
    for (int32_t i = 0; i < RECORD_FILE_COLUMNS_MAX && cells[i]; i++) {
        text_copy(row.cells[i], RECORD_FILE_CELL_SIZE, cells[i]);
    }
    *add_row(table) = row;
}

static void remove_row(record_file_t *table, int32_t row)
{
    assert(row >= 0 && row < table->count);
    table->count--;
    memmove(&table->rows[row], &table->rows[row + 1],
            (size_t)(table->count - row) * sizeof *table->rows);
}

const record_row_t *record_file_find(const record_file_t *table, const char *key)
{
    for (int32_t i = 0; i < table->count; i++) {
        if (text_equal_any_case(table->rows[i].cells[0], key)) {
            return &table->rows[i];
        }
    }
    return NULL;
}

void record_file_forget(record_file_t *table, void *key)
{
    for (const record_row_t *row; (row = record_file_find(table, key));) {
        remove_row(table, (int32_t)(row - table->rows));
    }
}

void record_file_put(const record_format_t *format, record_file_t *table,
                     const char *const cells[RECORD_FILE_COLUMNS_MAX])
{
    record_file_forget(table, (void *)cells[0]);
    if (table->count == format->rows_max) {
        remove_row(table, 0);
    }
    record_file_add(table, cells);
}

void record_file_free(record_file_t *table)
{
    free(table->rows);
    *table = (record_file_t){0};
}

static bool read_title(const record_format_t *format, line_reader_t *reader, const char *name,
                       error_text_t *error)
{
    char title[RECORD_FILE_CELL_SIZE];
    int64_t version = 0;
    snprintf(title, sizeof title, TITLE_FORM, format->title);
    span_t line = span_of_text(line_reader_next(reader) ? reader->line : "");
    if (!span_take_prefix(&line, title) ||
        !text_to_integer((const char *)line.data, 1, INT32_MAX, &version)) {
        return !reader->failed &&
               FAIL(error, "%s does not start with \"%s%d\"", name, title, format->version);
    }
    return version <= format->version ||
           FAIL(error, "%s is from a newer version of " PRODUCT_NAME, name);
}

static bool read_row(const record_format_t *format, const char *line, record_row_t *row)
{
    for (int32_t i = 0; i < format->columns; i++) {
        size_t size = strcspn(line, i + 1 < format->columns ? " \t" : "");
        if (size == 0 || size >= RECORD_FILE_CELL_SIZE) {
            return false;
        }
        memcpy(row->cells[i], line, size);
        line += size + strspn(line + size, " \t");
    }
    return format->is_valid(row);
}

bool record_file_parse(const record_format_t *format, span_t text, const char *name,
                       record_file_t *table, error_text_t *error)
{
    line_reader_t reader = {.rest = text, .error = error};
    bool read = read_title(format, &reader, name, error);
    while (read && line_reader_next(&reader)) {
        read = table->count == format->rows_max
                   ? FAIL(error, "%s is over the limit of %d rows", name, format->rows_max)
                   : read_row(format, reader.line, add_row(table)) ||
                         FAIL(error, "line %d of %s is damaged", reader.number, name);
    }
    if (!line_reader_close(&reader)) {
        read = FAIL(error, "line %d of %s: %s", reader.number, name, error->text);
    }
    if (!read) {
        record_file_free(table);
    }
    return read;
}

void record_file_format(const record_format_t *format, const record_file_t *table, bytes_t *text)
{
    bytes_printf(text, TITLE_FORM "%d\n", format->title, format->version);
    for (int32_t row = 0; row < table->count; row++) {
        for (int32_t i = 0; i < format->columns; i++) {
            bytes_add_text(text, table->rows[row].cells[i]);
            bytes_add_byte(text, i + 1 == format->columns ? '\n' : ' ');
        }
    }
}

/* A file from an older release has no promise, but has always ended with a line break. */
static bool check_whole(bytes_t *text, const char *path, error_text_t *error)
{
    const char *all = bytes_text(text);
    if (strstr(all, "\n" LAST_LINE)) {
        return true;
    }
    if (strstr(all, PROMISE)) {
        return FAIL(error, "%s has been cut short: it lacks the line \"" LAST_LINE "\"", path);
    }
    return text->size == 0 || all[text->size - 1] == '\n' ||
           FAIL(error, "%s seems to be cut short: its last line has no line break", path);
}

bool record_file_load(const record_format_t *format, record_file_t *table, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!user_path(FOLDER_DATA, format->title, path) || locked_file_is_missing(path)) {
        return true;
    }
    bytes_t text = {0};
    bool loaded = file_read(path, RECORD_FILE_SIZE_MAX, &text, error) &&
                  (((!format->is_precious || check_whole(&text, path, error)) &&
                    record_file_parse(format, bytes_span(&text), path, table, error)) ||
                   FAIL(error, "%s; mend it or move it away", error->text));
    bytes_free(&text);
    return loaded;
}

record_file_t record_file_load_quietly(const record_format_t *format)
{
    record_file_t table = {0};
    error_text_t unused;
    record_file_load(format, &table, &unused);
    return table;
}

static bool save_if_changed(const record_format_t *format, const record_file_t *table,
                            bytes_t *before, const char *path, error_text_t *error)
{
    if (table->count > format->rows_max) {
        return FAIL(error, "%s is full: the limit is %d rows", path, format->rows_max);
    }
    for (int32_t row = 0; row < table->count; row++) {
        if (!format->is_valid(&table->rows[row])) {
            return FAIL(error, "%s cannot hold such a row", path);
        }
    }
    bytes_t after = {0};
    record_file_format(format, table, &after);
    bytes_t whole = {0};
    bytes_printf(&whole, "%s%s%s", format->is_precious ? PROMISE "\n" : "", bytes_text(&after),
                 format->is_precious ? LAST_LINE "\n" : "");
    bool saved = strcmp(bytes_text(before), bytes_text(&after)) == 0 ||
                 file_replace(path, bytes_span(&whole), error);
    bytes_free(&whole);
    bytes_free(&after);
    return saved;
}

bool record_file_change(const record_format_t *format,
                        void (*change)(record_file_t *table, void *context), void *context,
                        error_text_t *error)
{
    char path[PATH_SIZE];
    if (!user_path(FOLDER_DATA, format->title, path)) {
        return FAIL(error, "there is no home folder to keep the file \"%s\" in", format->title);
    }
    int lock = locked_file_lock(path, error);
    if (lock < 0) {
        return false;
    }
    record_file_t table = {0};
    bytes_t before = {0};
    bool done = record_file_load(format, &table, error);
    if (done) {
        record_file_format(format, &table, &before);
        change(&table, context);
        done = save_if_changed(format, &table, &before, path, error);
    }
    locked_file_unlock(lock);
    bytes_free(&before);
    record_file_free(&table);
    return done;
}

void record_file_address(const address_t *address, char text[ADDRESS_TEXT_SIZE])
{
    address_t server = *address;
    server.room[0] = 0;
    address_format(&server, text);
    for (char *at = text; *at; at++) {
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    }
}

bool record_file_is_address(const char *text)
{
    address_t address;
    error_text_t error;
    return address_parse(text, &address, &error);
}
