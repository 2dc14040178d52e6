#include "server/store/unsaved.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "protocol/codec.h"
#include "protocol/framing.h"
#include "protocol/messages.h"
#include "protocol/tournament_records.h"
#include "server/store/score_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define FIRST_LINE "unsaved results 1\n"

enum {
    START = sizeof FIRST_LINE - 1,
    WORD = 4,
    ENTRY_HEAD = 2 * WORD,
    FILE_SIZE_MAX = 64 << 20,
};

typedef struct {
    store_save_t save;
    int32_t rated, is_private, is_standard, is_own_maze, is_first_attempt;
    int32_t players[SEATS_MAX], is_program[SEATS_MAX];
    span_t result; /* as a message, without its frame */
    span_t recipe;
} entry_t;

/* A stored format: fields are only ever appended. */
/* clang-format off */
RECORD(ENTRY, entry_t,
    {ONE(entry_t, result), SPAN(FRAME_SIZE_MAX)},
    {ONE(entry_t, save.settings), NESTED(SETTINGS_RECORD)},
    {ONE(entry_t, save.ended_at), LONG_NUMBER(0, INT64_MAX)},
    {ARRAY(entry_t, players), CHOICE(PLAYER_BOT + 1)},
    {ARRAY(entry_t, is_program), SWITCH},
    {ONE(entry_t, rated), SWITCH},
    {ONE(entry_t, is_private), SWITCH},
    {ONE(entry_t, is_standard), SWITCH},
    {ONE(entry_t, is_own_maze), SWITCH},
    {ONE(entry_t, is_first_attempt), SWITCH},
    {ONE(entry_t, save.tournament), NUMBER(-INT32_MAX, INT32_MAX)},
    {ONE(entry_t, save.ruling.fixture), COUNT},
    {ONE(entry_t, recipe), SPAN(STORE_REPLAY_MAX)});
/* clang-format on */

static void put_word(uint8_t *to, size_t word)
{
    for (size_t i = 0; i < WORD; i++) {
        to[i] = (uint8_t)(word >> (8 * i));
    }
}

static size_t word_at(const uint8_t *from)
{
    return from[0] | from[1] << 8 | from[2] << 16 | (size_t)from[3] << 24;
}

static void encode(const store_save_t *save, span_t recipe, bytes_t *out)
{
    bytes_t result = {0};
    codec_write(&result, MSG_RESULT, MESSAGE_RECORDS[MSG_RESULT], &save->result);
    entry_t entry = {
        .save = *save,
        .rated = save->rated,
        .is_private = save->is_private,
        .is_standard = save->is_standard,
        .is_own_maze = save->is_own_maze,
        .is_first_attempt = save->is_first_attempt,
        .result = bytes_span(&result),
        .recipe = recipe,
    };
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        entry.players[seat] = (int32_t)save->players[seat];
        entry.is_program[seat] = save->is_program[seat];
    }
    bytes_add(out, (uint8_t[ENTRY_HEAD]){0}, ENTRY_HEAD);
    codec_write(out, 0, &ENTRY, &entry);
    size_t size = out->size - ENTRY_HEAD;
    put_word(out->data, size);
    put_word(out->data + WORD, crc32(0, out->data + ENTRY_HEAD, (uInt)size));
    bytes_free(&result);
}

static bool read_record(span_t bytes, msgpack_zone *zone, const record_t *record, void *value)
{
    msgpack_object object;
    const msgpack_object_array *array = &object.via.array;
    return framing_scan(bytes) &&
           msgpack_unpack((const char *)bytes.data, bytes.size, NULL, zone, &object) ==
               MSGPACK_UNPACK_SUCCESS &&
           object.type == MSGPACK_OBJECT_ARRAY && array->size > 0 &&
           codec_read(array->ptr + 1, array->size - 1, record, value, &(error_text_t){0});
}

static unsaved_result_t *add_entry(unsaved_t *unsaved, entry_t *entry)
{
    store_save_t *save = &entry->save;
    save->rated = entry->rated;
    save->is_private = entry->is_private;
    save->is_standard = entry->is_standard;
    save->is_own_maze = entry->is_own_maze;
    save->is_first_attempt = entry->is_first_attempt;
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        save->players[seat] = (player_kind_t)entry->players[seat];
        save->is_program[seat] = entry->is_program[seat];
    }
    if (save->tournament) {
        save->ruling = ruling_of_result(save->ruling.fixture, &save->result);
    }
    return unsaved_add(unsaved, save, entry->recipe);
}

/* An entry that is not whole was being written when the power failed, so nobody was told of it. */
static bool read_entries(unsaved_t *unsaved, span_t rest)
{
    msgpack_zone zone;
    if (!msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE)) {
        alloc_fail();
    }
    bool is_known = true;
    while (is_known && rest.size > ENTRY_HEAD) {
        span_t body = {rest.data + ENTRY_HEAD, word_at(rest.data)};
        if (body.size == 0 || body.size > rest.size - ENTRY_HEAD ||
            word_at(rest.data + WORD) != crc32(0, body.data, (uInt)body.size)) {
            break;
        }
        entry_t entry = {0};
        is_known =
            read_record(body, &zone, &ENTRY, &entry) &&
            read_record(entry.result, &zone, MESSAGE_RECORDS[MSG_RESULT], &entry.save.result);
        unsaved_result_t *result = is_known ? add_entry(unsaved, &entry) : NULL;
        if (result) {
            result->is_on_disk = true;
        }
        msgpack_zone_clear(&zone);
        unsaved->end += ENTRY_HEAD + body.size;
        rest = span_skip(rest, ENTRY_HEAD + body.size);
    }
    msgpack_zone_destroy(&zone);
    return is_known;
}

/* It reads through its own descriptor, since closing another would drop the lock. */
static bool read_file(unsaved_t *unsaved)
{
    uint8_t head[START + WORD] = {0};
    ssize_t size = pread(unsaved->file, head, sizeof head, 0);
    if (size < 0 || memcmp(head, FIRST_LINE, (size_t)min_i64(size, START)) != 0) {
        return false;
    }
    struct stat status;
    if (word_at(head + START) == 0 || fstat(unsaved->file, &status) != 0) {
        return true;
    }
    size_t size_max = (size_t)min_i64(status.st_size, FILE_SIZE_MAX);
    uint8_t *content = alloc_zeroed(size_max, 1);
    size = pread(unsaved->file, content, size_max, START);
    bool is_read = size >= 0 && read_entries(unsaved, (span_t){content, (size_t)size});
    free(content);
    return is_read;
}

static bool write_zeros(int file, size_t from, size_t to)
{
    static const uint8_t zeros[16 << 10];
    for (ssize_t size; from < to; from += (size_t)size) {
        size =
            pwrite(file, zeros, to - from < sizeof zeros ? to - from : sizeof zeros, (off_t)from);
        if (size <= 0) {
            return false;
        }
    }
    return true;
}

static void make_room(const unsaved_t *unsaved)
{
    struct stat status;
    if (fstat(unsaved->file, &status) == 0 && status.st_size < UNSAVED_ROOM &&
        pwrite(unsaved->file, FIRST_LINE, START, 0) == START) {
        write_zeros(unsaved->file, (size_t)max_i64(status.st_size, START), UNSAVED_ROOM);
        fsync(unsaved->file);
        file_sync_folder_of(unsaved->score_path);
    }
}

static void let_go(unsaved_t *unsaved)
{
    if (unsaved->file >= 0) {
        close(unsaved->file);
    }
    unsaved->file = -1;
}

void unsaved_file_path(const char *score_path, int32_t number, char path[UNSAVED_PATH_SIZE])
{
    snprintf(path, UNSAVED_PATH_SIZE, number == 1 ? "%s" UNSAVED_SUFFIX : "%s" UNSAVED_SUFFIX "-%d",
             score_path, number);
}

bool unsaved_file_has_results(const char *path)
{
    uint8_t word[WORD];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    bool has_results = pread(file, word, WORD, START) == WORD && word_at(word) > 0;
    close(file);
    return has_results;
}

/* Takes the first such file that no other server has, if there is one. */
static bool take_first(unsaved_t *unsaved, bool only_with_results, error_text_t *error)
{
    for (int32_t number = 1; number <= UNSAVED_FILES_MAX && unsaved->file < 0; number++) {
        char path[UNSAVED_PATH_SIZE];
        unsaved_file_path(unsaved->score_path, number, path);
        if (only_with_results && !unsaved_file_has_results(path)) {
            continue;
        }
        unsaved->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (unsaved->file < 0 || !file_try_lock(unsaved->file)) {
            let_go(unsaved);
        } else if (read_file(unsaved)) {
            make_room(unsaved);
        } else {
            let_go(unsaved);
            return FAIL(error,
                        "the results that wait to be saved are damaged, or from a later release; "
                        "left unchanged: %s",
                        path);
        }
    }
    return true;
}

/* Results that another server has left behind must not wait until there are two servers again. */
static bool take_file(unsaved_t *unsaved, error_text_t *error)
{
    unsaved->end = START;
    return take_first(unsaved, true, error) && take_first(unsaved, false, error);
}

bool unsaved_open(unsaved_t *unsaved, const char *score_path, error_text_t *error)
{
    *unsaved = (unsaved_t){.file = -1};
    list_init(&unsaved->results);
    snprintf(unsaved->score_path, sizeof unsaved->score_path, "%s", score_path);
    if (!take_file(unsaved, error)) {
        unsaved_close(unsaved);
        return false;
    }
    return true;
}

void unsaved_close(unsaved_t *unsaved)
{
    LIST_EACH (node, &unsaved->results) {
        unsaved_remove(unsaved, LIST_ITEM(node, unsaved_result_t, node));
    }
    let_go(unsaved);
}

unsaved_result_t *unsaved_add(unsaved_t *unsaved, const store_save_t *save, span_t recipe)
{
    if (unsaved->count == UNSAVED_MAX) {
        return NULL;
    }
    unsaved_result_t *result = alloc_zeroed(1, sizeof *result);
    result->save = *save;
    result->save.replay = (replay_job_t){0};
    if (unsaved->recipes_size + recipe.size <= UNSAVED_RECIPES_SIZE_MAX) {
        bytes_add(&result->recipe, recipe.data, recipe.size);
    }
    unsaved->recipes_size += result->recipe.size;
    unsaved->count++;
    list_append(&unsaved->results, &result->node);
    return result;
}

void unsaved_remove(unsaved_t *unsaved, unsaved_result_t *result)
{
    unsaved->recipes_size -= result->recipe.size;
    unsaved->count--;
    list_remove(&result->node);
    bytes_free(&result->recipe);
    free(result);
}

static bool append(unsaved_t *unsaved, const store_save_t *save, span_t recipe)
{
    bytes_t entry = {0};
    encode(save, recipe, &entry);
    bool is_written =
        unsaved->end + entry.size <= FILE_SIZE_MAX &&
        pwrite(unsaved->file, entry.data, entry.size, (off_t)unsaved->end) == (ssize_t)entry.size;
    unsaved->end += is_written ? entry.size : 0;
    bytes_free(&entry);
    return is_written;
}

/* The file goes with a data folder that is deleted. */
static void replace_if_deleted(unsaved_t *unsaved)
{
    struct stat status;
    if (unsaved->file >= 0 && fstat(unsaved->file, &status) == 0 && status.st_nlink > 0 &&
        (size_t)status.st_size >= unsaved->end) {
        return;
    }
    let_go(unsaved);
    LIST_EACH (node, &unsaved->results) {
        LIST_ITEM(node, unsaved_result_t, node)->is_on_disk = false;
    }
    error_text_t error;
    if (file_make_folders_above(unsaved->score_path, &error)) {
        take_file(unsaved, &error);
    }
}

/* The first entry's length goes first, which empties the file in one write. The rest is wiped for
 * the names in it. */
static void clear(unsaved_t *unsaved)
{
    if (unsaved->end > START && write_zeros(unsaved->file, START, START + WORD)) {
        struct stat status;
        if (ftruncate(unsaved->file, UNSAVED_ROOM) == 0 && fstat(unsaved->file, &status) == 0) {
            write_zeros(unsaved->file, START, (size_t)status.st_size);
        }
        fsync(unsaved->file);
        unsaved->end = START;
    }
}

void unsaved_write(unsaved_t *unsaved)
{
    if (unsaved->count == 0) {
        clear(unsaved);
        return;
    }
    replace_if_deleted(unsaved);
    size_t end = unsaved->end;
    list_t *stop = &unsaved->results;
    LIST_EACH (node, &unsaved->results) {
        const unsaved_result_t *result = LIST_ITEM(node, unsaved_result_t, node);
        if (result->is_on_disk) {
            continue;
        }
        /* Replays may take half of the room, unless the disk lets the file grow. */
        bool has_room_for_recipe =
            unsaved->end + result->recipe.size <= UNSAVED_ROOM / 2 ||
            write_zeros(unsaved->file, unsaved->end + UNSAVED_ROOM / 2,
                        unsaved->end + UNSAVED_ROOM / 2 + result->recipe.size + ENTRY_HEAD);
        if (!append(unsaved, &result->save,
                    has_room_for_recipe ? bytes_span(&result->recipe) : (span_t){0})) {
            stop = node;
            break;
        }
    }
    if (unsaved->end > end && fsync(unsaved->file) != 0 && errno != EINVAL) {
        unsaved->end = end;
        return;
    }
    for (list_t *node = unsaved->results.next; node != stop; node = node->next) {
        LIST_ITEM(node, unsaved_result_t, node)->is_on_disk = true;
    }
}
