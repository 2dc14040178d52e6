/* One connection to a server, on a libuv loop. It connects, starts TLS if the address calls for it,
 * and checks the server's certificate before it sends any of the caller's bytes. */
#pragma once

#include "client/core/address.h"
#include "client/native/security.h"

#include <uv.h>

typedef struct connection connection_t;

typedef enum {
    CONNECTION_REFUSED, /* nothing listens there */
    CONNECTION_LOST,
    CONNECTION_DISTRUSTED, /* trying again will not help; `why` is a whole message */
} connection_end_t;

/* Each may close the connection. After `ended`, that is all that is left to do. */
typedef struct {
    void (*opened)(void *context);
    void (*received)(void *context, span_t bytes);
    void (*ended)(void *context, connection_end_t end, const char *why);
    void *context;
} connection_events_t;

/* `earlier` is how the last connection to this server stood, or zeroed. Events come only later.
 * Connecting has no time limit, nor has a handshake of the automatic transport on loopback. */
connection_t *connection_open(uv_loop_t *loop, const address_t *address, const security_t *earlier,
                              connection_events_t events);
void connection_close(connection_t *connection);

/* It is still waiting for a name server, which it does for 12 s at most. */
bool connection_is_looking_up(const connection_t *connection);

bool connection_is_open(const connection_t *connection);
const security_t *connection_security(const connection_t *connection);

/* Of an open connection: whether the other end is a server that this user runs on this computer. */
bool connection_leads_to_own_server(const connection_t *connection);

/* Drops from the front what it has taken. False if something is left to send: call again soon. A
 * failure is left for the next read to report, because the server's last message may still arrive.
 */
bool connection_write(connection_t *connection, bytes_t *output);
