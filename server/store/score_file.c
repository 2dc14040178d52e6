#include "server/store/score_file.h"

#include "base/numbers.h"
#include "base/product.h"
#include "platform/files.h"
#include "platform/name_keys.h"
#include "platform/system.h"
#include "server/store/screening.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x50616342 /* "PacB" */, PAGE_SIZE_MIN = 512, RETRY_MS = 5 };

/* SQLite would let others read it. Its side files take this one's mode. */
static bool make_if_missing(char *path, error_text_t *error)
{
    if (!file_make_folders_above(path, error)) {
        return false;
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        return errno == EEXIST || FAIL(error, "cannot make %s: %s", path, strerror(errno));
    }
    close(file);
    file_sync_folder_of(path);
    return true;
}

static int64_t size_of(const char *path, const char *suffix)
{
    char name[PATH_SIZE + 8];
    snprintf(name, sizeof name, "%s%s", path, suffix);
    struct stat status;
    return stat(name, &status) == 0 ? status.st_size : 0;
}

/* Refuses a file that is not ours to use. An empty one is version 0. */
static int32_t read_version(database_t *database, const schema_t *schema)
{
    int64_t owner = database_number(database, "PRAGMA application_id", NULL);
    int64_t version = database_number(database, "PRAGMA user_version", NULL);
    int64_t objects = database_number(database, "SELECT count(*) FROM sqlite_master", NULL);
    if (owner == 0 && version == 0 && objects == 0) {
        return 0;
    }
    error_text_t reason;
    if (owner != APPLICATION_ID) {
        database_fail(database, SQLITE_NOTADB, "it is another program's database");
    } else if (version < 1) {
        database_check(database, SQLITE_CORRUPT);
    } else if (version < schema->oldest) {
        error_set(
            &reason,
            "a " PRODUCT_NAME
            " from before the first release wrote it (format %d; this one reads %d and later)",
            (int)version, schema->oldest);
        database_fail(database, SQLITE_SCHEMA, reason.text);
    } else if (version > schema->version) {
        error_set(&reason, "a newer " PRODUCT_NAME " wrote it (format %d; this one reads %d)",
                  (int)version, schema->version);
        database_fail(database, SQLITE_SCHEMA, reason.text);
    }
    return database->fault ? 0 : (int32_t)version;
}

static void compute_key(sqlite3_context *call, int count, sqlite3_value **arguments)
{
    (void)count;
    key_seed_t seed;
    if (sqlite3_value_bytes(arguments[0]) == sizeof seed.bytes) {
        memcpy(seed.bytes, sqlite3_value_blob(arguments[0]), sizeof seed.bytes);
        public_key_t key = key_of_seed(&seed);
        sqlite3_result_blob64(call, key.bytes, sizeof key.bytes, SQLITE_TRANSIENT);
    }
}

/* The file must have every table and index that a new one has. */
static void check_tables(database_t *database, const schema_t *schema)
{
    database_t *model = database_connect(":memory:");
    database_run_script(model, schema->create);
    for (sqlite3_stmt *row = database_run(model, "SELECT name FROM sqlite_master", NULL); row;
         row = database_next(model, row)) {
        const char *name = (const char *)sqlite3_column_text(row, 0);
        if (!database_number(database, "SELECT 1 FROM sqlite_master WHERE name = ?",
                             WITH(SQL_TEXT(name)))) {
            database_check(database, SQLITE_CORRUPT);
        }
    }
    database_close(model);
}

static void check_pages(database_t *database, int64_t size)
{
    sqlite3_stmt *row = database_run(
        database,
        size <= SCORE_FILE_FULL_CHECK_MAX ? "PRAGMA quick_check(1)" : "PRAGMA quick_check(players)",
        NULL);
    if (row) {
        char verdict[8];
        column_copy_text(verdict, sizeof verdict, row, 0);
        database_check(database, strcmp(verdict, "ok") == 0 ? SQLITE_OK : SQLITE_CORRUPT);
    }
}

static bool inspect(database_t *database, const char *path, const schema_t *schema,
                    int32_t *version, error_text_t *error)
{
    int64_t size = size_of(path, "");
    if (size > 0 && size < PAGE_SIZE_MIN) {
        database_check(database, SQLITE_NOTADB); /* SQLite takes a single byte for an empty file */
    }
    database_begin_reading(database);
    *version = read_version(database, schema);
    if (*version == schema->version) {
        check_tables(database, schema);
    }
    if (*version > 0) {
        check_pages(database, size);
    }
    return database_end(database, error) == SQLITE_OK;
}

/* This switch does not wait for a lock as other statements do. */
static bool use_write_ahead_log(database_t *database, error_text_t *error)
{
    micros_t deadline = system_now() + MILLISECONDS(DATABASE_LOCK_WAIT_MS);
    for (;;) {
        database_run_script(database,
                            "PRAGMA synchronous = FULL; PRAGMA journal_mode = WAL;"
                            "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = ON");
        int fault = database_end(database, error);
        if (fault != SQLITE_BUSY || system_now() > deadline) {
            return fault == SQLITE_OK;
        }
        sqlite3_sleep(RETRY_MS);
    }
}

static bool migrate(database_t *database, const schema_t *schema, error_text_t *error)
{
    database_begin_writing(database);
    int32_t version = read_version(database, schema); /* another server may have been faster */
    if (version == 0) {
        database_run_script(database, schema->create);
        version = schema->version;
    }
    database_check(database, sqlite3_create_function(database->connection, "key_of_seed", 1,
                                                     SQLITE_UTF8, NULL, compute_key, NULL, NULL));
    for (; version < schema->version; version++) {
        database_run_script(database, schema->migrations[version]);
    }
    check_tables(database, schema);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, schema->version);
    database_run_script(database, stamp);
    return database_end(database, error) == SQLITE_OK;
}

static bool locate(const char *folder, char path[PATH_SIZE], error_text_t *error)
{
    /* SQLite would read a path that starts with "file:" as a URI. */
    const char *start = strncmp(folder, "file:", 5) == 0 ? "./" : "";
    return (folder[0] &&
            snprintf(path, PATH_SIZE, "%s%s/" SCORE_FILE_NAME, start, folder) < PATH_SIZE) ||
           FAIL(error, "the data folder's name is empty or too long");
}

/* One step is one reading transaction, which under the write-ahead log holds up no writer. */
static void copy_pages(database_t *source, database_t *copy)
{
    sqlite3_backup *backup =
        sqlite3_backup_init(copy->connection, "main", source->connection, "main");
    database_check(copy,
                   backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy->connection));
    database_check(copy, sqlite3_backup_finish(backup));
}

bool score_file_copy_open(database_t *source, char *to, error_text_t *error)
{
    if (!make_if_missing(to, error)) {
        return false;
    }
    database_t *copy = database_connect(to);
    if (!copy->fault) {
        copy_pages(source, copy);
    }
    bool copied = database_end(copy, error) == SQLITE_OK;
    database_close(copy);
    return copied;
}

bool score_file_copy(const char *from_folder, const char *to_folder, int64_t *matches,
                     error_text_t *error)
{
    char from[PATH_SIZE];
    char to[PATH_SIZE];
    if (!locate(from_folder, from, error) || !score_file_check_loss(from_folder, error) ||
        !locate(to_folder, to, error) || !make_if_missing(to, error)) {
        return false;
    }
    database_t *source = database_connect(from);
    database_t *copy = database_connect(to);
    if (!source->fault && !copy->fault) {
        copy_pages(source, copy);
    }
    check_pages(copy, 0);
    *matches = database_number(copy, "SELECT count(*) FROM matches", NULL);
    bool copied =
        database_end(source, error) == SQLITE_OK && database_end(copy, error) == SQLITE_OK;
    database_close(source);
    database_close(copy);
    return copied;
}

/* The file is looked at last, since a server that is making it fills it before the others. */
bool score_file_check_loss(const char *folder, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!locate(folder, path, &(error_text_t){0})) {
        return true;
    }
    bool has_log = size_of(path, "-wal") > 0;
    bool was_in_use = size_of(path, UNSAVED_SUFFIX) > 0;
    struct stat status;
    bool is_there = stat(path, &status) == 0;
    if (is_there && status.st_size > 0) {
        return true;
    }
    if (has_log) {
        return FAIL(error,
                    "the score file is %s, but its log is there. Move the log away, and put back a "
                    "backup or delete the file; left unchanged: %s-wal",
                    is_there ? "empty" : "missing", path);
    }
    return !is_there || !was_in_use ||
           FAIL(error,
                "the score file has been emptied. Put back a backup, or delete it to start anew; "
                "left unchanged: %s",
                path);
}

database_t *score_file_open(const char *folder, const schema_t *schema, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!locate(folder, path, error) || !score_file_check_loss(folder, error) ||
        !make_if_missing(path, error)) {
        return NULL;
    }
    bool had_log = size_of(path, "-wal") > 0;
    database_t *database = database_connect(path);
    int32_t version = 0;
    if (inspect(database, path, schema, &version, error) && use_write_ahead_log(database, error) &&
        (version == schema->version || migrate(database, schema, error))) {
        database->version = schema->version;
        screening_prepare(database);
        if (database_end(database, error) == SQLITE_OK) {
            return database;
        }
    }
    if (had_log && database->connection) {
        /* Closing would fold the log into the file. */
        sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    }
    database_close(database);
    error_set(error, "%s; left unchanged: %s", error->text, path);
    return NULL;
}
