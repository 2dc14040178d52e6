/* The web's inquiries to the store. Only a few are with it at once, so that its queue always has
 * room for the players', and the rest wait their turn. */
#pragma once

#include "server/http/exchange.h"

enum { STORE_QUEUE_AT_ONCE_MAX = 4, ADDRESS_REQUESTS_PER_SECOND = 50, ADDRESS_REQUEST_BURST = 500 };

/* Counts a request that takes some work against its address, or else fills in a refusal. */
bool store_queue_afford(exchange_t *exchange);

/* The exchange's `on_answered` is called after `answer`, or after an error has been filled in. */
void store_queue_ask(exchange_t *exchange, const store_request_t *request, answer_fn *answer);

/* The exchange is going away. */
void store_queue_forget(exchange_t *exchange);
