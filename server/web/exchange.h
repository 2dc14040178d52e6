/* One request and its answer, as a route sees them. A route fills in the response, or asks the
 * store and fills it in when the reply comes. */
#pragma once

#include "server/web/client.h"
#include "server/web/response.h"
#include "server/web/site.h"

typedef struct exchange exchange_t;

/* Gets only a reply whose status is STORE_DONE: any other becomes an error response. */
typedef void answer_fn(exchange_t *exchange, const store_reply_t *reply);

struct exchange {
    web_t *web;
    const request_t *request;
    client_t client;
    micros_t now;
    char wildcard[MATCH_ID_SIZE + 16]; /* what the route's star stood for */
    response_t response;

    struct question *question;             /* while the store has yet to reply */
    void (*on_answered)(exchange_t *self); /* the visit's */
    void (*ask_for_more)(exchange_t *self); /* while the response is owed some of its body */
    size_t offset;                          /* how much of such a body has come */
};

/* Fills in the response, or asks the store. */
void routes_serve(exchange_t *exchange);
