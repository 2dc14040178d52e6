/* One request and its answer, as a route sees them. A route fills in the response, or asks the
 * store and fills it in when the reply comes. */
#pragma once

#include "server/http/proxy_trust.h"
#include "server/http/response.h"
#include "server/http/web.h"

typedef struct exchange exchange_t;

/* Gets only a reply whose status is STORE_DONE: any other becomes an error response. */
typedef void answer_fn(exchange_t *exchange, const store_reply_t *reply);

struct exchange {
    web_t *web;
    const request_t *request;
    http_client_t client;
    micros_t now;
    span_t wildcard; /* what the route's star stood for */
    response_t response;

    struct store_call *store_call;          /* while the store has yet to reply */
    int32_t refusal_status;                 /* for a request that the store refuses */
    void (*on_answered)(exchange_t *self);  /* set by the connection */
    void (*ask_for_more)(exchange_t *self); /* while the response is owed some of its body */
    int32_t offset;                         /* how much of such a body has come */
};

/* A whole number from 1 up. */
typedef struct {
    const char *name, *meaning;
    int64_t most;
    size_t size; /* that its text must fit, at most SCORES_CURSOR_SIZE */
} number_parameter_t;

/* These read the query, or else fill in a refusal. What is absent is empty, or 0. */
bool exchange_read_text(exchange_t *exchange, const char *parameter, char *value, size_t size);
bool exchange_read_number(exchange_t *exchange, const number_parameter_t *parameter,
                          int64_t *number);
bool exchange_read_cursor(exchange_t *exchange, int64_t *cursor);

/* Answers with the object, after adding the cursor of the next page. That is 0 on the last page. */
void exchange_answer_page(exchange_t *exchange, json_t *page, int64_t next);
