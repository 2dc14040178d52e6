/* Notices that the score file was deleted, moved, emptied or replaced under a running server.
 * SQLite does not: it would go on writing where nobody will ever read. */
#pragma once

#include "platform/files.h"
#include "server/store/database.h"

#include <sys/types.h>

typedef struct {
    char path[PATH_SIZE], log_path[PATH_SIZE + 8];
    int file, log;    /* the ones that the connection has */
    uint32_t changes; /* the counter in the file's header, which never falls */
    bool is_for_good; /* a file that was only moved may come back */
} file_watch_t;

void file_watch_open(file_watch_t *watch, const database_t *database);

/* Call it after closing the database, as closing a descriptor drops the process's locks. */
void file_watch_close(file_watch_t *watch);

/* Sets or clears `database->lost`. If that changes, it adds a line for the host to `news`. A file
 * that has lost its last name is first copied to a new one. Not to be called in a transaction. */
void file_watch_check(file_watch_t *watch, database_t *database, bytes_t *news);
