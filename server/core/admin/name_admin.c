#include "server/core/admin/name_admin.h"

#include "base/alloc.h"
#include "server/core/admin/admin.h"
#include "server/core/lobby/room_table.h"
#include "server/core/room/seating.h"

#include <stdlib.h>

typedef struct {
    list_t node;
    server_t *server;
    store_amend_t wanted;
    ban_t whom;
    store_answer_fn *answer;
    void *asker;
} name_change_t;

bool name_admin_holds_back(const room_t *room)
{
    LIST_EACH (node, &room->state->name_changes) {
        if (seating_has_name(room, NO_SEAT, LIST_ITEM(node, name_change_t, node)->wanted.name)) {
            return true;
        }
    }
    return false;
}

static void finish(name_change_t *change, const store_reply_t *reply, micros_t now)
{
    list_remove(&change->node);
    change->answer(change->asker, reply, now);
    free(change);
}

static void on_amended(void *asker, const store_reply_t *reply, micros_t now)
{
    name_change_t *change = asker;
    if (reply->status == STORE_DONE) {
        /* A connection remembers that it has proved its name, and so does a seat. */
        admin_kick(change->server, &change->whom,
                   "the host has changed the record of your name; join again", now);
        admin_revoke_seats(change->server, &change->whom);
    }
    finish(change, reply, now);
}

static void on_waited(void *asker, const store_reply_t *reply, micros_t now);

/* The tournaments go first, so that no crash can leave a name there whose record is gone. Any read
 * serves to wait for them, since the store takes it after the writes. */
static bool go_on(name_change_t *change, error_text_t *error)
{
    const hosted_tournaments_t *tournaments = &server_lobby(change->server)->tournaments;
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
    return server_ask_store(change->server, waits ? &wait : &amend, waits ? on_waited : on_amended,
                            change) ||
           FAIL(error, "the store is too busy; try again");
}

static void on_waited(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)reply;
    store_reply_t failure = {.kind = STORE_AMEND, .status = STORE_FAILED};
    if (!go_on(asker, &failure.error)) {
        finish(asker, &failure, now);
    }
}

/* One whose erasure is not on disk yet may have had it. */
static bool is_entrant(const hosted_tournaments_t *tournaments, const char *name)
{
    bool found = false;
    for (int32_t i = 0; i < tournaments->count; i++) {
        found |= tournaments->items[i]->has_erasure ||
                 hosted_find_name(tournaments->items[i], name) != NOBODY;
    }
    return found;
}

bool name_admin_start(server_t *server, const store_amend_t *wanted, store_answer_fn *answer,
                      void *asker, micros_t now, error_text_t *error)
{
    lobby_t *lobby = server_lobby(server);
    const char *room = admin_find_match_with(server, wanted->name);
    ban_t whom;
    if (!lobby->state->config.store) {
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
        .server = server, .wanted = *wanted, .whom = whom, .answer = answer, .asker = asker};
    change->wanted.is_entrant =
        wanted->action != AMEND_RENAME && is_entrant(&lobby->tournaments, wanted->name);
    if (wanted->action == AMEND_ERASE) {
        hosted_list_amend(&lobby->tournaments, wanted, now);
    }
    if (!go_on(change, error)) {
        free(change);
        return false;
    }
    list_append(&lobby->state->name_changes, &change->node);
    return true;
}
