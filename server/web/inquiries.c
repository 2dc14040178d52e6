#include "server/web/inquiries.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "server/core/allowance.h"

#include <stdlib.h>

typedef struct inquiry {
    list_t node; /* until its turn comes */
    web_t *web;
    exchange_t *exchange; /* NULL once nobody waits for the answer */
    answer_fn *answer;
    store_request_t request;
} inquiry_t;

/* Two addresses that meet in a slot share an allowance. None can aim at another's. */
bool inquiries_afford(exchange_t *exchange)
{
    web_t *web = exchange->web;
    origin_t origin = exchange->client.origin;
    if (origin_is_loopback(origin) && !server_config(web->server)->limits.include_loopback) {
        return true;
    }
    origin_t household = origin_household(origin).base;
    uint64_t hash = web->hash_seed;
    for (size_t i = 0; i < sizeof household.bytes; i++) {
        hash = hash_add(hash, household.bytes[i]);
    }
    rate_t rate = {SECONDS(1) / ADDRESS_REQUESTS_PER_SECOND, ADDRESS_REQUEST_BURST};
    if (allowance_spend(&web->repaid[hash_below(hash, ADDRESS_SLOTS)], rate, 1, exchange->now)) {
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
                      reply->problem.text);
    }
    exchange->on_answered(exchange);
}

static void ask_next(web_t *web, micros_t now);

static void on_reply(void *asker, const store_reply_t *reply, micros_t now)
{
    inquiry_t *inquiry = asker;
    web_t *web = inquiry->web;
    web->inquiries_out--;
    conclude(inquiry, reply, now);
    ask_next(web, now);
}

static void ask_next(web_t *web, micros_t now)
{
    LIST_EACH (node, &web->inquiries) {
        if (web->inquiries_out == INQUIRIES_AT_ONCE_MAX) {
            return;
        }
        inquiry_t *inquiry = LIST_ITEM(node, inquiry_t, node);
        list_remove(node);
        if (server_ask_store(web->server, &inquiry->request, on_reply, inquiry)) {
            web->inquiries_out++;
        } else {
            conclude(inquiry, NULL, now);
        }
    }
}

void inquiries_ask(exchange_t *exchange, const store_request_t *request, answer_fn *answer)
{
    web_t *web = exchange->web;
    if (!server_config(web->server)->store) {
        response_fail(&exchange->response, 404, "this server keeps no scores");
        return;
    }
    inquiry_t *inquiry = alloc_zeroed(1, sizeof *inquiry);
    *inquiry = (inquiry_t){.web = web, .exchange = exchange, .answer = answer, .request = *request};
    exchange->inquiry = inquiry;
    list_append(&web->inquiries, &inquiry->node);
    ask_next(web, exchange->now);
}

void inquiries_forget(exchange_t *exchange)
{
    inquiry_t *inquiry = exchange->inquiry;
    if (inquiry && list_is_empty(&inquiry->node)) {
        inquiry->exchange = NULL;
    } else if (inquiry) {
        list_remove(&inquiry->node);
        free(inquiry);
    }
}
