/* Sends a request to the store, and later hands its reply to the function that was given with it.
 */
#pragma once

#include "base/numbers.h"
#include "server/core/config.h"

typedef void store_answer_fn(void *asker, const store_reply_t *reply, micros_t now);

/* False if there is no store or it is full, and then no answer comes. */
bool store_request_send(const server_config_t *config, store_request_t *request,
                        store_answer_fn *answer, void *asker);
void store_request_answer(const store_reply_t *reply, micros_t now);
