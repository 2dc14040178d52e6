#include "server/store/database.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/names.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <uv.h>

enum { LOCK_RETRY_MS = 4 };

static int wait_for_lock(void *context, int tries)
{
    const database_t *database = context;
    if (tries * LOCK_RETRY_MS >= database->lock_wait_ms) {
        return false;
    }
    uv_sleep(LOCK_RETRY_MS);
    return true;
}

database_t *database_connect(const char *path)
{
    database_t *database = alloc_zeroed(1, sizeof *database);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX;
    if (database_check(database, sqlite3_open_v2(path, &database->connection, flags, NULL))) {
        database->lock_wait_ms = DATABASE_LOCK_WAIT_MS;
        sqlite3_busy_handler(database->connection, wait_for_lock, database);
    }
    return database;
}

void database_close(database_t *database)
{
    for (int32_t i = 0; i < database->statement_count; i++) {
        sqlite3_finalize(database->statements[i].prepared);
    }
    sqlite3_close(database->connection);
    free(database);
}

void database_fail(database_t *database, int fault, const char *reason)
{
    if (!database->fault) {
        database->fault = fault;
        error_set(&database->error, "%s", reason);
    }
}

static void explain(database_t *database, int system_error)
{
    error_text_t *error = &database->error;
    switch (database->fault) {
    case SQLITE_FULL:
        error_set(error, "the disk is full");
        break;
    case SQLITE_BUSY:
        error_set(error, "another program keeps the score file locked");
        break;
    case SQLITE_READONLY:
        error_set(error, "the score file or its folder is read-only");
        break;
    case SQLITE_NOTADB:
        error_set(error, "it is damaged, or not a score file");
        break;
    case SQLITE_CORRUPT:
        database->damaged = true;
        error_set(error, "the score file is damaged");
        break;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        if (system_error == ENOSPC || system_error == EDQUOT || system_error == EFBIG) {
            error_set(error, "the disk is full, or a limit on its use is reached");
        } else {
            char reason[ERROR_TEXT_SIZE] = "input or output failed";
            if (system_error) {
                uv_strerror_r(uv_translate_sys_error(system_error), reason, sizeof reason);
            }
            error_set(error, "the score file cannot be used: %s", reason);
        }
        break;
    default:
        error_set(error, "the score file cannot be used: %s", sqlite3_errmsg(database->connection));
    }
}

bool database_check(database_t *database, int result)
{
    if (!database->fault && result != SQLITE_OK && result != SQLITE_ROW && result != SQLITE_DONE) {
        database->fault = result & 0xFF;
        /* SQLite does not record the system's error when it is the commit that fails. */
        int latest = errno;
        int recorded = sqlite3_system_errno(database->connection);
        explain(database, database->fault == SQLITE_CANTOPEN ? recorded : latest);
    }
    return !database->fault;
}

static sqlite3_stmt *prepare(database_t *database, const char *sql)
{
    for (int32_t i = 0; i < database->statement_count; i++) {
        if (database->statements[i].sql == sql) {
            sqlite3_reset(database->statements[i].prepared);
            return database->statements[i].prepared;
        }
    }
    sqlite3_stmt *prepared = NULL;
    if (database_check(database, sqlite3_prepare_v3(database->connection, sql, -1,
                                                    SQLITE_PREPARE_PERSISTENT, &prepared, NULL))) {
        assert(database->statement_count < DATABASE_STATEMENTS_MAX);
        database->statements[database->statement_count].sql = sql;
        database->statements[database->statement_count++].prepared = prepared;
    }
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int place, const sql_value_t *value)
{
    sqlite3_destructor_type copy = SQLITE_TRANSIENT;
    span_t bytes = value->bytes;
    char key[NAME_KEY_SIZE];
    switch (value->type) {
    case SQL_TYPE_NAME_KEY:
        name_key((const char *)bytes.data, key);
        return sqlite3_bind_text(statement, place, key, -1, copy);
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(statement, place, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(statement, place, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(statement, place, (const char *)bytes.data, (int)bytes.size, copy);
    default:
        return sqlite3_bind_blob64(statement, place, bytes.data, bytes.size, copy);
    }
}

sqlite3_stmt *database_run(database_t *database, const char *sql, const sql_value_t *values)
{
    if (database->lost) {
        database_fail(database, SQLITE_CANTOPEN, database->lost);
    }
    sqlite3_stmt *statement = database->fault ? NULL : prepare(database, sql);
    for (int i = 0; statement && values && values[i].type; i++) {
        database_check(database, bind_value(statement, i + 1, &values[i]));
    }
    return database_next(database, statement);
}

sqlite3_stmt *database_next(database_t *database, sqlite3_stmt *row)
{
    if (database->fault) {
        return NULL;
    }
    errno = 0;
    int result = sqlite3_step(row);
    return database_check(database, result) && result == SQLITE_ROW ? row : NULL;
}

int64_t database_number(database_t *database, const char *sql, const sql_value_t *values)
{
    sqlite3_stmt *row = database_run(database, sql, values);
    if (!row) {
        return 0;
    }
    int64_t number = sqlite3_column_int64(row, 0);
    database_check(database, sqlite3_reset(row));
    return number;
}

void database_run_script(database_t *database, const char *sql)
{
    if (!database->fault) {
        database_check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
    }
}

void database_begin_reading(database_t *database)
{
    database_run(database, "BEGIN", NULL);
}

void database_begin_writing(database_t *database)
{
    if (database->damaged) {
        database_check(database, SQLITE_CORRUPT);
    }
    /* Taking the lock at once waits for other servers. Taking it after a read would just fail. */
    database_run(database, "BEGIN IMMEDIATE", NULL);
    if (database->version &&
        database_number(database, "PRAGMA user_version", NULL) != database->version) {
        database_fail(database, SQLITE_SCHEMA, "a newer server has upgraded the score file");
    }
}

int database_end(database_t *database, error_text_t *error)
{
    for (int32_t i = 0; i < database->statement_count; i++) {
        sqlite3_reset(database->statements[i].prepared);
    }
    if (database->connection && !sqlite3_get_autocommit(database->connection)) {
        database_run(database, "COMMIT", NULL);
        /* Some faults have rolled back by themselves. */
        if (!sqlite3_get_autocommit(database->connection)) {
            sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
        }
    }
    int fault = database->fault;
    if (fault) {
        *error = database->error;
    }
    database->fault = SQLITE_OK;
    return fault;
}

void column_copy_text(char *to, size_t size, sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    text_copy(to, size, text ? text : "");
}
