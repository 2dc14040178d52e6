#include "tests/netsim/fake_room_file.h"

#include <assert.h>
#include <string.h>

void fake_room_file_take(fake_room_file_t *file, const room_batch_t *batch, micros_t now)
{
    assert(!file->batch);
    file->batch = batch;
    file->answer_due = now + FAKE_ROOM_WRITE_TIME;
}

static void free_room(fake_room_t *room)
{
    bytes_free(&room->record);
    bytes_free(&room->maze_text);
    bytes_free(&room->log);
}

static fake_room_t *find_or_add(fake_room_file_t *file, const char *match)
{
    for (int32_t i = 0; i < file->count; i++) {
        if (strcmp(file->rooms[i].match, match) == 0) {
            return &file->rooms[i];
        }
    }
    assert(file->count < FAKE_ROOMS_MAX);
    fake_room_t *room = &file->rooms[file->count++];
    *room = (fake_room_t){0};
    memcpy(room->match, match, MATCH_ID_SIZE);
    return room;
}

static void write_room(fake_room_file_t *file, const room_write_t *write, int64_t date)
{
    fake_room_t *room = find_or_add(file, write->match);
    if (write->record.size == 0) {
        free_room(room);
    }
    assert((size_t)write->log_offset <= room->log.size);
    room->date = date;
    room->void_reason = write->void_reason;
    room->record.size = 0;
    room->log.size = (size_t)write->log_offset;
    bytes_add(&room->record, write->record.data, write->record.size);
    bytes_add(&room->maze_text, write->maze_text.data, write->maze_text.size);
    bytes_add(&room->log, write->log.data, write->log.size);
    file->writes++;
    file->bytes_written += write->record.size + write->maze_text.size + write->log.size;
    if (write->record.size == 0) {
        memmove(room, room + 1, (size_t)(file->rooms + --file->count - room) * sizeof *room);
    }
}

void fake_room_file_answer(fake_room_file_t *file, server_t *server, micros_t now)
{
    const room_batch_t *batch = file->batch;
    file->batch = NULL;
    for (int32_t i = 0; i < batch->count && !file->disk_full; i++) {
        write_room(file, &batch->writes[i], batch->date);
    }
    if (server) {
        server_take_rooms_answer(server, file->disk_full ? "the disk is full" : NULL, now);
    }
}

void fake_room_file_load(const fake_room_file_t *file, server_t *server, micros_t now)
{
    for (const fake_room_t *room = file->rooms; room < file->rooms + file->count; room++) {
        stored_room_t stored = {.date = room->date,
                                .void_reason = room->void_reason,
                                .record = bytes_span(&room->record),
                                .maze_text = bytes_span(&room->maze_text),
                                .log = bytes_span(&room->log)};
        memcpy(stored.match, room->match, MATCH_ID_SIZE);
        server_restore_room(server, &stored, now);
    }
}

void fake_room_file_free(fake_room_file_t *file)
{
    while (file->count > 0) {
        free_room(&file->rooms[--file->count]);
    }
}
