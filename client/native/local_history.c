#include "client/native/local_history.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/lines.h"
#include "base/product.h"
#include "base/text.h"
#include "data/mazes.h"
#include "match/match.h"
#include "protocol/replay/data.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* A result's file is four lines (format, checksum of all after it, seat, server) and two messages.
 * The first is a room, whose `rated` stands for the standard game, with a reason if it is not.
 * Its name is its id: the date, so that names sort by age, and a hash of what it is. */
#define FORMAT_PREFIX PRODUCT_SLUG " result, version "
#define RESULT_EXTENSION ".result"
#define DATE_MAX INT64_C(253402300799)

enum { FORMAT_VERSION = 1, DATE_DIGITS = 12, RESULT_FILE_MAX = 16 << 10 };

typedef struct {
    int32_t count;
    char (*ids)[LOCAL_HISTORY_ID_SIZE];
} id_list_t;

static bool path_of(const char *id, const char *extension, char path[PATH_SIZE],
                    error_text_t *error)
{
    char name[2 * LOCAL_HISTORY_ID_SIZE];
    snprintf(name, sizeof name, "library/%s%s", id, extension);
    return user_path(FOLDER_DATA, name, path) ||
           FAIL(error, "there is no home folder to keep results in");
}

static int is_result(const struct dirent *file)
{
    const char *name = file->d_name;
    return strspn(name, "0123456789") == DATE_DIGITS && name[DATE_DIGITS] == '-' &&
           strspn(name, "0123456789abcdef-") == LOCAL_HISTORY_ID_SIZE - 1 &&
           strcmp(name + LOCAL_HISTORY_ID_SIZE - 1, RESULT_EXTENSION) == 0;
}

/* Newest first. */
static bool list_ids(id_list_t *list, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!path_of("", "", path, error)) {
        return false;
    }
    struct dirent **files = NULL;
    int count = scandir(path, &files, is_result, alphasort);
    if (count < 0) {
        return errno == ENOENT || FAIL(error, "cannot open %s: %s", path, strerror(errno));
    }
    list->ids = alloc_zeroed(LOCAL_HISTORY_RESULTS_MAX, LOCAL_HISTORY_ID_SIZE);
    while (count-- > 0) {
        if (list->count < LOCAL_HISTORY_RESULTS_MAX) {
            memcpy(list->ids[list->count++], files[count]->d_name, LOCAL_HISTORY_ID_SIZE - 1);
        }
        free(files[count]);
    }
    free(files);
    return true;
}

static bool take_line(span_t *rest, char *line, size_t size)
{
    const uint8_t *end = rest->size ? memchr(rest->data, '\n', rest->size) : NULL;
    if (end) {
        text_copy_printable(line, size, (span_t){rest->data, (size_t)(end - rest->data)});
        *rest = span_skip(*rest, (size_t)(end - rest->data) + 1);
    }
    return end != NULL;
}

static bool take_number(span_t *rest, int64_t low, int64_t high, int64_t *number)
{
    char line[32];
    return take_line(rest, line, sizeof line) && text_to_integer(line, low, high, number);
}

static bool take_messages(span_t rest, local_history_entry_t *entry)
{
    decoder_t *decoder = decoder_create(FROM_SERVER);
    const message_t *message = replay_take_message(decoder, &rest);
    bool done = message && message->type == MSG_ROOM;
    if (done) {
        const room_info_t *room = &message->as.room;
        entry->settings = room->settings;
        settings_upgrade(&entry->settings);
        entry->is_judged = room->rated || room->unrated_reason;
        entry->custom_reason = room->unrated_reason;
        message = replay_take_message(decoder, &rest);
        done = message && message->type == MSG_RESULT;
    }
    if (done) {
        entry->result = message->as.result;
    }
    decoder_destroy(decoder);
    return done && entry->seat < entry->result.seats && entry->result.winner < entry->result.seats;
}

static bool parse_entry(span_t rest, const char *path, local_history_entry_t *entry,
                        error_text_t *error)
{
    int64_t version = 0, checksum = 0, seat = 0;
    bool done =
        span_take_prefix(&rest, FORMAT_PREFIX) && take_number(&rest, 1, INT32_MAX, &version);
    if (done && version > FORMAT_VERSION) {
        return FAIL(error, "a result is from a newer " PRODUCT_NAME ": %s", path);
    }
    done = done && take_number(&rest, 0, UINT32_MAX, &checksum) &&
           (uLong)checksum == crc32(0, rest.data, (uInt)rest.size) &&
           take_number(&rest, NO_SEAT, SEATS_MAX - 1, &seat) &&
           take_line(&rest, entry->server, sizeof entry->server);
    entry->seat = (int32_t)seat;
    return (done && take_messages(rest, entry)) || FAIL(error, "a result is damaged: %s", path);
}

static bool read_entry(const char *id, local_history_entry_t *entry, error_text_t *error)
{
    *entry = (local_history_entry_t){.date = min_i64(strtoll(id, NULL, 10), DATE_MAX)};
    text_copy(entry->id, sizeof entry->id, id);
    char path[PATH_SIZE];
    bytes_t file = {0};
    bool done = path_of(id, RESULT_EXTENSION, path, error) &&
                file_read(path, RESULT_FILE_MAX, &file, error) &&
                parse_entry(bytes_span(&file), path, entry, error) &&
                path_of(id, REPLAY_EXTENSION, path, error);
    entry->has_replay = done && access(path, F_OK) == 0;
    bytes_free(&file);
    return done;
}

static bool write_entry(const local_history_entry_t *entry, error_text_t *error)
{
    char server[LOCAL_HISTORY_SERVER_SIZE], path[PATH_SIZE];
    text_copy(server, sizeof server, entry->server);
    bytes_t body = {0}, file = {0};
    bytes_printf(&body, "%d\n%s\n", entry->seat, server);
    room_info_t room = {.settings = entry->settings,
                        .rated = entry->is_judged && !entry->custom_reason,
                        .unrated_reason = entry->custom_reason};
    message_write(&body, MSG_ROOM, &room);
    message_write(&body, MSG_RESULT, &entry->result);
    bytes_printf(&file, FORMAT_PREFIX "%d\n%lu\n", FORMAT_VERSION,
                 crc32(0, body.data, (uInt)body.size));
    bytes_add(&file, body.data, body.size);
    bool done = path_of(entry->id, RESULT_EXTENSION, path, error) &&
                file_replace(path, bytes_span(&file), error);
    bytes_free(&body);
    bytes_free(&file);
    return done;
}

/* The match's id comes from a server, so it never becomes part of a path. */
static void name_entry(local_history_entry_t *entry)
{
    uint64_t hash = hash_add(0, entry->seat);
    hash = hash_bytes(hash, entry->server, strlen(entry->server));
    for (const char *at = entry->result.match; *at; at++) {
        hash = hash_add(hash, -(uint8_t)*at);
    }
    snprintf(entry->id, sizeof entry->id, "%012" PRId64 "-%016" PRIx64,
             max_i64(0, min_i64(entry->date, DATE_MAX)), hash);
}

bool local_history_save_result(local_history_entry_t *entry, error_text_t *error)
{
    id_list_t list = {0};
    if (!list_ids(&list, error)) {
        return false;
    }
    name_entry(entry);
    entry->has_replay = false;
    int32_t same = 0;
    while (same < list.count &&
           strcmp(list.ids[same] + DATE_DIGITS, entry->id + DATE_DIGITS) != 0) {
        same++;
    }
    bool done = false;
    if (same < list.count) {
        local_history_entry_t kept;
        done = read_entry(list.ids[same], &kept, error);
        memcpy(entry->id, kept.id, sizeof entry->id);
        entry->has_replay = kept.has_replay;
    } else if (list.count == LOCAL_HISTORY_RESULTS_MAX) {
        error_set(error, "your library is full at %d results: remove some to keep new ones",
                  LOCAL_HISTORY_RESULTS_MAX);
    } else {
        done = write_entry(entry, error);
    }
    free(list.ids);
    return done;
}

static bool check_replay(const local_history_entry_t *entry, span_t file, error_text_t *error)
{
    replay_t *replay = replay_open(file, error);
    bool done = replay && (strcmp(replay->result.match, entry->result.match) == 0 ||
                           FAIL(error, "the replay is of another match"));
    replay_close(replay);
    return done;
}

bool local_history_save_replay(local_history_entry_t *entry, span_t file, error_text_t *error)
{
    char path[PATH_SIZE];
    if (!entry->id[0]) {
        return FAIL(error, "the replay's result has not been saved");
    }
    if (!check_replay(entry, file, error) || !path_of(entry->id, REPLAY_EXTENSION, path, error)) {
        return false;
    }
    if (access(path, F_OK) != 0) {
        entry->has_replay = file_replace(path, file, error);
        return entry->has_replay;
    }
    bytes_t kept = {0};
    entry->has_replay = true;
    bool done =
        file_read(path, REPLAY_SIZE_MAX, &kept, error) &&
        (check_replay(entry, bytes_span(&kept), error) || FAIL(error, "%s: %s", error->text, path));
    bytes_free(&kept);
    return done;
}

bool local_history_load_replay(const local_history_entry_t *entry, bytes_t *file,
                               error_text_t *error)
{
    char path[PATH_SIZE];
    return path_of(entry->id, REPLAY_EXTENSION, path, error) &&
           file_read(path, REPLAY_SIZE_MAX, file, error);
}

static bool is_played_in(const replay_t *replay, const maze_t *chosen)
{
    uint64_t seed = replay->data->file.seed;
    error_text_t error;
    settings_t complete = replay->room.settings;
    maze_t *trial =
        settings_complete(&complete, &error) ? match_maze(&complete, chosen, seed, &error) : NULL;
    if (!trial) {
        return false;
    }
    maze_destroy(trial);
    match_t *match = match_create(&complete, chosen, seed);
    bytes_t written[2] = {0};
    message_write_maze(&written[0], match->maze);
    message_write_maze(&written[1], replay->mazes[0]);
    bool is_same = written[0].size == written[1].size &&
                   memcmp(written[0].data, written[1].data, written[0].size) == 0;
    bytes_free(&written[0]);
    bytes_free(&written[1]);
    match_destroy(match);
    return is_same;
}

/* Release 1 kept only the maze's name, and a player's own could have any. So the name must be a
 * shipped or generated maze's, and the replay, if there is one, must show that maze. */
static bool had_own_maze(const local_history_entry_t *entry)
{
    const char *name = entry->settings.maze;
    maze_t *shipped = shipped_maze(name);
    shipped = shipped ? shipped : shipped_arena(name);
    if (!shipped && !text_equal_any_case(name, RANDOM_MAZE)) {
        return true;
    }
    bytes_t file = {0};
    error_text_t error;
    replay_t *replay = entry->has_replay && local_history_load_replay(entry, &file, &error)
                           ? replay_open(bytes_span(&file), &error)
                           : NULL;
    bool differs = replay && !is_played_in(replay, shipped);
    maze_destroy(shipped);
    replay_close(replay);
    bytes_free(&file);
    return differs;
}

bool local_history_is_standard(const local_history_entry_t *entry)
{
    if (entry->is_judged) {
        return entry->custom_reason == UNRATED_NONE;
    }
    /* Release 1 had no duel. The settings come first, since they cost no replay. */
    const settings_t former_standard = {.rules = RULES_BATTLE};
    return entry->settings.mode < MODE_COUNT &&
           standard_check(&entry->settings, false, &former_standard) == UNRATED_NONE &&
           !had_own_maze(entry);
}

static bool remove_file(const char *id, const char *extension, error_text_t *error)
{
    char path[PATH_SIZE];
    return path_of(id, extension, path, error) &&
           (unlink(path) == 0 || errno == ENOENT ||
            FAIL(error, "cannot remove %s: %s", path, strerror(errno)));
}

bool local_history_remove(const local_history_entry_t *entry, error_text_t *error)
{
    return remove_file(entry->id, REPLAY_EXTENSION, error) &&
           remove_file(entry->id, RESULT_EXTENSION, error);
}

bool local_history_list(int32_t first, int32_t size, local_history_page_t *page,
                        error_text_t *error)
{
    *page = (local_history_page_t){0};
    id_list_t list = {0};
    if (!list_ids(&list, error)) {
        return false;
    }
    page->total = list.count;
    first = clamp_i32(first, 0, list.count);
    int32_t end = first + clamp_i32(size, 0, LOCAL_HISTORY_PAGE_MAX);
    for (int32_t place = first; place < end && place < list.count; place++) {
        error_text_t damage;
        if (read_entry(list.ids[place], &page->entries[page->count], &damage)) {
            page->count++;
        } else if (page->damaged++ == 0) {
            page->damage = damage;
        }
    }
    free(list.ids);
    return true;
}

void local_history_visit(void (*visit)(void *context, const local_history_entry_t *entry),
                         void *context)
{
    id_list_t list = {0};
    error_text_t error;
    list_ids(&list, &error);
    for (int32_t place = 0; place < list.count; place++) {
        local_history_entry_t entry;
        if (read_entry(list.ids[place], &entry, &error)) {
            visit(context, &entry);
        }
    }
    free(list.ids);
}
