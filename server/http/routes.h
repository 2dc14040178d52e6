/* Finds the function that serves a request's path, after checking that the client may use it. */
#pragma once

#include "server/http/exchange.h"

enum { ADDRESS_REQUESTS_PER_SECOND = 50, ADDRESS_REQUEST_BURST = 500 };

/* Whether the request's address has used its share of the CPU, so that it would be refused now. */
bool routes_must_wait(exchange_t *exchange);

/* Fills in the response, or asks the store. */
void routes_serve(exchange_t *exchange, const admission_t *admission);
