/* Who is behind a request, as far as the socket and any proxies that the host trusts can tell. */
#pragma once

#include "server/core/origin.h"
#include "server/web/request.h"

typedef struct {
    origin_t origin; /* :: if a proxy or a browser on this computer asks for an unknown other */
    bool forwarded;
    bool is_private; /* nobody else can read it on any part of its way */
} client_t;

client_t client_of(const request_t *request, origin_t socket, bool has_tls,
                   const networks_t *trusted_proxies);
