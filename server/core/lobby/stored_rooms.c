#include "server/core/lobby/stored_rooms.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/text.h"
#include "protocol/names.h"
#include "server/core/lobby/room_entry.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/room_record.h"

#include <stdlib.h>
#include <string.h>

/* With half a second until the next sweep and the time to write, at most five seconds are lost. */
enum { PERIOD_FRAMES = 4 * FRAMES_PER_SECOND };

/* A room in which nothing happens is written this often, or it would seem too old to go on. */
enum { IDLE_PERIOD_SECONDS = 600 };

/* A batch takes the loop a few milliseconds at most. A world's state has to be packed. */
enum { BATCH_COST_MAX = 200, WORLD_COST = 100 };

#define RETRY_PERIOD SECONDS(5)

#define TABLE_OF(pointer) LIST_ITEM(pointer, room_table_t, stored)
#define ENTRY_OF(list_node) LIST_ITEM(list_node, room_entry_t, stored.node)

void stored_rooms_init(stored_rooms_t *stored, room_follow_up_fn *follow_up)
{
    stored->follow_up = follow_up;
    list_init(&stored->due);
    list_init(&stored->held);
    list_init(&stored->next_erasures);
    list_init(&stored->sent_erasures);
}

static void free_batch(room_batch_t *batch)
{
    for (int32_t i = 0; i < batch->count; i++) {
        bytes_free(&batch->writes[i].record);
        bytes_free(&batch->writes[i].maze_text);
        bytes_free(&batch->writes[i].log);
    }
    free(batch->writes);
    *batch = (room_batch_t){0};
}

void stored_rooms_free(stored_rooms_t *stored)
{
    free_batch(&stored->next);
    free_batch(&stored->sent);
}

static room_write_t *add_write(room_batch_t *batch, const char *match)
{
    if ((batch->count & (batch->count - 1)) == 0) {
        batch->writes = alloc_resize(batch->writes, (size_t)max_i32(1, 2 * batch->count),
                                     sizeof *batch->writes);
    }
    room_write_t *write = &batch->writes[batch->count++];
    *write = (room_write_t){0};
    text_copy(write->match, sizeof write->match, match);
    return write;
}

void stored_rooms_delete(stored_rooms_t *stored, const char *match)
{
    add_write(&stored->next, match);
}

void stored_rooms_make_void(stored_rooms_t *stored, const char *match, void_reason_t reason,
                            span_t record)
{
    stored_rooms_delete(stored, match);
    room_write_t *write = add_write(&stored->next, match);
    write->void_reason = reason;
    bytes_add(&write->record, record.data, record.size);
}

void stored_rooms_note(room_t *room)
{
    room_entry_t *entry = ROOM_ENTRY(room);
    if (room->config->write_rooms && list_is_empty(&entry->stored.node)) {
        list_append(&entry->table->stored.due, &entry->stored.node);
    }
}

void stored_rooms_drop(room_t *room)
{
    room_entry_t *entry = ROOM_ENTRY(room);
    if (entry->stored.match[0] && !entry->stored.is_forgotten) {
        stored_rooms_delete(&entry->table->stored, entry->stored.match);
    }
    list_remove(&entry->stored.node);
    entry->stored = (stored_entry_t){0};
    list_init(&entry->stored.node);
}

/* In a battle the number of the next turn is reached as soon as this one ends. So it is on disk by
 * the time that the next begins. */
static uint64_t progress_of_play(const room_t *room)
{
    const turn_t *turn = &room->runner->match->turn;
    int32_t mode = room->info.settings.mode;
    return mode_is_real_time(mode) || mode_has_lives(mode)
               ? hash_of(0, turn->number, turn->frame / PERIOD_FRAMES)
               : (uint64_t)(turn->number + phase_ends_turn(turn->phase));
}

static uint64_t progress_of(const room_t *room, int64_t date)
{
    const room_info_t *info = &room->info;
    bool is_idle = room_shows_result(room) || info->pause == PAUSE_ASKED;
    uint64_t progress = hash_of(progress_of_play(room), info->state, room->epoch);
    progress = hash_of(progress, room->runner->is_over, is_idle ? date / IDLE_PERIOD_SECONDS : -1);
    for (int32_t seat = 0; seat < info->seat_count; seat++) {
        progress = hash_add(progress, info->seats[seat].state);
    }
    return hash_of(progress, room->is_saving, ROOM_ENTRY(room)->table->stored.is_stopping);
}

void stored_rooms_adopt(room_t *room, const stored_room_t *stored, micros_t now)
{
    stored_entry_t *entry = &ROOM_ENTRY(room)->stored;
    memcpy(entry->match, stored->match, sizeof entry->match);
    entry->log_size = (int32_t)room->runner->log.bytes.size;
    entry->progress = progress_of(room, server_date(room->config));
    entry->hold = room->is_saving ? RESULT_RELEASED : RESULT_UNSTORED;
    entry->kept_until = now + RESTART_WAIT;
}

static bool has_match(const room_t *room)
{
    return room->runner && room->info.state != ROOM_WAITING;
}

static bool has_other_match(const room_entry_t *entry)
{
    return strcmp(entry->stored.match, entry->room.info.match) != 0;
}

/* Frames that ran without their player may yet be taken back, and the stored log only grows. */
static bool is_settled(const room_t *room)
{
    return !room->runner->last_heard || !room_is_playing(room) || room->is_saving;
}

bool stored_rooms_hold_result(room_t *room)
{
    room_entry_t *entry = ROOM_ENTRY(room);
    if (!room->config->write_rooms || entry->table->stored.is_failing || !has_match(room) ||
        entry->stored.hold == RESULT_RELEASED) {
        entry->stored.hold = RESULT_UNSTORED;
        return false;
    }
    entry->stored.hold = RESULT_HELD;
    list_remove(&entry->stored.node);
    list_insert_before(entry->table->stored.due.next, &entry->stored.node);
    return true;
}

static bool shows_name(const room_t *room, const char *name)
{
    bool shows = room_has_name(room, NO_SEAT, name);
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        shows |= names_equal(room->last_result.standings[seat].name, name) ||
                 names_equal(room->seats[seat].last.name, name);
    }
    return shows;
}

void stored_rooms_forget_name(stored_rooms_t *stored, const char *name, erasure_wait_t *wait)
{
    LIST_EACH (node, &TABLE_OF(stored)->rooms) {
        room_t *room = TABLE_ROOM(node);
        stored_entry_t *entry = &ROOM_ENTRY(room)->stored;
        /* The file may still have an earlier match of this room. */
        if (entry->hold == RESULT_UNSTORED &&
            (!has_match(room) || has_other_match(ROOM_ENTRY(room)))) {
            stored_rooms_drop(room);
        }
        if (room_shows_result(room) && shows_name(room, name)) {
            stored_rooms_drop(room);
            memcpy(entry->match, room->info.match, sizeof entry->match);
            entry->is_forgotten = true;
        }
    }
    if (wait) {
        stored->next.erases = true;
        list_append(&stored->next_erasures, &wait->node);
    }
}

void stored_rooms_sweep(stored_rooms_t *stored, micros_t now)
{
    const room_table_t *table = TABLE_OF(stored);
    if (!table->config->write_rooms) {
        return;
    }
    int64_t date = server_date(table->config);
    LIST_EACH (node, &table->rooms) {
        room_t *room = TABLE_ROOM(node);
        const room_entry_t *entry = ROOM_ENTRY(room);
        if (!has_match(room)) {
            if (entry->stored.match[0]) {
                stored_rooms_drop(room);
            }
            continue;
        }
        if (stored->is_stopping && !is_settled(room)) {
            runner_take_back_silence(room, now);
        }
        /* Nothing happens in a room that waits for its players, so the file is up to date. */
        if (has_other_match(entry) ||
            (!room->info.is_restored && entry->stored.progress != progress_of(room, date))) {
            stored_rooms_note(room);
        }
    }
}

void stored_rooms_prepare_stop(stored_rooms_t *stored, micros_t now)
{
    stored->is_stopping = true;
    stored->may_write = now;
    stored_rooms_sweep(stored, now);
    stored_rooms_write(stored, now);
}

static room_origin_t origin_of(const room_entry_t *entry)
{
    room_origin_t origin = {.fixture = entry->fixture,
                            .has_creator_ip = entry->creator_ip != NULL,
                            .has_charged_ip = entry->charged_ip != NULL};
    if (entry->creator_ip) {
        origin.creator_ip = entry->creator_ip->subnet;
    }
    if (entry->charged_ip) {
        origin.charged_ip = entry->charged_ip->subnet;
    }
    return origin;
}

static void add_room(room_batch_t *batch, room_entry_t *entry)
{
    const room_t *room = &entry->room;
    stored_entry_t *stored = &entry->stored;
    bool is_new = has_other_match(entry);
    if (is_new && stored->match[0]) {
        add_write(batch, stored->match);
    }
    room_write_t *write = add_write(batch, room->info.match);
    if (is_new) {
        memcpy(stored->match, room->info.match, sizeof stored->match);
        stored->is_forgotten = false;
        stored->log_size = 0;
        bytes_add(&write->maze_text, room->brought_text.data, room->brought_text.size);
    }
    room_origin_t origin = origin_of(entry);
    room_record_write(room, &origin, &write->record);
    span_t log = room_is_playing(room) ? bytes_span(&room->runner->log.bytes) : (span_t){0};
    write->log_offset = (int32_t)log.size < stored->log_size ? 0 : stored->log_size;
    if ((int32_t)log.size > write->log_offset) {
        bytes_add(&write->log, log.data + write->log_offset, log.size - (size_t)write->log_offset);
    }
    stored->log_size = (int32_t)log.size;
    stored->progress = progress_of(room, server_date(room->config));
}

/* A room that cannot be written just now is found again by the next sweep. */
static bool try_to_add(stored_rooms_t *stored, room_entry_t *entry)
{
    const room_t *room = &entry->room;
    entry->stored.was_with_worker = has_match(room) && !runner_has_state(room);
    if (!has_match(room) || entry->stored.was_with_worker || !is_settled(room) ||
        (entry->stored.is_forgotten && !has_other_match(entry))) {
        return false;
    }
    add_room(&stored->next, entry);
    return true;
}

void stored_rooms_catch_up(room_t *room)
{
    room_entry_t *entry = ROOM_ENTRY(room);
    if (entry->stored.was_with_worker && !entry->table->stored.is_failing) {
        try_to_add(&entry->table->stored, entry);
    }
}

static void add_due_rooms(stored_rooms_t *stored)
{
    int32_t cost = 0;
    while ((cost < BATCH_COST_MAX || stored->is_stopping) && !list_is_empty(&stored->due)) {
        room_entry_t *entry = ENTRY_OF(stored->due.next);
        const room_t *room = &entry->room;
        list_remove(&entry->stored.node);
        if (try_to_add(stored, entry)) {
            cost += mode_is_world(room->info.settings.mode) ? WORLD_COST : 1;
        }
        if (entry->stored.hold == RESULT_HELD) {
            list_append(&stored->held, &entry->stored.node);
        }
    }
}

static void move_all(list_t *from, list_t *to)
{
    LIST_EACH (node, from) {
        list_remove(node);
        list_append(to, node);
    }
}

static bool is_empty(const room_batch_t *batch)
{
    return batch->count == 0 && !batch->erases;
}

micros_t stored_rooms_deadline(const stored_rooms_t *stored)
{
    bool has_work =
        !is_empty(&stored->sent) || !is_empty(&stored->next) || !list_is_empty(&stored->due);
    return has_work && !stored->is_writing ? stored->may_write : NEVER;
}

void stored_rooms_write(stored_rooms_t *stored, micros_t now)
{
    const server_config_t *config = TABLE_OF(stored)->config;
    if (now < stored_rooms_deadline(stored)) {
        return;
    }
    if (is_empty(&stored->sent)) {
        stored->next.date = server_date(config);
        add_due_rooms(stored);
        stored->sent = stored->next;
        stored->next = (room_batch_t){0};
        move_all(&stored->next_erasures, &stored->sent_erasures);
    }
    if (!is_empty(&stored->sent)) {
        stored->is_writing = true;
        config->write_rooms(config->context, &stored->sent);
    }
}

static void release_results(list_t *rooms, micros_t now)
{
    LIST_EACH (node, rooms) {
        room_entry_t *entry = ENTRY_OF(node);
        if (entry->stored.hold == RESULT_HELD) {
            list_remove(node);
            entry->stored.hold = RESULT_RELEASED;
            entry->room.events |= ROOM_EVENT_MATCH_OVER;
            entry->table->stored.follow_up(&entry->room, now);
        }
    }
}

static void answer_erasures(list_t *waits, const char *failure, micros_t now)
{
    LIST_EACH (node, waits) {
        erasure_wait_t *wait = LIST_ITEM(node, erasure_wait_t, node);
        list_remove(node);
        wait->done(wait, failure, now);
    }
}

/* A batch that failed is sent again as it is, because later ones add to it. Play goes on
 * meanwhile, and no result waits for the file. */
void stored_rooms_take_answer(stored_rooms_t *stored, const char *failure, micros_t now)
{
    const server_config_t *config = TABLE_OF(stored)->config;
    if (failure && !stored->is_failing) {
        SERVER_WARN(config, "matches would not survive a restart: %s", failure);
    } else if (!failure && stored->is_failing) {
        SERVER_LOG(config, "matches are being stored again");
    }
    stored->is_writing = false;
    stored->is_failing = failure != NULL;
    stored->may_write = failure ? now + RETRY_PERIOD : now;
    release_results(&stored->held, now);
    answer_erasures(&stored->sent_erasures, failure, now);
    if (failure) {
        release_results(&stored->due, now);
        answer_erasures(&stored->next_erasures, failure, now);
    } else {
        free_batch(&stored->sent);
    }
}
