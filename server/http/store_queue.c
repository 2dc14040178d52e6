#include "server/http/store_queue.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "server/core/net/rate_limit.h"

#include <stdlib.h>

typedef struct inquiry {
    list_t node; /* until its turn comes */
    web_t *web;
    exchange_t *exchange; /* NULL once nobody waits for the answer */
    answer_fn *answer;
    store_request_t request;
} inquiry_t;

/* Two addresses that meet in a slot share an allowance. None can aim at another's. */
bool store_queue_afford(exchange_t *exchange)
{
    web_t *web = exchange->web;
    ip_address_t ip = exchange->client.ip;
    if (ip_address_is_loopback(ip) && !server_config(web->server)->limits.include_loopback) {
        return true;
    }
    ip_address_t subnet = ip_subnet(ip).base;
    uint64_t hash = web->hash_seed;
    for (size_t i = 0; i < sizeof subnet.bytes; i++) {
        hash = hash_add(hash, subnet.bytes[i]);
    }
    rate_t rate = {SECONDS(1) / ADDRESS_REQUESTS_PER_SECOND, ADDRESS_REQUEST_BURST};
    if (rate_limit_spend(&web->refilled_at[hash_below(hash, ADDRESS_SLOTS)], rate, 1,
                         exchange->now)) {
        return true;
    }
    response_fail(&exchange->response, 429, "an address can ask the API %d times a second",
                  ADDRESS_REQUESTS_PER_SECOND);
    return false;
}

static void conclude(inquiry_t *inquiry, const store_reply_t *reply, micros_t now)
{
    exchange_t *exchange = inquiry->exchange;
    answer_fn *answer = inquiry->answer;
    free(inquiry);
    if (!exchange) {
        return;
    }
    exchange->inquiry = NULL;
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

static void on_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    inquiry_t *inquiry = asker;
    web_t *web = inquiry->web;
    web->store_queue_out--;
    conclude(inquiry, reply, now);
    ask_next(web, now);
}

static void ask_next(web_t *web, micros_t now)
{
    LIST_EACH (node, &web->store_queue) {
        if (web->store_queue_out == STORE_QUEUE_AT_ONCE_MAX) {
            return;
        }
        inquiry_t *inquiry = LIST_ITEM(node, inquiry_t, node);
        list_remove(node);
        if (server_ask_store(web->server, &inquiry->request, on_reply, inquiry)) {
            web->store_queue_out++;
        } else {
            conclude(inquiry, NULL, now);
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
    inquiry_t *inquiry = alloc_zeroed(1, sizeof *inquiry);
    *inquiry = (inquiry_t){.web = web, .exchange = exchange, .answer = answer, .request = *request};
    exchange->inquiry = inquiry;
    list_append(&web->store_queue, &inquiry->node);
    ask_next(web, exchange->now);
}

void store_queue_forget(exchange_t *exchange)
{
    inquiry_t *inquiry = exchange->inquiry;
    if (inquiry && list_is_empty(&inquiry->node)) {
        inquiry->exchange = NULL;
    } else if (inquiry) {
        list_remove(&inquiry->node);
        free(inquiry);
    }
}
