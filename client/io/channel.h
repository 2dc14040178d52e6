/* One connection to a server on a libuv loop: dialled, wrapped in TLS where that is due, and with
 * the server's certificate judged before any byte of the caller's is sent. */
#pragma once

#include "client/core/address.h"
#include "client/io/security.h"

#include <uv.h>

typedef struct channel channel_t;

typedef enum {
    CHANNEL_REFUSED, /* nothing listens there */
    CHANNEL_LOST,
    CHANNEL_DISTRUSTED, /* trying again will not help; `why` is a whole message */
} channel_end_t;

/* Each may close the channel. After `ended`, that is all that is left to do. */
typedef struct {
    void (*opened)(void *context);
    void (*received)(void *context, span_t bytes);
    void (*ended)(void *context, channel_end_t end, const char *why);
    void *context;
} channel_events_t;

/* `earlier` is how the last connection to this server stood, or zeroed. Events come only later.
 * Dialling has no time limit, nor has a handshake of the automatic transport on loopback. */
channel_t *channel_open(uv_loop_t *loop, const address_t *address, const security_t *earlier,
                        channel_events_t events);
void channel_close(channel_t *channel);

bool channel_is_open(const channel_t *channel);
const security_t *channel_security(const channel_t *channel);

/* Of an open channel: whether the other end is a server that this user runs on this computer. */
bool channel_leads_to_own_server(const channel_t *channel);

/* Drops from the front what it has taken. False if something is left to send: call again soon. A
 * failure is left for the next read to report, which may yet bring the server's last words. */
bool channel_write(channel_t *channel, bytes_t *output);
