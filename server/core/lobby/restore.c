#include "server/core/lobby/restore.h"

#include "base/text.h"
#include "server/core/lobby/user.h"
#include "server/core/room/match_runner.h"
#include "server/core/room/restart_wait.h"
#include "server/core/room/room_record.h"

#include <string.h>

enum { VOID_KEPT_SECONDS = 7 * 24 * 3600, VOIDS_MAX = 20000 };

static const char *const VOID_TEXTS[VOID_REASONS] = {
    [VOID_NOBODY_RETURNED] = "nobody came back in time",
    [VOID_RULES_CHANGED] = "its rules have changed",
    [VOID_MAZE_CHANGED] = "its maze has changed",
    [VOID_TOO_LATE] = "it was down for too long",
    [VOID_DAMAGED] = "it could not read the match",
};

typedef struct {
    char match[MATCH_ID_SIZE];
    uint8_t reason;
} void_match_t;

static void remember_void(room_table_t *table, const char *match, void_reason_t reason)
{
    bytes_t *voids = &table->void_matches;
    if (voids->size == VOIDS_MAX * sizeof(void_match_t)) {
        stored_rooms_replace(&table->stored, ((void_match_t *)voids->data)->match, VOID_NONE);
        bytes_drop_front(voids, sizeof(void_match_t));
    }
    void_match_t item = {.reason = (uint8_t)reason};
    text_copy(item.match, sizeof item.match, match);
    bytes_add(voids, &item, sizeof item);
}

bool restore_explain_void(const room_table_t *table, const char *match, error_text_t *words)
{
    const void_match_t *items = (const void_match_t *)table->void_matches.data;
    for (size_t i = 0; match[0] && i < table->void_matches.size / sizeof *items; i++) {
        if (strcmp(items[i].match, match) == 0) {
            error_set(words,
                      "the match is void: the server was restarted, and %s. It does not count, and "
                      "no rating has changed",
                      VOID_TEXTS[items[i].reason]);
            return true;
        }
    }
    return false;
}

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
    stored_rooms_replace(&table->stored, match, reason);
    remember_void(table, match, reason);
    if (room->info.settings.daily && room->info.solo.is_first_attempt) {
        give_attempt_back(room);
    }
}

void restore_give_up_waiting(room_t *room)
{
    const void_reason_t reason = VOID_NOBODY_RETURNED;
    room_table_t *table = ROOM_ENTRY(room)->table;
    SERVER_LOG(room->config, "room %s: match %s is void: %s", room->info.name, room->info.match,
               VOID_TEXTS[reason]);
    stored_rooms_drop(room);
    record_void(table, room, room->info.match, reason);
    error_text_t words;
    restore_explain_void(table, room->info.match, &words);
    LIST_EACH (node, &room->members) {
        user_t *user = LIST_ITEM(ROOM_MEMBER(node), user_t, member);
        if (user_is_television(user) || ROOM_ENTRY(room)->is_awaited) {
            peer_notify(&user->peer, words.text);
        } else {
            peer_refuse(&user->peer, REFUSED_VOID, words.text);
        }
    }
    room_table_call_off(room);
    restart_wait_call_off(room);
}

static void restore_void(room_table_t *table, const stored_room_t *stored, int64_t age)
{
    if (age > VOID_KEPT_SECONDS || stored->void_reason < 0 || stored->void_reason >= VOID_REASONS) {
        stored_rooms_replace(&table->stored, stored->match, VOID_NONE);
    } else {
        remember_void(table, stored->match, (void_reason_t)stored->void_reason);
    }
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
        stored_rooms_replace(&table->stored, match, VOID_NONE);
        return;
    }
    SERVER_WARN(table->config, "match %s is void: %s", match, why);
    record_void(table, read, match, reason);
}

room_t *restore_room(room_table_t *table, const stored_room_t *stored, micros_t now)
{
    int64_t age = server_date(table->config) - max_i64(0, stored->date);
    if (stored->void_reason != VOID_NONE) {
        restore_void(table, stored, age);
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
        room_table_go_on(room, now);
    }
    if (room->is_saving) {
        room->events |= ROOM_EVENT_MATCH_OVER;
    } else if (room_is_playing(room)) {
        restart_wait_begin(room, now);
    }
    stored_rooms_adopt(room, stored, now);
    return room;
}
