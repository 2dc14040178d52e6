/* The file of stored rooms: SQLite, written on a thread of its own.
 *
 * It is apart from the score file, so that it never waits behind a replay, and is in no backup. It
 * has the seats' keys, so only the server's user can read it. One server has it at a time. */
#pragma once

#include "base/error.h"
#include "server/core/room_batch.h"

#include <uv.h>

#define ROOM_FILE_NAME "rooms.sqlite"

typedef struct room_file room_file_t;

/* Runs on the loop's thread. `failure` is NULL if the batch is on disk. */
typedef void room_file_answer_fn(void *context, const char *failure);
typedef void stored_room_fn(void *context, const stored_room_t *stored);

/* A file that is damaged, or from a later release, is renamed and a new one is made. The error then
 * says so, and is otherwise empty. NULL if no file can be had. */
room_file_t *room_file_open(uv_loop_t *loop, const char *path, room_file_answer_fn *answer,
                            void *context, error_text_t *error);

/* Calls `take` for each room, oldest first. Call it before the first write. */
bool room_file_load(room_file_t *file, stored_room_fn *take, error_text_t *error);

/* One at a time. The batch is lent until the answer. */
void room_file_write(room_file_t *file, const room_batch_t *batch);

/* Waits for the batch that is being written, and gives its answer. False if there is none. */
bool room_file_wait(room_file_t *file);

/* Nothing is being written. */
void room_file_close(room_file_t *file);
