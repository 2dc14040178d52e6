#include "server/core/lobby/room_table.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/prefetch.h"
#include "server/core/lobby/match_end.h"
#include "server/core/lobby/match_start.h"
#include "server/core/lobby/restore.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/restart_wait.h"
#include "server/core/room/room_prefetch.h"
#include "server/core/room/seating.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Matches that were held back start a few at a time, or they would bring the overload back. */
enum { RELEASES_PER_SWEEP = 10 };

/* See alloc_fill_reserve(). It is never written to, so it takes only addresses. */
enum { RESERVE_SIZE = 4 << 20 };

void room_table_init(room_table_t *table, net_t *net, const maze_catalog_t *catalog)
{
    table->net = net;
    table->config = net->config;
    table->stats = net->stats;
    table->catalog = catalog;
    table->hash_seed = net->ip_table.hash_seed;
    table->memory.limit = (int64_t)table->config->limits.room_memory_mib << 20;
    table->host_memory = memory_share_create(&table->memory);
    table->local_memory = memory_share_create(&table->memory);
    tick_wheel_init(&table->wheel);
    list_init(&table->rooms);
    list_init(&table->rated_matches);
    list_init(&table->held_names);
    layout_stock_init(&table->layouts, net);
    stored_rooms_init(&table->stored, room_table_follow_up);
    for (size_t i = 0; i < ROOM_TABLE_BUCKETS; i++) {
        list_init(&table->buckets[i]);
    }
}

void room_table_free(room_table_t *table)
{
    layout_stock_sweep(&table->layouts, NEVER);
    LIST_EACH (node, &table->rooms) {
        TABLE_ROOM(node)->is_saving = false; /* its result may wait for the file of rooms */
        room_table_close(TABLE_ROOM(node));
    }
    stored_rooms_free(&table->stored);
    bytes_free(&table->voids.items);
    memory_share_let_go(table->host_memory);
    memory_share_let_go(table->local_memory);
}

memory_share_t *room_table_memory_of(room_table_t *table, ip_usage_t *ip)
{
    if (ip && !ip->memory) {
        ip->memory = memory_share_create(&table->memory);
    }
    return ip ? ip->memory : table->local_memory;
}

static void name_payer(room_entry_t *entry, ip_usage_t *ip)
{
    room_t *room = &entry->room;
    memory_share_let_go(room->payer);
    room->payer = memory_share_hold(tournament_of_room_name(room->info.name)
                                        ? entry->table->host_memory
                                        : room_table_memory_of(entry->table, ip));
}

static list_t *bucket_of(room_table_t *table, const char *name)
{
    return &table->buckets[hash_below(hash_bytes(table->hash_seed, name, strlen(name)),
                                      ROOM_TABLE_BUCKETS)];
}

room_t *room_table_find(room_table_t *table, const char *name)
{
    list_t *bucket = bucket_of(table, name);
    LIST_EACH (node, bucket) {
        room_t *room = &LIST_ITEM(node, room_entry_t, bucket_node)->room;
        if (strcmp(room->info.name, name) == 0) {
            return room;
        }
    }
    return NULL;
}

room_t *room_table_open(room_table_t *table, const char *name, ip_usage_t *creator_ip)
{
    room_entry_t *entry = alloc_zeroed(1, sizeof *entry);
    room_init(&entry->room, table->config, table->catalog, name);
    entry->table = table;
    name_payer(entry, creator_ip);
    entry->creator_ip = ip_usage_hold(creator_ip);
    if (creator_ip) {
        creator_ip->rooms++;
    }
    list_init(&entry->rated.node);
    list_init(&entry->stored.node);
    list_append(&table->rooms, &entry->node);
    list_append(bucket_of(table, name), &entry->bucket_node);
    table->stats->rooms++;
    return &entry->room;
}

static void count_as_heavy(const room_entry_t *entry, int32_t change)
{
    entry->table->stats->heavy_rooms += change * entry->is_heavy;
    entry->table->stats->arena_rooms += change * entry->is_arena;
    if (entry->charged_ip) {
        entry->charged_ip->heavy_rooms += change * entry->is_heavy;
        entry->charged_ip->arena_rooms += change * entry->is_arena;
    }
}

void room_table_close(room_t *room)
{
    assert(list_is_empty(&room->members) && !room->is_saving);
    room_entry_t *entry = ROOM_ENTRY(room);
    net_t *net = entry->table->net;
    if (room_is_playing(room)) {
        match_end_ticking(entry);
    }
    briefing_cancel(&entry->briefing);
    match_start_cancel(entry);
    stored_rooms_drop(room);
    net->stats->rooms--;
    count_as_heavy(entry, -1);
    if (entry->creator_ip) {
        entry->creator_ip->rooms--;
    }
    ip_table_let_go(&net->ip_table, entry->creator_ip, net->now);
    ip_table_let_go(&net->ip_table, entry->charged_ip, net->now);
    list_remove(&entry->node);
    list_remove(&entry->bucket_node);
    room_free(room);
    free(entry);
}

void room_table_charge(room_t *room, ip_usage_t *ip)
{
    room_entry_t *entry = ROOM_ENTRY(room);
    net_t *net = entry->table->net;
    count_as_heavy(entry, -1);
    ip_usage_hold(ip); /* first, as it may be the same address */
    ip_table_let_go(&net->ip_table, entry->charged_ip, net->now);
    entry->charged_ip = ip;
    name_payer(entry, ip);
    entry->is_heavy = mode_is_world(room->info.settings.mode);
    entry->is_arena = mode_is_arena(room->info.settings.mode);
    count_as_heavy(entry, 1);
}

static void on_job_done(job_t *job, micros_t now)
{
    micros_t waited = job->waited;
    room_t *room = room_take_job(job, now);
    if (room && room->events & ROOM_EVENT_SLOWED) {
        work_note_slowdown(ROOM_ENTRY(room)->table->net, room_entry_payer(ROOM_ENTRY(room)),
                           waited);
    }
    if (room) {
        stored_rooms_catch_up(room);
        room_table_follow_up(room, now);
    }
}

void room_table_follow_up(room_t *room, micros_t now)
{
    int32_t events = room->events;
    room->events = 0;
    if (events & ROOM_EVENT_OUT_OF_MEMORY && room_is_playing(room) && !room->is_saving) {
        error_text_t why;
        memory_account_explain(room->runner->memory, &why);
        match_end_for_memory(room, why.text);
        return;
    }
    /* First, because a match that is called off is left for its job to free. */
    if (events & ROOM_EVENT_HAS_JOB) {
        job_t *job = runner_job(room);
        job->done = on_job_done;
        work_submit(ROOM_ENTRY(room)->table->net, room_entry_payer(ROOM_ENTRY(room)), job);
    }
    if (events & ROOM_EVENT_CHANGED) {
        match_start_or_show(room, NULL, now);
    }
    if (events & ROOM_EVENT_VOID && room_is_playing(room)) {
        restore_give_up_waiting(room);
    }
    if (events & ROOM_EVENT_MATCH_OVER && !stored_rooms_hold_result(room)) {
        match_end_save_result(room, now);
    }
}

bool room_table_join(room_t *room, room_member_t *member, int32_t seat, micros_t now)
{
    bool joined = seating_join(room, member, seat);
    room_table_follow_up(room, now);
    if (joined && room_shows_result(room)) {
        broadcast_catch_up_member(room, member);
    }
    return joined;
}

bool room_table_resume(room_t *room, room_member_t *member, const char *match, micros_t now)
{
    bool resumed = seating_resume(room, member, match, now);
    room_table_follow_up(room, now);
    return resumed;
}

void room_table_leave(room_member_t *member, micros_t now)
{
    room_t *room = member->room;
    if (room) {
        seating_leave(room, member, now);
        room_table_follow_up(room, now);
    }
}

static void prefetch_followers(const tick_wheel_entry_t *entry)
{
    for (int32_t distance = 1; distance <= ROOM_PREFETCH_DEPTH; distance++) {
        entry = tick_wheel_next(entry);
        if (!entry) {
            return;
        }
        prefetch(entry, sizeof *entry);
        room_prefetch_tick(&LIST_ITEM(entry, room_entry_t, ticking)->room, distance);
    }
}

static void tick(tick_wheel_entry_t *ticking, micros_t due, micros_t now)
{
    prefetch_followers(ticking);
    room_t *room = &LIST_ITEM(ticking, room_entry_t, ticking)->room;
    if (room->info.is_restored) {
        restart_wait_tick(room, now);
    }
    room_tick(room, due, now);
    room_table_follow_up(room, now);
}

void room_table_tick(room_table_t *table, micros_t now)
{
    tick_wheel_turn(&table->wheel, now, tick);
}

static bool is_needed(const room_t *room, micros_t now)
{
    return room_is_playing(room) || ROOM_ENTRY(room)->is_awaited ||
           !list_is_empty(&room->members) ||
           (room_shows_result(room) &&
            now < max_i64(room->kept_until, ROOM_ENTRY(room)->stored.kept_until));
}

/* For when the system has no memory left, whatever the limits say. Ending a small match would not
 * help. */
static void call_off_largest(room_table_t *table)
{
    room_t *largest = NULL;
    int64_t most = MEMORY_SMALL_ACCOUNT_MAX;
    LIST_EACH (node, &table->rooms) {
        room_t *room = TABLE_ROOM(node);
        if (room_is_playing(room) && !room->is_saving &&
            memory_account_used(room->runner->memory) > most) {
            largest = room;
            most = memory_account_used(room->runner->memory);
        }
    }
    if (largest) {
        match_end_for_memory(largest, "the server has run out of memory");
    }
}

void room_table_sweep(room_table_t *table, micros_t now)
{
    layout_stock_sweep(&table->layouts, now);
    int32_t releases = server_holds_matches_back(table->stats) ? 0 : RELEASES_PER_SWEEP;
    table->memory.limit = (int64_t)table->config->limits.room_memory_mib << 20;
    if (!alloc_fill_reserve(RESERVE_SIZE)) {
        call_off_largest(table);
    }
    LIST_EACH (node, &table->rooms) {
        room_t *room = TABLE_ROOM(node);
        assert(room->events == 0);
        if (!is_needed(room, now)) {
            room_table_close(room);
        } else if (ROOM_ENTRY(room)->held_back && releases > 0) {
            match_start_or_show(room, NULL, now);
            releases -= !ROOM_ENTRY(room)->held_back;
        } else if (room->info_stale) {
            broadcast_info(room);
        }
    }
}
