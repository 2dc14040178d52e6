/* One SQLite connection, for one thread at a time. The first fault sticks: later statements do
 * nothing and give no rows, and database_end() rolls back and reports it. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <sqlite3.h>

enum { DATABASE_LOCK_WAIT_MS = 5000, DATABASE_STATEMENTS_MAX = 160 };

typedef struct {
    sqlite3 *connection;
    int fault; /* SQLite's primary result code */
    error_text_t error;
    bool damaged;                 /* once seen, nothing more is written */
    const char *lost;             /* why the file is not to be touched; else NULL */
    _Atomic int32_t lock_wait_ms; /* another thread may shorten it */
    int32_t version;              /* of the schema; once set, no other is written to */
    int64_t replay_cap;           /* in bytes; 0 for none */
    int32_t statement_count;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[DATABASE_STATEMENTS_MAX];
} database_t;

enum { SQL_TYPE_NAME_KEY = -1 };

typedef struct {
    int type; /* that, or SQLITE_INTEGER and its like; 0 ends a list */
    int64_t integer;
    double real;
    span_t bytes;
} sql_value_t;

#define SQL_INT(value) ((sql_value_t){.type = SQLITE_INTEGER, .integer = (value)})
#define SQL_REAL(value) ((sql_value_t){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(value) ((sql_value_t){.type = SQLITE_TEXT, .bytes = span_of_text(value)})
/* Binds what name_key() makes of a name, so that every spelling finds the same row. */
#define SQL_NAME_KEY(name) ((sql_value_t){.type = SQL_TYPE_NAME_KEY, .bytes = span_of_text(name)})
#define SQL_BLOB(data, size) ((sql_value_t){.type = SQLITE_BLOB, .bytes = {(data), (size)}})
#define WITH(...) ((const sql_value_t[]){__VA_ARGS__, {0}})

/* The file must exist. A failure is the first fault. */
database_t *database_connect(const char *path);
void database_close(database_t *database);

/* Each gives the first row, or NULL. The SQL must last as long as the connection, which prepares it
 * once and knows it by its address. `values` is WITH(...) or NULL. */
sqlite3_stmt *database_run(database_t *database, const char *sql, const sql_value_t *values);
sqlite3_stmt *database_next(database_t *database, sqlite3_stmt *row);

/* The first column of the first row, or 0. */
int64_t database_number(database_t *database, const char *sql, const sql_value_t *values);

/* Several statements without values, which are not kept. */
void database_run_script(database_t *database, const char *sql);

/* Takes the result of a direct call to SQLite. False if there is a fault, old or new. */
bool database_check(database_t *database, int result);
void database_fail(database_t *database, int fault, const char *reason);

void database_begin_reading(database_t *database);
void database_begin_writing(database_t *database);

/* Commits, or rolls back and gives the fault, which it clears. SQLITE_OK if all went well. */
int database_end(database_t *database, error_text_t *error);

void column_copy_text(char *to, size_t size, sqlite3_stmt *row, int column);
