/* Connections from this computer, for tests that stand in for the transport. */
#pragma once

#include "server/core/server.h"

/* The caller keeps the admission until loopback_disconnect(). */
static inline peer_t *loopback_accept(server_t *server, void *handle, admission_t *admission,
                                      micros_t now)
{
    *admission = server_admit(server, IP_LOOPBACK, now);
    return server_accept_admitted(server, handle, admission, now);
}

static inline void loopback_disconnect(server_t *server, peer_t *peer, admission_t *admission,
                                       micros_t now)
{
    server_disconnect(server, peer, now);
    server_release(server, admission, now);
}
