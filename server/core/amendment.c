#include "server/core/amendment.h"

#include "base/alloc.h"
#include "server/core/lobby.h"
#include "server/core/seating.h"
#include "server/core/steward.h"

#include <stdlib.h>

typedef struct {
    list_t node;
    server_t *server;
    store_amend_t wanted;
    ban_t whom;
    store_answer_fn *answer;
    void *asker;
} amendment_t;

bool amendment_holds_back(const room_t *room)
{
    LIST_EACH (node, &room->host->amendments) {
        if (seating_has_name(room, NO_SEAT, LIST_ITEM(node, amendment_t, node)->wanted.name)) {
            return true;
        }
    }
    return false;
}

static void finish(amendment_t *amendment, const store_reply_t *reply, micros_t now)
{
    list_remove(&amendment->node);
    amendment->answer(amendment->asker, reply, now);
    free(amendment);
}

static void on_amended(void *asker, const store_reply_t *reply, micros_t now)
{
    amendment_t *amendment = asker;
    if (reply->status == STORE_DONE) {
        /* A connection remembers that it has proved its name, and so does a seat. */
        steward_kick(amendment->server, &amendment->whom,
                     "the host has changed the record of your name; join again", now);
        steward_revoke_seats(amendment->server, &amendment->whom);
    }
    finish(amendment, reply, now);
}

static void on_waited(void *asker, const store_reply_t *reply, micros_t now);

/* The tournaments go first, so that no crash can leave a name there whose record is gone. Any read
 * serves to wait for them, since the store takes it after the writes. */
static bool go_on(amendment_t *amendment, problem_t *problem)
{
    const cups_t *cups = &server_lobby(amendment->server)->cups;
    bool waits = false;
    for (int32_t i = 0; i < cups->count && amendment->wanted.is_entrant; i++) {
        const cup_t *cup = cups->items[i];
        if (cup->has_erasure && !cup->is_writing) {
            return FAIL(problem, "tournament %d cannot be saved; see the log, and try again",
                        cup->id);
        }
        waits |= cup->has_erasure;
    }
    store_request_t wait = {.kind = STORE_QUERY};
    store_request_t amend = {.kind = STORE_AMEND, .as.amend = amendment->wanted};
    return server_ask_store(amendment->server, waits ? &wait : &amend,
                            waits ? on_waited : on_amended, amendment) ||
           FAIL(problem, "the store is too busy; try again");
}

static void on_waited(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)reply;
    store_reply_t failure = {.kind = STORE_AMEND, .status = STORE_FAILED};
    if (!go_on(asker, &failure.problem)) {
        finish(asker, &failure, now);
    }
}

/* One whose erasure is not on disk yet may have had it. */
static bool is_entrant(const cups_t *cups, const char *name)
{
    bool found = false;
    for (int32_t i = 0; i < cups->count; i++) {
        found |= cups->items[i]->has_erasure || cup_find_name(cups->items[i], name) != NOBODY;
    }
    return found;
}

bool amendment_start(server_t *server, const store_amend_t *wanted, store_answer_fn *answer,
                     void *asker, micros_t now, problem_t *problem)
{
    lobby_t *lobby = server_lobby(server);
    const char *room = steward_find_match_with(server, wanted->name);
    ban_t whom;
    if (!lobby->host->config.store) {
        return FAIL(problem, "this server keeps no names");
    }
    if (room) {
        return FAIL(
            problem,
            "\"%s\" is in a match in room %s; try again when it has ended, or kick them first",
            wanted->name, room);
    }
    if (!ban_of_name(wanted->name, &whom, problem)) {
        return false;
    }
    amendment_t *amendment = alloc_zeroed(1, sizeof *amendment);
    *amendment = (amendment_t){
        .server = server, .wanted = *wanted, .whom = whom, .answer = answer, .asker = asker};
    amendment->wanted.is_entrant =
        wanted->action != AMEND_RENAME && is_entrant(&lobby->cups, wanted->name);
    if (wanted->action == AMEND_ERASE) {
        cups_amend(&lobby->cups, wanted, now);
    }
    if (!go_on(amendment, problem)) {
        free(amendment);
        return false;
    }
    list_append(&lobby->host->amendments, &amendment->node);
    return true;
}
