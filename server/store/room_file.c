#include "server/store/room_file.h"

#include "base/alloc.h"
#include "platform/files.h"
#include "server/store/database.h"

#include <assert.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SET_ASIDE_SUFFIX ".unread"

enum { APPLICATION_ID = 0x50616352 /* "PacR" */, FILE_VERSION = 1, STACK_SIZE = 256 << 10 };

/* A log is kept in the pieces in which it was written, each under its offset. */
static const char NEW_FILE[] =
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY, match TEXT NOT NULL UNIQUE, "
    "date INTEGER NOT NULL, void INTEGER NOT NULL, record BLOB);"
    "CREATE TABLE mazes (match TEXT PRIMARY KEY, text BLOB NOT NULL);"
    "CREATE TABLE logs (match TEXT, offset INTEGER, bytes BLOB NOT NULL, "
    "PRIMARY KEY (match, offset)) WITHOUT ROWID;";

struct room_file {
    database_t *database; /* the thread's own while it has a batch */
    uv_thread_t thread;
    uv_sem_t batch_due, answer_ready;
    uv_async_t answer_due;
    room_file_answer_fn *answer;
    void *context;

    /* The semaphores pass these to and fro. */
    const room_batch_t *batch; /* NULL tells the thread to end */
    int fault;
    int has_moved;
};

static void write_room(database_t *database, const room_write_t *write, int64_t date)
{
    const sql_value_t match = SQL_TEXT(write->match);
    database_run(database, "DELETE FROM logs WHERE match = ? AND offset >= ?",
                 WITH(match, SQL_INT(write->log_offset)));
    if (write->record.size == 0) {
        database_run(database, "DELETE FROM rooms WHERE match = ?", WITH(match));
        database_run(database, "DELETE FROM mazes WHERE match = ?", WITH(match));
    } else {
        database_run(database,
                     "INSERT INTO rooms (match, date, void, record) VALUES (?1, ?2, ?3, ?4) "
                     "ON CONFLICT (match) DO UPDATE SET date = ?2, void = ?3, record = ?4",
                     WITH(match, SQL_INT(date), SQL_INT(write->void_reason),
                          SQL_BLOB(write->record.data, write->record.size)));
    }
    if (write->maze_text.size > 0) {
        database_run(database, "INSERT OR REPLACE INTO mazes VALUES (?, ?)",
                     WITH(match, SQL_BLOB(write->maze_text.data, write->maze_text.size)));
    }
    if (write->log.size > 0) {
        database_run(
            database, "INSERT INTO logs VALUES (?, ?, ?)",
            WITH(match, SQL_INT(write->log_offset), SQL_BLOB(write->log.data, write->log.size)));
    }
}

/* The database's own messages speak of the score file, so only the code is used. */
static int end(database_t *database)
{
    error_text_t unused;
    return database_end(database, &unused);
}

static int write_batch(database_t *database, const room_batch_t *batch)
{
    database_begin_writing(database);
    for (int32_t i = 0; i < batch->count; i++) {
        write_room(database, &batch->writes[i], batch->date);
    }
    int fault = end(database);
    if (!fault && batch->erases) {
        database_run_script(database, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
        fault = end(database);
    }
    return fault;
}

static void write_batches(void *argument)
{
    room_file_t *file = argument;
    for (uv_sem_wait(&file->batch_due); file->batch; uv_sem_wait(&file->batch_due)) {
        file->fault = write_batch(file->database, file->batch);
        /* SQLite goes on writing to a file that has lost its name, which no start would find. */
        sqlite3_file_control(file->database->connection, "main", SQLITE_FCNTL_HAS_MOVED,
                             &file->has_moved);
        uv_sem_post(&file->answer_ready);
        uv_async_send(&file->answer_due);
    }
}

static void give_answer(room_file_t *file)
{
    error_text_t error;
    error_set(&error, "cannot write " ROOM_FILE_NAME ": %s", sqlite3_errstr(file->fault));
    if (file->has_moved) {
        error_set(&error, ROOM_FILE_NAME " has been moved or deleted");
    }
    file->batch = NULL;
    file->answer(file->context, file->fault || file->has_moved ? error.text : NULL);
}

static void on_answer_due(uv_async_t *answer_due)
{
    room_file_t *file = answer_due->data;
    if (uv_sem_trywait(&file->answer_ready) == 0) {
        give_answer(file);
    }
}

void room_file_write(room_file_t *file, const room_batch_t *batch)
{
    assert(!file->batch);
    file->batch = batch;
    uv_sem_post(&file->batch_due);
}

bool room_file_wait(room_file_t *file)
{
    if (!file->batch) {
        return false;
    }
    uv_sem_wait(&file->answer_ready);
    give_answer(file);
    return true;
}

/* With the write-ahead log, a commit is one append and one sync. The cache is small because a room
 * is not touched again for seconds. */
static int prepare(database_t *database)
{
    database_run_script(database, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = -256");
    int64_t owner = database_number(database, "PRAGMA application_id", NULL);
    int64_t version = database_number(database, "PRAGMA user_version", NULL);
    bool is_new = database_number(database, "SELECT count(*) FROM sqlite_master", NULL) == 0;
    if (!is_new && (owner != APPLICATION_ID || version != FILE_VERSION ||
                    !database_number(
                        database, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", NULL))) {
        database_check(database, SQLITE_NOTADB);
    }
    database_run_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                  "PRAGMA temp_store = MEMORY; PRAGMA secure_delete = FAST");
    if (is_new) {
        char stamp[96];
        snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                 APPLICATION_ID, FILE_VERSION);
        database_begin_writing(database);
        database_run_script(database, NEW_FILE);
        database_run_script(database, stamp);
    }
    return end(database);
}

/* SQLite would let others read a file that it makes. Its side files take this one's mode. */
static database_t *connect_to(const char *path, int *fault)
{
    int made = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (made >= 0) {
        close(made);
    }
    database_t *database = database_connect(path);
    *fault = prepare(database);
    if (*fault) {
        database_close(database);
        return NULL;
    }
    return database;
}

static database_t *open_database(const char *path, error_text_t *error)
{
    int fault;
    database_t *database = connect_to(path, &fault);
    error->text[0] = '\0';
    char aside[PATH_SIZE + sizeof SET_ASIDE_SUFFIX];
    snprintf(aside, sizeof aside, "%s" SET_ASIDE_SUFFIX, path);
    if ((fault == SQLITE_NOTADB || fault == SQLITE_CORRUPT) && rename(path, aside) == 0) {
        file_sync_folder_of(path);
        error_set(error, ROOM_FILE_NAME " is damaged or from a later release; it is now %s", aside);
        database = connect_to(path, &fault);
    }
    if (!database) {
        error_set(error, "cannot use %s: %s", path, sqlite3_errstr(fault));
    }
    return database;
}

static void free_file(uv_handle_t *answer_due)
{
    room_file_t *file = answer_due->data;
    uv_sem_destroy(&file->batch_due);
    uv_sem_destroy(&file->answer_ready);
    free(file);
}

room_file_t *room_file_open(uv_loop_t *loop, const char *path, room_file_answer_fn *answer,
                            void *context, error_text_t *error)
{
    database_t *database = open_database(path, error);
    if (!database) {
        return NULL;
    }
    room_file_t *file = alloc_zeroed(1, sizeof *file);
    *file = (room_file_t){.database = database, .answer = answer, .context = context};
    if (uv_sem_init(&file->batch_due, 0) || uv_sem_init(&file->answer_ready, 0) ||
        uv_async_init(loop, &file->answer_due, on_answer_due)) {
        abort(); /* out of memory: the loop already has the descriptor that the handle uses */
    }
    file->answer_due.data = file;
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_SIZE};
    int status = uv_thread_create_ex(&file->thread, &options, write_batches, file);
    if (status) {
        error_set(error, "cannot start a thread for the rooms: %s", uv_strerror(status));
        database_close(database);
        uv_close((uv_handle_t *)&file->answer_due, free_file);
        return NULL;
    }
    return file;
}

static span_t column_span(sqlite3_stmt *row, int column)
{
    const uint8_t *data = sqlite3_column_blob(row, column);
    return (span_t){data, (size_t)sqlite3_column_bytes(row, column)};
}

/* It stops at a gap, and the room's record then shows that the log is too short. */
static void read_log(database_t *database, const char *match, bytes_t *log)
{
    log->size = 0;
    sqlite3_stmt *row =
        database_run(database, "SELECT offset, bytes FROM logs WHERE match = ? ORDER BY offset",
                     WITH(SQL_TEXT(match)));
    for (; row && sqlite3_column_int64(row, 0) == (int64_t)log->size;
         row = database_next(database, row)) {
        span_t piece = column_span(row, 1);
        bytes_add(log, piece.data, piece.size);
    }
}

bool room_file_load(room_file_t *file, stored_room_fn *take, error_text_t *error)
{
    database_t *database = file->database;
    bytes_t log = {0};
    database_begin_reading(database);
    sqlite3_stmt *row = database_run(database,
                                     "SELECT match, date, void, record, text FROM rooms "
                                     "LEFT JOIN mazes USING (match) ORDER BY id",
                                     NULL);
    for (; row; row = database_next(database, row)) {
        stored_room_t stored = {.date = sqlite3_column_int64(row, 1),
                                .void_reason = sqlite3_column_int(row, 2),
                                .record = column_span(row, 3),
                                .maze_text = column_span(row, 4)};
        column_copy_text(stored.match, sizeof stored.match, row, 0);
        read_log(database, stored.match, &log);
        stored.log = bytes_span(&log);
        take(file->context, &stored);
    }
    bytes_free(&log);
    int fault = end(database);
    return !fault || FAIL(error, "cannot read " ROOM_FILE_NAME ": %s", sqlite3_errstr(fault));
}

void room_file_close(room_file_t *file)
{
    assert(!file->batch);
    uv_sem_post(&file->batch_due);
    uv_thread_join(&file->thread);
    database_close(file->database);
    uv_close((uv_handle_t *)&file->answer_due, free_file);
}
