/* One accepted socket, and the game peer or HTTP connection that it carries. Its first byte tells
 * TLS from plain, and the first inside that tells HTTP from the game. */
#pragma once

#include "base/list.h"
#include "server/http/http_connection.h"

#include <openssl/types.h>
#include <uv.h>

/* What all the connections of a listener share. It must outlast them. */
typedef struct connection_set {
    server_t *server;
    web_t *web;
    SSL_CTX *tls;
    list_t connections;
    bool closing;
    int32_t handshake_steps; /* in this pass of the loop */
    bytes_t framed, sealed;  /* reused, so that a tick allocates nothing */
    /* Called after anything that may have given peers output or the server a new deadline. */
    void (*wake)(struct connection_set *set);
    void (*on_connection_freed)(struct connection_set *set);
} connection_set_t;

void connection_accept(uv_stream_t *listening, connection_set_t *set);

/* Takes the handle of a ready peer or HTTP connection. Writes its output, and ends it if it is
 * closing. */
void connection_flush(void *handle);

/* The peer will be flushed after `distance` others. Call it for each distance from the depth down
 * to 1, since each step follows the pointers that the one before has fetched. */
enum { CONNECTION_PREFETCH_DEPTH = 3 };
void connection_prefetch_flush(peer_t *peer, int32_t distance);

/* The core tells its peers of a shutdown. This ends the HTTP connections, which the core does not
 * know. */
void connections_end_http(connection_set_t *set);
