#include "server/http/store_queue.h"

#include "base/alloc.h"

#include <stdlib.h>

typedef struct store_call {
    list_t node; /* until its turn comes */
    web_t *web;
    exchange_t *exchange; /* NULL once nobody waits for the answer */
    answer_fn *answer;
    store_request_t request;
} store_call_t;

static void conclude(store_call_t *store_call, const store_reply_t *reply, micros_t now)
{
    exchange_t *exchange = store_call->exchange;
    answer_fn *answer = store_call->answer;
    free(store_call);
    if (!exchange) {
        return;
    }
    exchange->store_call = NULL;
    exchange->now = now;
    if (!reply) {
        response_fail(&exchange->response, 503, "the scores cannot be read now; try again later");
    } else if (reply->status == STORE_DONE) {
        answer(exchange, reply);
    } else {
        response_fail(&exchange->response,
                      reply->status == STORE_REFUSED ? exchange->refusal_status : 503, "%s",
                      reply->error.text);
    }
    exchange->on_answered(exchange);
}

static void ask_next(web_t *web, micros_t now);

static void on_late_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    conclude(asker, reply, now);
}

/* Waiting for a replay to be built takes none of the places that other requests need. */
static bool wait_for_replay(store_call_t *store_call)
{
    store_call->request.as.replay.waits = true;
    return store_call->exchange && server_ask_store(store_call->web->server, &store_call->request,
                                                    on_late_reply, store_call);
}

static void on_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    store_call_t *store_call = asker;
    web_t *web = store_call->web;
    web->store_queue_out--;
    if (reply->status != STORE_DEFERRED || !wait_for_replay(store_call)) {
        conclude(store_call, reply, now);
    }
    ask_next(web, now);
}

static void ask_next(web_t *web, micros_t now)
{
    LIST_EACH (node, &web->store_queue) {
        if (web->store_queue_out == STORE_QUEUE_AT_ONCE_MAX) {
            return;
        }
        store_call_t *store_call = LIST_ITEM(node, store_call_t, node);
        list_remove(node);
        if (server_ask_store(web->server, &store_call->request, on_reply, store_call)) {
            web->store_queue_out++;
        } else {
            conclude(store_call, NULL, now);
        }
    }
}

void store_queue_ask(exchange_t *exchange, const store_request_t *request, answer_fn *answer)
{
    web_t *web = exchange->web;
    if (!server_config(web->server)->store) {
        response_fail(&exchange->response, 404, "this server keeps no scores");
        return;
    }
    store_call_t *store_call = alloc_zeroed(1, sizeof *store_call);
    *store_call =
        (store_call_t){.web = web, .exchange = exchange, .answer = answer, .request = *request};
    exchange->store_call = store_call;
    list_append(&web->store_queue, &store_call->node);
    ask_next(web, exchange->now);
}

void store_queue_forget(exchange_t *exchange)
{
    store_call_t *store_call = exchange->store_call;
    if (store_call && list_is_empty(&store_call->node)) {
        store_call->exchange = NULL;
    } else if (store_call) {
        list_remove(&store_call->node);
        free(store_call);
    }
}
