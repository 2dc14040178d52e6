/* The port's HTTP side, but for its I/O. As with the core, bytes and time come in as arguments. A
 * visit is one connection that speaks HTTP, and perhaps WebSocket after that. */
#pragma once

#include "server/core/server.h"

typedef struct web web_t;
typedef struct http_connection http_connection_t;

/* What the process has used, for the metrics. */
typedef struct {
    micros_t cpu;
    int64_t resident_bytes;
} usage_t;

web_t *web_create(server_t *server, usage_t (*read_usage)(void));

/* Every visit must have been closed, and every reply of the store taken. */
void web_destroy(web_t *web);

/* The handle of the next visit that has something to send, or NULL. A visit whose peer is ready
 * may have too. */
void *web_take_ready(web_t *web);

static inline bool web_knows_first_byte(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z';
}

/* The pass must outlast the visit. `opened` is when the socket was accepted. */
http_connection_t *http_connection_open(web_t *web, void *handle, admission_t *admission,
                                        bool has_tls, micros_t opened);

/* The connection has ended, whoever ended it. Frees the visit and its peer. */
void http_connection_close(http_connection_t *http_connection, micros_t now);

void http_connection_receive(http_connection_t *http_connection, span_t bytes, micros_t now);

/* The other end will send no more, but may still be reading. */
void http_connection_end_input(http_connection_t *http_connection, micros_t now);

/* Appends the next bytes to send, if there are any. Call it only when all that it gave before has
 * been sent: that is how it tells a slow reader. Returns whether there may be more. */
bool http_connection_write(http_connection_t *http_connection, bytes_t *out, micros_t now);

/* Lets go of a peer that is closing, even while bytes are still on their way. */
void http_connection_notice_peer(http_connection_t *http_connection, micros_t now);

/* Whether all has been said, so that the connection should be closed in good order. */
bool http_connection_is_over(const http_connection_t *http_connection);

/* When to call http_connection_advance() next. That gives false if the connection must be cut at
 * once. */
micros_t http_connection_deadline(const http_connection_t *http_connection);
bool http_connection_advance(http_connection_t *http_connection, micros_t now);
