#include "server/core/lobby/restore.h"

#include "server/core/lobby/match_end.h"
#include "server/core/lobby/match_start.h"
#include "server/core/lobby/user.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/restart_wait.h"
#include "server/core/room/room_record.h"

#include <string.h>

static void ignore_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)asker;
    (void)reply;
    (void)now;
}

static void give_attempt_back(const room_t *room)
{
    const room_info_t *info = &room->info;
    store_request_t request = {.kind = STORE_BRIEFING};
    request.as.briefing = (store_briefing_t){
        .kind = info->seats[0].kind, .settings = info->settings, .gives_attempt_back = true};
    memcpy(request.as.briefing.name, info->seats[0].name, NAME_SIZE);
    store_request_send(room->config, &request, ignore_reply, NULL);
}

static void record_void(room_table_t *table, const room_t *room, const char *match,
                        void_reason_t reason)
{
    void_matches_add(&table->voids, &table->stored, match, room, reason);
    if (room->info.settings.daily && room->info.solo.is_first_attempt) {
        give_attempt_back(room);
    }
}

void restore_give_up_waiting(room_t *room)
{
    const void_reason_t reason = VOID_NOBODY_RETURNED;
    room_table_t *table = ROOM_ENTRY(room)->table;
    SERVER_LOG(room->config, "room %s: match %s is void: %s", room->info.name, room->info.match,
               void_reason_text(reason));
    stored_rooms_drop(room);
    record_void(table, room, room->info.match, reason);
    error_text_t words;
    void_matches_explain(&table->voids, room->info.match, &words);
    LIST_EACH (node, &room->members) {
        user_t *user = LIST_ITEM(ROOM_MEMBER(node), user_t, member);
        if (!user_is_television(user) && !ROOM_ENTRY(room)->is_awaited) {
            peer_refuse(&user->peer, REFUSED_VOID, words.text);
        }
    }
    match_end_ticking(ROOM_ENTRY(room));
    room->info.match[0] = '\0'; /* so that no key takes a seat back */
    room_call_off(room, words.text);
}

static ip_usage_t *hold_ip(room_table_t *table, bool is_known, ip_address_t ip)
{
    return is_known ? ip_table_hold(&table->net->ip_table, ip) : NULL;
}

/* The room counts against the same addresses as before, but no limit keeps it from coming back. */
static room_t *add_to_table(room_table_t *table, const room_t *read, const room_origin_t *origin,
                            micros_t now)
{
    ip_usage_t *creator = hold_ip(table, origin->has_creator_ip, origin->creator_ip);
    ip_usage_t *charged = hold_ip(table, origin->has_charged_ip, origin->charged_ip);
    room_t *room = room_table_open(table, read->info.name, creator);
    memory_share_let_go(room->payer);
    *room = *read;
    list_init(&room->members);
    room_table_charge(room, charged);
    memory_account_assign(room->maze_memory, room->payer);
    memory_account_assign(room->runner->memory, room->payer);
    ROOM_ENTRY(room)->fixture = origin->fixture;
    ip_table_let_go(&table->net->ip_table, creator, now);
    ip_table_let_go(&table->net->ip_table, charged, now);
    return room;
}

static bool can_anyone_return(const room_t *room)
{
    bool can = false;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        can |= room->seats[seat].key[0] != '\0';
    }
    return can;
}

static void_reason_t judge(room_table_t *table, const room_t *read, int64_t age,
                           error_text_t *error)
{
    if (room_table_find(table, read->info.name)) {
        error_set(error, "another match has its room");
        return VOID_DAMAGED;
    }
    if (read->is_saving) {
        return VOID_NONE;
    }
    if (!can_anyone_return(read)) {
        error_set(error, "none of its players has a seat key to come back with");
        return VOID_NOBODY_RETURNED;
    }
    error_set(error, "it was stored %lld minutes ago", (long long)(age / 60));
    return age > RESTORE_AGE_MAX_SECONDS ? VOID_TOO_LATE : VOID_NONE;
}

static void give_up(room_table_t *table, const room_t *read, const char *match,
                    void_reason_t reason, const char *why)
{
    if (room_shows_result(read)) {
        stored_rooms_delete(&table->stored, match);
        return;
    }
    SERVER_WARN(table->config, "match %s is void: %s", match, why);
    record_void(table, read, match, reason);
}

room_t *restore_room(room_table_t *table, const stored_room_t *stored, micros_t now)
{
    int64_t age = server_date(table->config) - max_i64(0, stored->date);
    if (stored->void_reason != VOID_NONE) {
        void_matches_restore(&table->voids, &table->stored, stored, age);
        return NULL;
    }
    room_t read = {0};
    room_origin_t origin;
    error_text_t error;
    room_init(&read, table->config, table->catalog, "");
    void_reason_t reason = room_record_read(&read, stored, &origin, &error);
    reason = reason != VOID_NONE ? reason : judge(table, &read, age, &error);
    if (reason != VOID_NONE) {
        give_up(table, &read, stored->match, reason, error.text);
        room_free(&read);
        return NULL;
    }
    room_t *room = add_to_table(table, &read, &origin, now);
    if (room_shows_result(room)) {
        room->ended = now;
        runner_reopen(room, now);
    } else {
        match_start_again(room, now);
    }
    if (room->is_saving) {
        room->events |= ROOM_EVENT_MATCH_OVER;
    } else if (room_is_playing(room)) {
        restart_wait_begin(room, now);
    }
    stored_rooms_adopt(room, stored, now);
    return room;
}
