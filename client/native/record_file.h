/* The small lists in the user's data folder. Each is text: a line with its title and version, then
 * rows of words, of which the last may hold spaces. A damaged or newer file is never changed. */
#pragma once

#include "client/core/address.h"
#include "platform/files.h"

enum {
    RECORD_FILE_COLUMNS_MAX = 4,
    RECORD_FILE_CELL_SIZE = ADDRESS_TEXT_SIZE,
    RECORD_FILE_SIZE_MAX = 8 << 20
};

#define RECORD_FILE_BLANK "-"

typedef struct {
    char cells[RECORD_FILE_COLUMNS_MAX][RECORD_FILE_CELL_SIZE];
} record_row_t;

typedef struct {
    const char *title; /* also the file's name */
    int32_t version;
    int32_t columns;
    int32_t rows_max;
    bool (*is_valid)(const record_row_t *row);
    bool is_precious; /* what it holds cannot be had again, so it is refused if it was cut short */
} record_format_t;

/* Starts zeroed, and ends with record_file_free(). */
typedef struct {
    record_row_t *rows;
    int32_t count;
} record_file_t;

/* Takes the text as editors save it, and skips lines that start with '#'. `name` is for messages.
 */
bool record_file_parse(const record_format_t *format, span_t text, const char *name,
                       record_file_t *table, error_text_t *error);
void record_file_format(const record_format_t *format, const record_file_t *table, bytes_t *text);

/* A missing file is an empty table. */
bool record_file_load(const record_format_t *format, record_file_t *table, error_text_t *error);

/* For a caller that reports no errors: the table is then empty. */
record_file_t record_file_load_quietly(const record_format_t *format);

/* Loads the table, calls `change` on it, and saves any difference, with other programs kept out. */
bool record_file_change(const record_format_t *format,
                        void (*change)(record_file_t *table, void *context), void *context,
                        error_text_t *error);

/* Takes a text for each column, and NULL for the others. */
void record_file_add(record_file_t *table, const char *const cells[RECORD_FILE_COLUMNS_MAX]);

void record_file_free(record_file_t *table);

/* A row's key is its first cell, in any case. This finds the first such row, or NULL. */
const record_row_t *record_file_find(const record_file_t *table, const char *key);

/* Removes the rows with that key. It can be the `change` of record_file_change(). */
void record_file_forget(record_file_t *table, void *key);

/* Adds a row in place of those with its key. A full table loses its oldest row. */
void record_file_put(const record_format_t *format, record_file_t *table,
                     const char *const cells[RECORD_FILE_COLUMNS_MAX]);

/* The one spelling of a server's address that the tables use: host:port, in lower case. */
void record_file_address(const address_t *address, char text[ADDRESS_TEXT_SIZE]);
bool record_file_is_address(const char *text);
