#include "server/core/lobby/match_start.h"

#include "base/alloc.h"
#include "protocol/names.h"
#include "server/core/lobby/match_end.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"

#include <stdlib.h>

struct opening_job {
    job_t job;
    room_entry_t *entry; /* NULL once it is closed */
    net_t *net;
    int32_t maze_serial; /* the room's, which any new set-up changes */
    opening_t opening;
};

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

void match_start_again(room_t *room, micros_t now)
{
    runner_reopen(room, add_match(ROOM_ENTRY(room), now));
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
        match_end_for_memory(&entry->room, made->error.text);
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
    bool is_over_limit = match_end_is_over_limit(entry, now);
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
        match_start_or_show(
            &entry->room, job->maze_serial == entry->room.maze_serial ? &job->opening : NULL, now);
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
    work_submit(job->net, room_entry_payer(entry), &job->job);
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

void match_start_or_show(room_t *room, opening_t *made, micros_t now)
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

void match_start_cancel(room_entry_t *entry)
{
    if (entry->opening) {
        entry->opening->entry = NULL;
    }
}
