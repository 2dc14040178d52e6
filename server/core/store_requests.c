#include "server/core/store_requests.h"

#include "base/alloc.h"
#include "base/text.h"
#include "protocol/replay/replay.h"
#include "server/core/lobby/join.h"
#include "server/core/net/rate_limit.h"
#include "server/core/room/eligibility.h"

#include <stdlib.h>
#include <string.h>

#define BUSY "the server is too busy to answer; try again in a moment"
#define NO_STORE "this server keeps no scores"

/* Its address is the request's ticket. */
typedef struct {
    list_t node; /* in its peer's list */
    peer_t *peer;
    room_t *room;
    join_t join;
    bytes_t maze_text;
    bytes_t proofs; /* the store reads them, even if the peer has gone */
    ask_replay_t replay;
    int32_t names_paid;
    store_answer_fn *answer;
    void *asker;
    store_amend_t amend;
} pending_request_t;

static void free_pending(pending_request_t *pending)
{
    list_remove(&pending->node);
    bytes_free(&pending->maze_text);
    bytes_free(&pending->proofs);
    free(pending);
}

/* NULL if the store did not take it. */
static pending_request_t *send(server_state_t *state, peer_t *peer, store_request_t *request)
{
    if (!state->config.store || (peer && peer->pending_count == PEER_PENDING_MAX)) {
        return NULL;
    }
    pending_request_t *pending = alloc_zeroed(1, sizeof *pending);
    list_init(&pending->node);
    request->ticket = (uintptr_t)pending;
    if (!state->config.store(state->config.context, request)) {
        free_pending(pending);
        return NULL;
    }
    if (peer) {
        pending->peer = peer;
        peer->pending_count++;
        list_append(&peer->pending_requests, &pending->node);
    }
    return pending;
}

bool store_request_send(server_state_t *state, store_request_t *request, store_answer_fn *answer,
                        void *asker)
{
    pending_request_t *pending = send(state, NULL, request);
    if (pending) {
        pending->answer = answer;
        pending->asker = asker;
        pending->amend = request->kind == STORE_AMEND ? request->as.amend : pending->amend;
    }
    return pending;
}

void store_requests_forget_peer(peer_t *peer)
{
    LIST_EACH (node, &peer->pending_requests) {
        pending_request_t *pending = LIST_ITEM(node, pending_request_t, node);
        pending->peer = NULL;
        bytes_free(&pending->maze_text);
        list_remove(node);
    }
}

static rate_t name_rate(const peer_t *peer)
{
    return rate_per_hour(peer->state->config.limits.new_names_per_hour);
}

/* Names are paid for before the store says whether they are new, or many joins at once could all
 * pass the limit. */
static void refund_names(peer_t *peer, int32_t paid, const store_claimed_t *claimed)
{
    for (int32_t i = 0; claimed && i < claimed->count; i++) {
        paid -= claimed->names[i].is_new;
    }
    if (peer->ip_usage && paid > 0) {
        peer->ip_usage->names_refilled_at -= paid * name_rate(peer).each;
    }
}

/* A secret that others could have read on its way proves nothing, and must claim nothing. */
void store_request_claim(peer_t *peer, const join_t *join)
{
    store_request_t request = {.kind = STORE_CLAIM, .as.claim.count = peer->people_count};
    for (int32_t i = 0; i < peer->people_count; i++) {
        name_claim_t *claim = &request.as.claim.names[i];
        text_copy(claim->name, sizeof claim->name, peer->people[i].name);
        text_copy(claim->secret, sizeof claim->secret, peer->is_private ? join->secrets[i] : "");
        text_copy(claim->code, sizeof claim->code, join->codes[i]);
    }
    bytes_t proofs = {0};
    bytes_add(&proofs, join->proofs.data, join->proofs.size);
    request.as.claim.proofs = bytes_span(&proofs);
    memcpy(request.as.claim.fingerprint, peer->state->config.fingerprint, SERVER_FINGERPRINT_SIZE);
    request.as.claim.only_known =
        peer->ip_usage && !rate_limit_spend(&peer->ip_usage->names_refilled_at, name_rate(peer),
                                            peer->people_count, peer->state->now);
    int32_t paid = request.as.claim.only_known ? 0 : peer->people_count;
    pending_request_t *pending = send(peer->state, peer, &request);
    if (!pending) {
        bytes_free(&proofs);
        refund_names(peer, paid, NULL);
        peer_refuse(peer, REFUSED_LIMIT, BUSY);
        return;
    }
    pending->proofs = proofs;
    pending->names_paid = paid;
    peer->joining = true;
    bytes_add(&pending->maze_text, join->maze_text.data, join->maze_text.size);
    pending->join = *join;
    pending->join.maze_text = bytes_span(&pending->maze_text);
    pending->join.proofs = (span_t){0};
    memset(pending->join.password, 0, sizeof pending->join.password);
    memset(pending->join.secrets, 0, sizeof pending->join.secrets);
}

static const char *why_not_sent(const peer_t *peer)
{
    return peer->state->config.store ? BUSY : NO_STORE;
}

void store_request_query(peer_t *peer, const scores_query_t *query)
{
    store_request_t request = {.kind = STORE_QUERY, .as.query.scores = *query};
    for (int32_t i = 0; i < peer->people_count; i++) {
        request.as.query.own |= peer->people[i].kind == PLAYER_CLAIMED &&
                                strcmp(peer->people[i].name, query->name) == 0;
    }
    if (!send(peer->state, peer, &request)) {
        scores_page_t page = {.query = *query};
        text_copy(page.error, sizeof page.error, why_not_sent(peer));
        peer_send(peer, MSG_SCORES, &page);
    }
}

static void refuse_replay(peer_t *peer, const ask_replay_t *ask, const char *why)
{
    replay_chunk_t part = {.offset = ask->offset};
    text_copy(part.match, sizeof part.match, ask->match);
    text_copy(part.error, sizeof part.error, why);
    peer_send(peer, MSG_REPLAY_CHUNK, &part);
}

void store_request_replay(peer_t *peer, const ask_replay_t *ask)
{
    store_request_t request = {.kind = STORE_REPLAY, .as.replay.offset = ask->offset};
    text_copy(request.as.replay.match, MATCH_ID_SIZE, ask->match);
    pending_request_t *pending = send(peer->state, peer, &request);
    if (pending) {
        pending->replay = *ask;
    } else {
        refuse_replay(peer, ask, why_not_sent(peer));
    }
}

static void send_replay_part(peer_t *peer, const ask_replay_t *ask, const store_reply_t *reply)
{
    if (reply->status != STORE_DONE) {
        refuse_replay(peer, ask, reply->error.text);
        return;
    }
    const store_chunk_t *chunk = &reply->as.chunk;
    replay_chunk_t part = {.offset = chunk->offset,
                           .total = chunk->total,
                           .bytes = {chunk->data, (size_t)chunk->size}};
    text_copy(part.match, sizeof part.match, ask->match);
    peer_send(peer, MSG_REPLAY_CHUNK, &part);
}

static void build_replay(void *source, bytes_t *out)
{
    replay_build(source, out); /* a match past a replay's limits is kept without one */
}

static void release_replay(void *source)
{
    replay_source_t *replay = source;
    maze_destroy((maze_t *)replay->chosen);
    input_log_free(&replay->log);
    free(replay);
}

static replay_job_t take_replay_job(room_t *room)
{
    game_t *game = room->game;
    const server_config_t *config = &room->state->config;
    replay_source_t *source = alloc_zeroed(1, sizeof *source);
    *source = (replay_source_t){
        .settings = game->match->settings,
        .seed = game->match->seed,
        .chosen = room->chosen ? maze_share(room->chosen) : NULL,
        .result = game->result,
        .stop_turn = game->match->turn.number,
        .stop_frame = game->match->turn.frame,
        .date = config->date ? config->date(config->context) : 0,
        .log = game->log,
    };
    game->log = (input_log_t){0};
    return (replay_job_t){source, build_replay, release_replay};
}

static void announce_unsaved(room_t *room, const char *why, micros_t now)
{
    SERVER_WARN(room->state, "room %s: the result of match %s is NOT saved: %s", room->info.name,
                room->info.match, why);
    room->state->stats.totals.results_unsaved++;
    room_announce(room, NULL, now);
    LIST_EACH (node, &room->peers) {
        peer_notify(ROOM_PEER(node), "the server could not save this result");
    }
}

void store_request_save(room_t *room, micros_t now)
{
    if (!room->state->config.store || !room->is_stored || room->game->result.abandoned) {
        room_announce(room, NULL, now);
        return;
    }
    store_request_t request = {.kind = STORE_SAVE};
    store_save_t *save = &request.as.save;
    *save = (store_save_t){
        .result = room->game->result,
        .settings = room->info.settings,
        .rated = room->info.rated,
        .is_private = room->info.settings.is_private,
        .is_standard = room->is_standard,
        .is_own_maze = room->maze_was_brought,
        .replay = take_replay_job(room),
    };
    if (room->is_awaited && room->state->config.keeps_tournaments) {
        save->tournament = room->info.tournament;
        save->ruling = ruling_of_result(room->fixture, &save->result);
    }
    save->ended_at = ((const replay_source_t *)save->replay.source)->date;
    for (int32_t seat = 0; seat < room->info.seat_count; seat++) {
        save->players[seat] = room->info.seats[seat].kind;
        save->is_program[seat] = room->info.seats[seat].is_program;
    }
    eligibility_charge_result(room, now);
    pending_request_t *pending = send(room->state, NULL, &request);
    if (pending) {
        pending->room = room;
    } else {
        release_replay(save->replay.source);
        announce_unsaved(room, "too many are waiting for the disk", now);
    }
}

static void answer_peer(lobby_t *lobby, pending_request_t *pending, const store_reply_t *reply,
                        micros_t now)
{
    peer_t *peer = pending->peer;
    if (reply->kind == STORE_CLAIM) {
        peer->joining = false;
        refund_names(peer, pending->names_paid, &reply->as.claimed);
        join_take_claim(lobby, peer, &pending->join, reply, now);
    } else if (reply->kind == STORE_QUERY) {
        peer_send(peer, MSG_SCORES, &reply->as.page);
    } else {
        send_replay_part(peer, &pending->replay, reply);
    }
}

void store_requests_take_reply(lobby_t *lobby, const store_reply_t *reply, micros_t now)
{
    pending_request_t *pending = (pending_request_t *)(uintptr_t)reply->ticket;
    if (pending->room && reply->status == STORE_DONE) {
        room_announce(pending->room, &reply->as.saved, now);
    } else if (pending->room) {
        announce_unsaved(pending->room, reply->error.text, now);
    } else if (reply->status == STORE_FAILED) {
        SERVER_WARN(lobby->state, "the score store failed: %s", reply->error.text);
    }
    if (reply->kind == STORE_AMEND && reply->status == STORE_DONE) {
        hosted_list_amend(&lobby->tournaments, &pending->amend, now);
    }
    if (pending->answer) {
        pending->answer(pending->asker, reply, now);
    }
    if (pending->peer) {
        pending->peer->pending_count--;
        if (!pending->peer->closing) {
            answer_peer(lobby, pending, reply, now);
        }
    }
    free_pending(pending);
}
