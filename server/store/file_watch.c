#include "server/store/file_watch.h"

#include "server/store/score_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SQLITE_MAGIC "SQLite format 3"
enum { CHANGES_OFFSET = 24, HEADER_SIZE = CHANGES_OFFSET + 4 };

typedef enum {
    FILE_IN_PLACE,
    FILE_MOVED,
    FILE_DELETED,
    FILE_REPLACED,
    FILE_EMPTIED,
    FILE_OVERWRITTEN,
    FILE_WITHOUT_LOG,
} file_fate_t;

static const char *const FATE_TEXTS[] = {
    [FILE_MOVED] = "the score file has been moved",
    [FILE_DELETED] = "the score file has been deleted",
    [FILE_REPLACED] = "the score file has been replaced",
    [FILE_EMPTIED] = "the score file has been emptied",
    [FILE_OVERWRITTEN] = "the score file has been overwritten",
    [FILE_WITHOUT_LOG] = "the score file's log has been deleted",
};

static bool is_at(int file, const char *path)
{
    struct stat held, named;
    return fstat(file, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

static file_fate_t find_fate(file_watch_t *watch)
{
    struct stat status;
    if (fstat(watch->file, &status) != 0) {
        return FILE_IN_PLACE;
    }
    if (!is_at(watch->file, watch->path)) {
        if (access(watch->path, F_OK) == 0) {
            return FILE_REPLACED;
        }
        return status.st_nlink > 0 ? FILE_MOVED : FILE_DELETED;
    }
    uint8_t header[HEADER_SIZE];
    if (pread(watch->file, header, sizeof header, 0) != sizeof header) {
        return status.st_size < HEADER_SIZE ? FILE_EMPTIED : FILE_IN_PLACE;
    }
    const uint8_t *counter = header + CHANGES_OFFSET;
    uint32_t changes = (uint32_t)counter[0] << 24 | counter[1] << 16 | counter[2] << 8 | counter[3];
    if (memcmp(header, SQLITE_MAGIC, sizeof SQLITE_MAGIC) != 0 || changes < watch->changes) {
        return FILE_OVERWRITTEN;
    }
    watch->changes = changes;
    return watch->log < 0 || is_at(watch->log, watch->log_path) ? FILE_IN_PLACE : FILE_WITHOUT_LOG;
}

void file_watch_open(file_watch_t *watch, const database_t *database)
{
    *watch = (file_watch_t){0};
    snprintf(watch->path, sizeof watch->path, "%s",
             sqlite3_db_filename(database->connection, "main"));
    snprintf(watch->log_path, sizeof watch->log_path, "%s-wal", watch->path);
    watch->file = open(watch->path, O_RDONLY | O_CLOEXEC);
    watch->log = open(watch->log_path, O_RDONLY | O_CLOEXEC);
    find_fate(watch);
}

void file_watch_close(file_watch_t *watch)
{
    close(watch->file);
    close(watch->log);
}

/* The connection still reads the file that has lost its name, and may be all that is left of it. */
static void rescue(const file_watch_t *watch, database_t *database, bytes_t *news)
{
    char copy[PATH_SIZE + 32];
    error_text_t error;
    snprintf(copy, sizeof copy, "%s.rescued-%lld", watch->path, (long long)time(NULL));
    if (score_file_copy_open(database, copy, &error)) {
        bytes_printf(news, "all that it held has been copied to %s\n", copy);
    } else {
        bytes_printf(news, "what it held cannot be copied: %s\n", error.text);
    }
}

/* The next start would play the old file's log into the new file, and damage it. */
static void put_log_aside(const file_watch_t *watch, bytes_t *news)
{
    char aside[PATH_SIZE + 40];
    snprintf(aside, sizeof aside, "%s.former-%lld", watch->log_path, (long long)time(NULL));
    if (is_at(watch->log, watch->log_path) && rename(watch->log_path, aside) == 0) {
        file_sync_folder_of(aside);
        bytes_printf(news, "the former file's log is now %s\n", aside);
    }
}

static void keep_what_is_left(file_watch_t *watch, database_t *database, file_fate_t fate,
                              bytes_t *news)
{
    if (fate == FILE_DELETED || fate == FILE_REPLACED) {
        rescue(watch, database, news);
    }
    if (fate == FILE_REPLACED || fate == FILE_OVERWRITTEN) {
        put_log_aside(watch, news);
    }
    if (fate == FILE_WITHOUT_LOG) {
        sqlite3_wal_checkpoint_v2(database->connection, NULL, SQLITE_CHECKPOINT_FULL, NULL, NULL);
    }
}

void file_watch_check(file_watch_t *watch, database_t *database, bytes_t *news)
{
    if (watch->is_for_good) {
        return;
    }
    file_fate_t fate = find_fate(watch);
    if (FATE_TEXTS[fate] == database->lost) {
        return;
    }
    database->lost = FATE_TEXTS[fate];
    watch->is_for_good = fate > FILE_MOVED;
    /* Closing would fold the log into whatever is there now, and delete it. */
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, fate != FILE_IN_PLACE,
                      NULL);
    if (fate == FILE_IN_PLACE) {
        bytes_add_text(news, "the score file is back\n");
        return;
    }
    bytes_printf(news, "%s: %s. Names are not kept, and results are put aside, until %s\n",
                 database->lost, watch->path,
                 watch->is_for_good ? "the server is started again" : "it is back");
    keep_what_is_left(watch, database, fate, news);
}
