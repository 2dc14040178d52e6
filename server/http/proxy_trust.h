/* Who is behind a request, as far as the socket and any proxies that the host trusts can tell. */
#pragma once

#include "server/core/server.h"
#include "server/http/request.h"

typedef struct {
    ip_address_t ip; /* :: if a proxy or a browser on this computer asks for an unknown other */
    bool is_private; /* nobody else can read it on any part of its way */
} http_client_t;

/* The address is loopback only for this computer's own programs and pages. Every privilege of
 * loopback depends on that. */
http_client_t client_of(const request_t *request, ip_address_t socket, bool has_tls,
                        const server_config_t *config);

bool client_is_within(const http_client_t *client, const networks_t *networks);
