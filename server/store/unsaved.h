/* Results that could not be saved, and are to be tried again.
 *
 * They wait in memory, and in a file beside the score file, so that they outlive the server. That
 * file's first mebibyte is written in advance, so it has room even when the disk is full. It has a
 * first line with its version, and then entries of a length, a CRC-32 and a record, up to the first
 * that is not whole. It is cleared only when all are saved, since saving one twice does no harm. */
#pragma once

#include "base/list.h"
#include "platform/files.h"
#include "server/core/store.h"

enum {
    UNSAVED_MAX = 8192,
    UNSAVED_RECIPES_SIZE_MAX = 16 << 20, /* beyond this, results wait without their replays */
    UNSAVED_ROOM = 1 << 20,
    UNSAVED_FILES_MAX = 16,
    UNSAVED_PATH_SIZE = PATH_SIZE + 24,
};

typedef struct {
    list_t node;
    store_save_t save; /* without its `replay` */
    bytes_t recipe;
    bool is_on_disk;
} unsaved_result_t;

typedef struct {
    list_t results; /* oldest first */
    int32_t count;
    size_t recipes_size;
    char score_path[PATH_SIZE];
    int file; /* or -1 */
    size_t end;
} unsaved_t;

/* Reads what was left. Each server on one score file takes a file of its own, and one that finds
 * none keeps results in memory. False only for a file of a later release, or of another program. */
bool unsaved_open(unsaved_t *unsaved, const char *score_path, error_text_t *error);
void unsaved_close(unsaved_t *unsaved);

/* The files are numbered from 1. */
void unsaved_file_path(const char *score_path, int32_t number, char path[UNSAVED_PATH_SIZE]);

/* Not for a file that this process has taken, which would lose its lock. */
bool unsaved_file_has_results(const char *path);

/* NULL if too many are waiting. */
unsaved_result_t *unsaved_add(unsaved_t *unsaved, const store_save_t *save, span_t recipe);
void unsaved_remove(unsaved_t *unsaved, unsaved_result_t *result);

/* Brings the file up to date as far as it can, and waits for the disk. */
void unsaved_write(unsaved_t *unsaved);
