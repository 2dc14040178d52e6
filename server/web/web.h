/* The port's HTTP side, but for its I/O. As with the core, bytes and time come in as arguments. A
 * visit is one connection that speaks HTTP, and perhaps WebSocket after that. */
#pragma once

#include "server/core/server.h"

typedef struct web web_t;
typedef struct visit visit_t;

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
visit_t *visit_open(web_t *web, void *handle, pass_t *pass, bool has_tls, micros_t opened);

/* The connection has ended, whoever ended it. Frees the visit and its peer. */
void visit_close(visit_t *visit, micros_t now);

void visit_receive(visit_t *visit, span_t bytes, micros_t now);

/* The other end will send no more, but may still be reading. */
void visit_end_input(visit_t *visit, micros_t now);

/* Appends the next bytes to send, if there are any. Call it only when all that it gave before has
 * been sent: that is how it tells a slow reader. Returns whether there may be more. */
bool visit_write(visit_t *visit, bytes_t *out, micros_t now);

/* Lets go of a peer that is closing, even while bytes are still on their way. */
void visit_notice_peer(visit_t *visit, micros_t now);

/* Whether all has been said, so that the connection should be closed in good order. */
bool visit_is_over(const visit_t *visit);

/* When to call visit_advance() next. That gives false if the connection must be cut at once. */
micros_t visit_deadline(const visit_t *visit);
bool visit_advance(visit_t *visit, micros_t now);
