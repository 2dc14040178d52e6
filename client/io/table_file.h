/* The small lists in the user's data folder. Each is text: a line with its title and version, then
 * rows of words, of which the last may hold spaces. A damaged or newer file is never changed. */
#pragma once

#include "client/core/address.h"
#include "os/files.h"

enum { TABLE_COLUMNS_MAX = 4, TABLE_CELL_SIZE = ADDRESS_TEXT_SIZE, TABLE_FILE_SIZE_MAX = 8 << 20 };

#define TABLE_BLANK "-"

typedef struct {
    char cells[TABLE_COLUMNS_MAX][TABLE_CELL_SIZE];
} table_row_t;

typedef struct {
    const char *title; /* also the file's name */
    int32_t version;
    int32_t columns;
    int32_t rows_max;
    bool (*is_sound)(const table_row_t *row);
} table_format_t;

/* Starts zeroed, and ends with table_free(). */
typedef struct {
    table_row_t *rows;
    int32_t count;
} table_t;

/* Takes the text as editors save it, with remarks after '#'. `name` is for messages. */
bool table_parse(const table_format_t *format, span_t text, const char *name, table_t *table,
                 problem_t *problem);
void table_format(const table_format_t *format, const table_t *table, bytes_t *text);

/* A missing file is an empty table. */
bool table_load(const table_format_t *format, table_t *table, problem_t *problem);

/* Loads the table, lets `change` at it, and saves any difference, with other programs kept out. */
bool table_change(const table_format_t *format, void (*change)(table_t *table, void *context),
                  void *context, problem_t *problem);

/* Takes a text for each column, and NULL for the others. */
void table_add(table_t *table, const char *const cells[TABLE_COLUMNS_MAX]);
void table_remove(table_t *table, int32_t row);
void table_free(table_t *table);

/* The one spelling of a server's address that the tables use: host:port, in lower case. */
void table_address(const address_t *address, char text[ADDRESS_TEXT_SIZE]);
bool table_is_address(const char *text);
