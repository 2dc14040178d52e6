/* Looks a host up and connects to the first of its addresses that answers. */
#pragma once

#include "client/core/address.h"

#include <uv.h>

typedef struct connector connector_t;

/* With a socket, which the callee must close with connector_close_socket(); or with NULL and why.
 */
typedef void connector_done_t(void *context, uv_tcp_t *socket, bool refused, const char *why);

/* `done` is called later, once, and the connector is then gone. There is no time limit: cancel. */
connector_t *connector_start(uv_loop_t *loop, const address_t *address, connector_done_t *done,
                             void *context);
void connector_cancel(connector_t *connector);

void connector_close_socket(uv_tcp_t *socket);
