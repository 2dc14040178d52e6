/* The API's requests to the store. Only a few are sent at once and the rest wait here, so that the
 * store's queue always has room for the players' requests. */
#pragma once

#include "server/http/exchange.h"

enum { STORE_QUEUE_AT_ONCE_MAX = 4 };

/* The exchange's `on_answered` is called after `answer`, or after an error has been filled in. */
void store_queue_ask(exchange_t *exchange, const store_request_t *request, answer_fn *answer);

/* The exchange is going away. */
void store_queue_forget(exchange_t *exchange);
