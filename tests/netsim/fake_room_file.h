/* A stand-in for the file of stored rooms. A batch takes a while to reach it. */
#pragma once

#include "server/core/server.h"

enum { FAKE_ROOMS_MAX = 128 };

#define FAKE_ROOM_WRITE_TIME MILLISECONDS(20)

typedef struct {
    char match[MATCH_ID_SIZE];
    int64_t date;
    int32_t void_reason;
    bytes_t record, maze_text, log;
} fake_room_t;

/* Starts zeroed. */
typedef struct {
    bool disk_full;
    const room_batch_t *batch; /* on its way, or NULL */
    micros_t answer_due;
    int32_t count;
    fake_room_t rooms[FAKE_ROOMS_MAX];
    int32_t writes; /* of single rooms */
    size_t bytes_written;
} fake_room_file_t;

void fake_room_file_take(fake_room_file_t *file, const room_batch_t *batch, micros_t now);

/* Writes the batch that is on its way, and tells the server, unless that is NULL. */
void fake_room_file_answer(fake_room_file_t *file, server_t *server, micros_t now);

void fake_room_file_load(const fake_room_file_t *file, server_t *server, micros_t now);
void fake_room_file_free(fake_room_file_t *file);
