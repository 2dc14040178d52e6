/* One connection that speaks HTTP, and may be upgraded to a WebSocket that carries the game. */
#pragma once

#include "server/http/web.h"

typedef struct http_connection http_connection_t;

/* The handle of the next connection that has something to send, or NULL. A connection whose peer
 * is ready may have something too. */
void *http_take_ready(web_t *web);

static inline bool http_is_first_byte(uint8_t byte)
{
    return byte >= 'A' && byte <= 'Z';
}

/* The admission must outlast the connection. `opened` is when the socket was accepted. */
http_connection_t *http_connection_open(web_t *web, void *handle, admission_t *admission,
                                        bool has_tls, micros_t opened);

/* The connection has ended, whoever ended it. Frees it and its peer. */
void http_connection_close(http_connection_t *connection, micros_t now);

void http_connection_receive(http_connection_t *connection, span_t bytes, micros_t now);

/* The other end will send no more, but may still be reading. */
void http_connection_end_input(http_connection_t *connection, micros_t now);

/* Appends the next bytes to send, if there are any. Call it only when all that it gave before has
 * been sent: that is how it tells a slow reader. Returns whether there may be more. */
bool http_connection_write(http_connection_t *connection, bytes_t *out, micros_t now);

/* Lets go of a peer that is closing, even while bytes are still on their way. */
void http_connection_notice_peer(http_connection_t *connection, micros_t now);

/* Whether everything has been sent, so that the connection should be closed in good order. */
bool http_connection_is_over(const http_connection_t *connection);

/* When to call http_connection_advance() next. That gives false if the connection must be cut at
 * once. */
micros_t http_connection_deadline(const http_connection_t *connection);
bool http_connection_advance(http_connection_t *connection, micros_t now);
