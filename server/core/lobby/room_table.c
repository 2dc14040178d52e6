#include "server/core/lobby/room_table.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "base/prefetch.h"
#include "protocol/names.h"
#include "server/core/lobby/restore.h"
#include "server/core/net/rate_limit.h"
#include "server/core/net/work.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/restart_wait.h"
#include "server/core/room/room_prefetch.h"
#include "server/core/room/seating.h"
#include "server/core/store_requests.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Matches that were held back start a few at a time, or they would bring the overload back. */
enum { RELEASES_PER_SWEEP = 10 };

/* See alloc_fill_reserve(). It is never written to, so it takes only addresses. */
enum { RESERVE_SIZE = 4 << 20 };

enum { RESULT_BURST_MINUTES = 5 };

struct opening_job {
    job_t job;
    room_entry_t *entry; /* NULL once it is closed */
    net_t *net;
    int32_t maze_serial; /* the room's, which any new set-up changes */
    opening_t opening;
};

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
    stored_rooms_init(&table->stored);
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

static void end_match(room_entry_t *entry)
{
    entry->table->stats->matches--;
    tick_wheel_remove(&entry->ticking);
    list_remove(&entry->rated.node);
}

void room_table_close(room_t *room)
{
    assert(list_is_empty(&room->members) && !room->is_saving);
    room_entry_t *entry = ROOM_ENTRY(room);
    net_t *net = entry->table->net;
    if (room_is_playing(room)) {
        end_match(entry);
    }
    briefing_cancel(&entry->briefing);
    if (entry->opening) {
        entry->opening->entry = NULL;
    }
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

static rate_t result_rate(const room_t *room)
{
    int32_t per_minute = room->config->limits.results_per_minute;
    return (rate_t){SECONDS(60) / per_minute, RESULT_BURST_MINUTES * per_minute};
}

static micros_t *results_refilled_at(room_entry_t *entry)
{
    return entry->charged_ip ? &entry->charged_ip->results_refilled_at
                             : &entry->table->local_results_refilled_at;
}

/* Returns when its first tick is due. */
static micros_t add_match(room_entry_t *entry, micros_t now)
{
    room_table_t *table = entry->table;
    const room_info_t *info = &entry->room.info;
    table->stats->matches++;
    if (info->rated) {
        entry->rated.name_hashes[0] = name_hash(info->seats[0].name);
        entry->rated.name_hashes[1] = name_hash(info->seats[1].name);
        list_append(&table->rated_matches, &entry->rated.node);
    }
    return tick_wheel_add(&table->wheel, &entry->ticking, now);
}

void room_table_go_on(room_t *room, micros_t now)
{
    runner_reopen(room, add_match(ROOM_ENTRY(room), now));
}

void room_table_call_off(room_t *room)
{
    end_match(ROOM_ENTRY(room));
}

static void call_off(room_t *room, const char *why)
{
    net_count_refusal(ROOM_ENTRY(room)->table->net, REASON_MEMORY);
    if (room_is_playing(room)) {
        SERVER_WARN(room->config, "room %s: out of memory, so match %s is called off",
                    room->info.name, room->info.match);
        stored_rooms_drop(room);
        end_match(ROOM_ENTRY(room));
    } else {
        SERVER_WARN(room->config, "room %s: out of memory, so its match cannot begin",
                    room->info.name);
    }
    error_text_t text;
    error_set(&text, "the match is called off: %s", why);
    room_call_off(room, text.text);
}

/* `made` is NULL for a match that is quick to make. */
static void start_match(room_entry_t *entry, opening_t *made, micros_t now)
{
    opening_t quick = {0};
    if (!made) {
        quick = room_plan_opening(&entry->room);
        opening_run(&quick);
        made = &quick;
    }
    if (!made->match) {
        call_off(&entry->room, made->error.text);
        opening_free(&quick);
        return;
    }
    room_table_t *table = entry->table;
    const room_info_t *info = &entry->room.info;
    table->stats->totals.matches_started++;
    room_start_match(&entry->room, made, add_match(entry, now));
    opening_free(&quick);
    stored_rooms_note(&entry->room);
    if (info->unrated_reason == UNRATED_RESULT_LIMIT) {
        net_count_refusal(table->net, REASON_RESULTS);
    }
}

static bool has_held_name(const room_entry_t *entry)
{
    LIST_EACH (node, &entry->table->held_names) {
        if (room_has_name(&entry->room, NO_SEAT, LIST_ITEM(node, held_name_t, node)->name)) {
            return true;
        }
    }
    return false;
}

static void judge_next_match(room_entry_t *entry, micros_t now)
{
    room_t *room = &entry->room;
    bool is_over_limit = !room->info.tournament &&
                         !rate_limit_allows(*results_refilled_at(entry), result_rate(room), 1, now);
    eligibility_update(room, is_over_limit, &entry->table->rated_matches);
}

static void start_daily(room_t *room, const char *failure, micros_t now)
{
    if (failure) {
        peer_refuse(room->seats[0].member->peer, REFUSED_LIMIT,
                    "the server cannot start the daily challenge just now; try again in a moment");
        return;
    }
    judge_next_match(ROOM_ENTRY(room), now);
    start_match(ROOM_ENTRY(room), NULL, now);
}

static void show_scores_to_beat(room_t *room, const char *failure, micros_t now)
{
    (void)now;
    room->info_stale |= !failure;
}

/* The daily challenge needs the store's answer first. Any other match gets it in its countdown. */
static void brief_and_start(room_entry_t *entry, opening_t *made, micros_t now)
{
    room_t *room = &entry->room;
    if (room->info.settings.daily) {
        room_show(room);
        briefing_ask(&entry->briefing, room, start_daily, now);
        return;
    }
    start_match(entry, made, now);
    if (room_is_playing(room) && briefing_is_due(room)) {
        briefing_ask(&entry->briefing, room, show_scores_to_beat, now);
    }
}

/* Whose CPU the room uses. */
static ip_usage_t *payer_of(const room_entry_t *entry)
{
    return entry->room.info.tournament ? WORK_FOR_HOST(entry->table->net) : entry->charged_ip;
}

static void start_or_show(room_t *room, opening_t *made, micros_t now);

static void run_opening(job_t *job)
{
    opening_run(&((opening_job_t *)job)->opening);
}

static void on_opened(job_t *finished, micros_t now)
{
    opening_job_t *job = (opening_job_t *)finished;
    room_entry_t *entry = job->entry;
    work_count_set_up(job->net, finished);
    if (entry) {
        entry->opening = NULL;
    }
    if (entry && finished->has_run) {
        start_or_show(&entry->room,
                      job->maze_serial == entry->room.maze_serial ? &job->opening : NULL, now);
    }
    opening_free(&job->opening);
    free(job);
}

static void ask_for_opening(room_entry_t *entry)
{
    opening_job_t *job = entry->opening = alloc_zeroed(1, sizeof *job);
    *job = (opening_job_t){
        .job = {.run = run_opening, .done = on_opened, .is_long = true},
        .entry = entry,
        .net = entry->table->net,
        .maze_serial = entry->room.maze_serial,
        .opening = room_plan_opening(&entry->room),
    };
    work_submit(job->net, payer_of(entry), &job->job);
}

/* The players are told why the first time. A tournament's match never waits for this. */
static bool must_wait_for_cpu(room_entry_t *entry)
{
    error_text_t error;
    net_t *net = entry->table->net;
    if (entry->room.info.tournament || work_may_begin(net, entry->charged_ip, &error)) {
        return false;
    }
    if (!entry->held_back) {
        work_note_throttling(net);
        broadcast_notice(&entry->room,
                         "the address that set this room up is using all of its share "
                         "of the server's CPU; the match starts as soon as it can");
    }
    return true;
}

/* `made` is the room's next match, if a worker has just made it. */
static void start_or_show(room_t *room, opening_t *made, micros_t now)
{
    room_entry_t *entry = ROOM_ENTRY(room);
    room_table_t *table = entry->table;
    if (!room_is_playing(room)) {
        if (entry->briefing && room->info.settings.daily && !room_is_deserted(room)) {
            room_show(room);
            return;
        }
        briefing_cancel(&entry->briefing);
        judge_next_match(entry, now);
    }
    bool is_ready = room_prepare_match(room, now);
    bool is_busy = server_holds_matches_back(table->stats);
    if (is_ready && is_busy && !entry->held_back) {
        bool draining = table->stats->draining;
        net_count_refusal(table->net, draining ? REASON_DRAINING : REASON_OVERLOADED);
        broadcast_notice(room, draining ? "the server is shutting down, and starts no new matches"
                                        : "the server is busy; the match starts as soon as it can");
    }
    bool needs_worker = room_may_be_costly(room) && !made;
    entry->held_back = is_ready && (is_busy || has_held_name(entry) ||
                                    (needs_worker && !entry->opening && must_wait_for_cpu(entry)));
    bool may_start = is_ready && !entry->held_back;
    if (may_start && !needs_worker) {
        brief_and_start(entry, made, now);
        return;
    }
    if (may_start && !entry->opening) {
        ask_for_opening(entry);
    }
    if (!may_start || entry->opening) {
        room_show(room);
    }
}

static void announce(room_t *room, const store_saved_t *saved, micros_t now)
{
    end_match(ROOM_ENTRY(room));
    ROOM_ENTRY(room)->table->stats->totals.matches_finished++;
    room_announce(room, saved, now);
}

static void announce_unsaved(room_t *room, const char *why, micros_t now)
{
    SERVER_WARN(room->config, "room %s: the result of match %s is NOT saved: %s", room->info.name,
                room->info.match, why);
    ROOM_ENTRY(room)->table->stats->totals.results_unsaved++;
    announce(room, NULL, now);
    broadcast_notice(room, "the server could not save this result");
}

static void announce_deferred(room_t *room, const store_reply_t *reply, micros_t now)
{
    bool is_safe = reply->as.saved.outlives_stop;
    SERVER_WARN(room->config, "room %s: the result of match %s is NOT saved yet, and waits %s: %s",
                room->info.name, room->info.match, is_safe ? "on the disk" : "in memory only",
                reply->error.text);
    announce(room, NULL, now);
    broadcast_notice(room, is_safe ? "the server cannot save this result just now; it has put it "
                                     "aside, and will count it as soon as it can"
                                   : "the server cannot save this result just now; it will keep "
                                     "trying for as long as it runs");
}

static void on_saved(void *room, const store_reply_t *reply, micros_t now)
{
    if (reply->status == STORE_DONE) {
        announce(room, &reply->as.saved, now);
    } else if (reply->status == STORE_DEFERRED) {
        announce_deferred(room, reply, now);
    } else {
        announce_unsaved(room, reply->error.text, now);
    }
}

static void save_result(room_t *room, micros_t now)
{
    if (!room->config->store || !room->is_stored || room->runner->result.abandoned) {
        announce(room, NULL, now);
        return;
    }
    room_entry_t *entry = ROOM_ENTRY(room);
    store_request_t request = {.kind = STORE_SAVE, .as.save = room_take_save(room)};
    store_save_t *save = &request.as.save;
    if (entry->is_awaited && room->config->keeps_tournaments) {
        save->tournament = room->info.tournament;
        save->ruling = ruling_of_result(entry->fixture, &save->result);
    }
    /* Matches that run at once can go over the limit, which then takes longer to refill. */
    if (!room->info.tournament) {
        micros_t *refilled_at = results_refilled_at(entry);
        *refilled_at = max_i64(*refilled_at, now) + result_rate(room).each;
    }
    if (!store_request_send(room->config, &request, on_saved, room)) {
        save->replay.release(save->replay.source);
        announce_unsaved(room, "too many are waiting for the disk", now);
    }
}

static void on_job_done(job_t *job, micros_t now)
{
    micros_t waited = job->waited;
    room_t *room = room_take_job(job, now);
    if (room && room->events & ROOM_EVENT_SLOWED) {
        work_note_slowdown(ROOM_ENTRY(room)->table->net, payer_of(ROOM_ENTRY(room)), waited);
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
        call_off(room, why.text);
        return;
    }
    /* First, because a match that is called off is left for its job to free. */
    if (events & ROOM_EVENT_HAS_JOB) {
        job_t *job = runner_job(room);
        job->done = on_job_done;
        work_submit(ROOM_ENTRY(room)->table->net, payer_of(ROOM_ENTRY(room)), job);
    }
    if (events & ROOM_EVENT_CHANGED) {
        start_or_show(room, NULL, now);
    }
    if (events & ROOM_EVENT_VOID && room_is_playing(room)) {
        restore_give_up_waiting(room);
    }
    if (events & ROOM_EVENT_MATCH_OVER && !stored_rooms_hold_result(room)) {
        save_result(room, now);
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
        call_off(largest, "the server has run out of memory");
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
            start_or_show(room, NULL, now);
            releases -= !ROOM_ENTRY(room)->held_back;
        } else if (room->info_stale) {
            broadcast_info(room);
        }
    }
}
