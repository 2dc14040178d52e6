#include "server/core/lobby/match_end.h"

#include "server/core/net/rate_limit.h"
#include "server/core/room/broadcast.h"
#include "server/core/room/match_runner.h"
#include "server/core/store_requests.h"

enum { RESULT_BURST_MINUTES = 5 };

void match_end_ticking(room_entry_t *entry)
{
    entry->table->stats->matches--;
    tick_wheel_remove(&entry->ticking);
    list_remove(&entry->rated.node);
}

void match_end_for_memory(room_t *room, const char *why)
{
    net_count_refusal(ROOM_ENTRY(room)->table->net, REASON_MEMORY);
    if (room_is_playing(room)) {
        SERVER_WARN(room->config, "room %s: out of memory, so match %s is called off",
                    room->info.name, room->info.match);
        stored_rooms_drop(room);
        match_end_ticking(ROOM_ENTRY(room));
    } else {
        SERVER_WARN(room->config, "room %s: out of memory, so its match cannot begin",
                    room->info.name);
    }
    error_text_t text;
    error_set(&text, "the match is called off: %s", why);
    room_call_off(room, text.text);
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

bool match_end_is_over_limit(room_entry_t *entry, micros_t now)
{
    return !entry->room.info.tournament &&
           !rate_limit_allows(*results_refilled_at(entry), result_rate(&entry->room), 1, now);
}

static void announce(room_t *room, const store_saved_t *saved, micros_t now)
{
    match_end_ticking(ROOM_ENTRY(room));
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

void match_end_save_result(room_t *room, micros_t now)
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
