#include "server/core/store_requests.h"

#include "base/alloc.h"

#include <stdlib.h>

/* Its address is the request's ticket. */
typedef struct {
    store_answer_fn *answer;
    void *asker;
} reply_route_t;

bool store_request_send(const server_config_t *config, store_request_t *request,
                        store_answer_fn *answer, void *asker)
{
    reply_route_t *route = alloc_zeroed(1, sizeof *route);
    *route = (reply_route_t){answer, asker};
    request->ticket = (uintptr_t)route;
    if (config->store && config->store(config->context, request)) {
        return true;
    }
    free(route);
    return false;
}

void store_request_answer(const store_reply_t *reply, micros_t now)
{
    reply_route_t *route = (reply_route_t *)(uintptr_t)reply->ticket;
    route->answer(route->asker, reply, now);
    free(route);
}
