#include "server/core/admin/admin.h"

#include "base/alloc.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static bool is_same_quiz(const quiz_t *a, const quiz_t *b)
{
    if (!a || !b || a->count != b->count) {
        return a == b;
    }
    for (int32_t i = 0; i < a->count; i++) {
        if (strcmp(a->questions[i].text, b->questions[i].text) != 0) {
            return false;
        }
    }
    return true;
}

void admin_reconfigure(admin_t *admin, const server_config_t *config)
{
    /* A deck knows its questions by their positions, so other questions need a new deck. An open
     * question is a copy, and stays. */
    if (!is_same_quiz(admin->config->quiz, config->quiz)) {
        LIST_EACH (node, &admin->lobby->table.rooms) {
            TABLE_ROOM(node)->quiz.deck =
                (quiz_deck_t){.seed = (uint64_t)server_seed(admin->config)};
        }
    }
    admin->config->quiz = config->quiz;
    admin->config->limits = limits_complete(config->limits);
    admin->config->identity = config->identity;
    admin->config->http = config->http;
    admin->config->has_hosts_certificate = config->has_hosts_certificate;
    admin->config->standard = config->standard;
    admin->config->refuses_mazes = config->refuses_mazes;
    memcpy(admin->config->fingerprint, config->fingerprint, sizeof config->fingerprint);
    maze_catalog_free(admin->catalog);
    maze_catalog_init(admin->catalog, config->mazes, config->maze_count);
}

static const char *role_of(const room_member_t *member)
{
    if (member->peer->is_watcher) {
        return "watcher";
    }
    return member->room && member->seat_count > 0 ? "player" : "lobby";
}

static const char *state_of(const room_t *room)
{
    static const char *const NAMES[] = {
        [ROOM_WAITING] = "waiting", [ROOM_PLAYING] = "playing", [ROOM_FINISHED] = "finished"};
    return room ? NAMES[room->info.state] : "";
}

void admin_list(admin_t *admin, connection_visitor_fn *visit, void *context, micros_t now)
{
    LIST_EACH (node, &admin->net->peers) {
        const room_member_t *member = NET_MEMBER(node);
        if (!member->peer->closing) {
            visit(context, &(connection_facts_t){
                               .room = member->room ? member->room->info.name : "",
                               .role = role_of(member),
                               .state = state_of(member->room),
                               .people_count = member->people_count,
                               .people = member->people,
                               .ip = member->peer->ip,
                               .connected_for = now - member->peer->opened,
                           });
        }
    }
}

/* A seat may show the name with a number after it, and that is the one that a host sees. */
static bool is_covered(const room_member_t *member, ban_t ban)
{
    const bans_t *bans = &(bans_t){1, &ban};
    bool covered = bans_cover_ip(bans, member->peer->ip);
    for (int32_t i = 0; i < member->people_count; i++) {
        covered |= bans_cover_name(bans, member->people[i].name);
    }
    for (int32_t i = 0; member->room && i < member->seat_count; i++) {
        covered |= bans_cover_name(bans, member->room->info.seats[member->seats[i]].name);
    }
    return covered;
}

int32_t admin_kick(admin_t *admin, const ban_t *whom, const char *words, micros_t now)
{
    admin->net->now = now;
    int32_t count = 0;
    LIST_EACH (node, &admin->net->peers) {
        room_member_t *member = NET_MEMBER(node);
        if (!member->peer->closing && is_covered(member, *whom)) {
            count++;
            peer_refuse(member->peer, REFUSED_BY_HOST, words);
            room_table_leave(member, now);
        }
    }
    return count;
}

void admin_revoke_seats(admin_t *admin, const ban_t *whom)
{
    LIST_EACH (node, &admin->lobby->table.rooms) {
        seat_t *seats = TABLE_ROOM(node)->seats;
        for (seat_t *seat = seats; seat < seats + SEATS_MAX; seat++) {
            if (!seat->member && whom->name[0] && names_equal(whom->name, seat->last.name)) {
                memset(seat->key, 0, sizeof seat->key);
            }
        }
    }
}

const char *admin_find_match_with(admin_t *admin, const char *name)
{
    LIST_EACH (node, &admin->lobby->table.rooms) {
        const room_t *room = TABLE_ROOM(node);
        if (room_is_playing(room) && room_has_name(room, NO_SEAT, name)) {
            return room->info.name;
        }
    }
    return NULL;
}

bool admin_close_room(admin_t *admin, const char *typed, micros_t now, error_text_t *error)
{
    char name[ROOM_NAME_SIZE];
    if (!room_name_check(typed, error)) {
        return false;
    }
    text_copy(name, sizeof name, typed);
    text_to_upper(name);
    room_t *room = room_table_find(&admin->lobby->table, name);
    if (!room) {
        return FAIL(error, "there is no room %s", name);
    }
    if (ROOM_ENTRY(room)->is_awaited) {
        return FAIL(error,
                    "room %s has a match of tournament %d; kick a player, or cancel the tournament",
                    name, room->info.tournament);
    }
    if (room->is_saving) {
        return FAIL(error, "the result of room %s is being saved; try again in a moment", name);
    }
    admin->net->now = now;
    LIST_EACH (node, &room->members) {
        room_member_t *member = ROOM_MEMBER(node);
        list_remove(node);
        member->room = NULL;
        if (user_is_television(LIST_ITEM(member, user_t, member))) {
            member_welcome(member, admin->catalog);
        } else {
            peer_refuse(member->peer, REFUSED_BY_HOST, "the host has closed this room");
        }
    }
    room_table_close(room);
    admin->lobby->listing.size = 0;
    return true;
}

static void add_text(bytes_t *texts, const char *text)
{
    bytes_add(texts, text, strlen(text) + 1);
}

store_screen_t admin_screen(admin_t *admin)
{
    const bans_t *bans = admin->config->bans;
    store_screen_t screen = {0};
    for (int32_t i = 0; bans && i < bans->count; i++) {
        if (bans->items[i].name[0]) {
            add_text(&screen.banned_keys, bans->items[i].key);
        }
    }
    add_text(&screen.maze_names, RANDOM_MAZE);
    for (int32_t i = 0; i < admin->catalog->count; i++) {
        add_text(&screen.maze_names, admin->catalog->mazes[i]->name);
    }
    return screen;
}

int32_t admin_announce(admin_t *admin, const char *text)
{
    int32_t count = 0;
    LIST_EACH (node, &admin->net->peers) {
        if (NET_PEER(node)->welcomed && !NET_PEER(node)->closing) {
            peer_notify(NET_PEER(node), text);
            count++;
        }
    }
    return count;
}

void admin_drain(admin_t *admin, int32_t seconds)
{
    admin->net->stats->draining = true;
    error_text_t notice;
    error_set(&notice, "the server is shutting down; running matches have %d s to finish", seconds);
    admin_announce(admin, notice.text);
}

/* A change of a name, on its way through the store. */
typedef struct {
    held_name_t held; /* a match that started now would save the old name */
    admin_t *admin;
    store_amend_t wanted;
    ban_t whom;
    store_answer_fn *answer;
    void *asker;
    erasure_wait_t erasure;
    store_amended_t amended; /* these two are the store's reply, during that wait */
    error_text_t remark;
} name_change_t;

static void finish(name_change_t *change, const store_reply_t *reply, micros_t now)
{
    list_remove(&change->held.node);
    change->answer(change->asker, reply, now);
    free(change);
}

static void on_rooms_erased(erasure_wait_t *wait, const char *failure, micros_t now)
{
    name_change_t *change = LIST_ITEM(wait, name_change_t, erasure);
    store_reply_t reply = {
        .kind = STORE_AMEND, .error = change->remark, .as.amended = change->amended};
    if (failure) {
        reply.as.amended.may_have_traces = true;
        error_set(&reply.error, "%s", failure);
    }
    finish(change, &reply, now);
}

/* True if the answer has to wait until the file of rooms has no trace of the name. */
static bool forget_in_rooms(name_change_t *change, const store_reply_t *reply)
{
    bool waits = change->wanted.action == AMEND_ERASE && change->admin->config->write_rooms;
    change->erasure.done = on_rooms_erased;
    change->amended = reply->as.amended;
    change->remark = reply->error;
    stored_rooms_forget_name(&change->admin->lobby->table.stored, change->wanted.name,
                             waits ? &change->erasure : NULL);
    return waits;
}

static void on_amended(void *asker, const store_reply_t *reply, micros_t now)
{
    name_change_t *change = asker;
    if (reply->status == STORE_DONE) {
        hosted_list_amend(change->admin->tournaments, &change->wanted, now);
        /* A connection remembers that it has proved its name, and so does a seat. */
        admin_kick(change->admin, &change->whom,
                   "the host has changed the record of your name; join again", now);
        admin_revoke_seats(change->admin, &change->whom);
    }
    if (reply->status != STORE_DONE || !forget_in_rooms(change, reply)) {
        finish(change, reply, now);
    }
}

static void on_waited(void *asker, const store_reply_t *reply, micros_t now);

/* The tournaments are saved first, so that a crash cannot leave a name in one after its record is
 * gone. To wait for them, this sends an empty query, which the store answers after the writes. */
static bool send_change(name_change_t *change, error_text_t *error)
{
    const hosted_tournaments_t *tournaments = change->admin->tournaments;
    bool waits = false;
    for (int32_t i = 0; i < tournaments->count && change->wanted.is_entrant; i++) {
        const hosted_tournament_t *hosted = tournaments->items[i];
        if (hosted->has_erasure && !hosted->is_writing) {
            return FAIL(error, "tournament %d cannot be saved; see the log, and try again",
                        hosted->id);
        }
        waits |= hosted->has_erasure;
    }
    store_request_t wait = {.kind = STORE_QUERY};
    store_request_t amend = {.kind = STORE_AMEND, .as.amend = change->wanted};
    return store_request_send(change->admin->config, waits ? &wait : &amend,
                              waits ? on_waited : on_amended, change) ||
           FAIL(error, "the store is too busy; try again");
}

static void on_waited(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)reply;
    store_reply_t failure = {.kind = STORE_AMEND, .status = STORE_FAILED};
    if (!send_change(asker, &failure.error)) {
        finish(asker, &failure, now);
    }
}

/* A tournament whose last erasure is not on disk yet may still have the name there. */
static bool is_entrant(const hosted_tournaments_t *tournaments, const char *name)
{
    bool found = false;
    for (int32_t i = 0; i < tournaments->count; i++) {
        found |= tournaments->items[i]->has_erasure ||
                 hosted_find_name(tournaments->items[i], name) != NOBODY;
    }
    return found;
}

bool name_admin_start(admin_t *admin, const store_amend_t *wanted, store_answer_fn *answer,
                      void *asker, micros_t now, error_text_t *error)
{
    const char *room = admin_find_match_with(admin, wanted->name);
    ban_t whom;
    if (!admin->config->store) {
        return FAIL(error, "this server keeps no names");
    }
    if (room) {
        return FAIL(
            error,
            "\"%s\" is in a match in room %s; try again when it has ended, or kick them first",
            wanted->name, room);
    }
    if (!ban_of_name(wanted->name, &whom, error)) {
        return false;
    }
    name_change_t *change = alloc_zeroed(1, sizeof *change);
    *change = (name_change_t){
        .admin = admin, .wanted = *wanted, .whom = whom, .answer = answer, .asker = asker};
    change->wanted.is_entrant =
        wanted->action != AMEND_RENAME && is_entrant(admin->tournaments, wanted->name);
    if (wanted->action == AMEND_ERASE) {
        hosted_list_amend(admin->tournaments, wanted, now);
    }
    if (!send_change(change, error)) {
        free(change);
        return false;
    }
    change->held.name = change->wanted.name;
    list_append(&admin->lobby->table.held_names, &change->held.node);
    return true;
}
