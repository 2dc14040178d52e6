#include "server/core/lobby/user.h"

#include "base/alloc.h"
#include "base/text.h"
#include "server/core/net/work.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void user_init(user_t *user, net_t *net, micros_t opened)
{
    peer_init(&user->peer, net, opened);
    user->member.peer = &user->peer;
    list_init(&user->television_node);
    list_init(&user->requests);
    list_init(&user->held_node);
}

void user_free(user_t *user)
{
    assert(!user->member.room);
    LIST_EACH (node, &user->requests) {
        user_request_t *pending = LIST_ITEM(node, user_request_t, node);
        pending->user = NULL;
        bytes_free(&pending->maze_text);
        list_remove(node);
    }
    if (user->job) {
        user->job->user = NULL;
    }
    free(user->held_step);
    bytes_free(&user->held);
    list_remove(&user->held_node);
    list_remove(&user->television_node);
    peer_free(&user->peer);
}

static void on_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    (void)now;
    user_request_t *pending = asker;
    user_t *user = pending->user;
    if (user) {
        user->request_count--;
        if (!user->peer.closing) {
            micros_t started = work_start_timing(user->peer.net);
            pending->answer(user, pending, reply);
            work_count_request(user->peer.net, user->peer.ip_usage, started);
        }
    }
    list_remove(&pending->node);
    bytes_free(&pending->maze_text);
    bytes_free(&pending->proofs);
    bytes_free(&pending->statement);
    free(pending);
}

user_request_t *user_ask_store(user_t *user, store_request_t *request, user_answer_fn *answer)
{
    user_request_t *pending = alloc_zeroed(1, sizeof *pending);
    if (user->request_count == USER_REQUESTS_MAX ||
        !store_request_send(user->peer.net->config, request, on_reply, pending)) {
        free(pending);
        return NULL;
    }
    pending->user = user;
    pending->answer = answer;
    user->request_count++;
    list_append(&user->requests, &pending->node);
    return pending;
}

static const char *why_not_sent(const user_t *user)
{
    return user->peer.net->config->store ? STORE_BUSY_TEXT : "this server keeps no scores";
}

static void send_scores(user_t *user, const user_request_t *request, const store_reply_t *reply)
{
    (void)request;
    peer_send(&user->peer, MSG_SCORES, &reply->as.page);
}

void user_ask_scores(user_t *user, const scores_query_t *query)
{
    store_request_t request = {.kind = STORE_QUERY, .as.query.scores = *query};
    for (int32_t i = 0; i < user->member.people_count; i++) {
        request.as.query.own |= user->member.people[i].kind == PLAYER_CLAIMED &&
                                strcmp(user->member.people[i].name, query->name) == 0;
    }
    if (!user_ask_store(user, &request, send_scores)) {
        scores_page_t page = {.query = *query};
        text_copy(page.error, sizeof page.error, why_not_sent(user));
        peer_send(&user->peer, MSG_SCORES, &page);
    }
}

static void refuse_replay(user_t *user, const ask_replay_t *ask, const char *why)
{
    replay_chunk_t part = {.offset = ask->offset};
    text_copy(part.match, sizeof part.match, ask->match);
    text_copy(part.error, sizeof part.error, why);
    peer_send(&user->peer, MSG_REPLAY_CHUNK, &part);
}

static void send_replay_part(user_t *user, const user_request_t *request,
                             const store_reply_t *reply)
{
    if (reply->status != STORE_DONE) {
        refuse_replay(user, &request->replay, reply->error.text);
        return;
    }
    const store_chunk_t *chunk = &reply->as.chunk;
    replay_chunk_t part = {.offset = chunk->offset,
                           .total = chunk->total,
                           .bytes = {chunk->data, (size_t)chunk->size}};
    text_copy(part.match, sizeof part.match, request->replay.match);
    peer_send(&user->peer, MSG_REPLAY_CHUNK, &part);
}

void user_ask_replay(user_t *user, const ask_replay_t *ask)
{
    store_request_t request = {.kind = STORE_REPLAY,
                               .as.replay = {.offset = ask->offset, .waits = true}};
    text_copy(request.as.replay.match, MATCH_ID_SIZE, ask->match);
    user_request_t *pending = user_ask_store(user, &request, send_replay_part);
    if (pending) {
        pending->replay = *ask;
    } else {
        refuse_replay(user, ask, why_not_sent(user));
    }
}
