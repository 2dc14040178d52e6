/* A search of the local IPv4 networks for servers. Nothing here blocks, and nothing is sent outside
 * the few seconds after discovery_start(). */
#pragma once

#include "client/core/address.h"
#include "platform/search_packet.h"

enum { DISCOVERY_SERVERS_MAX = 32, DISCOVERY_MS = 2000 };

typedef struct {
    address_t address;
    char name[SEARCH_NAME_SIZE]; /* printable, but anyone can claim any name */
} found_server_t;

typedef struct {
    bool searching;
    int32_t count;
    found_server_t servers[DISCOVERY_SERVERS_MAX]; /* in the order in which they answered */
} found_t;

typedef struct discovery discovery_t;

/* Looks for servers on that port, usually PRODUCT_PORT. NULL if there is no network to search. */
discovery_t *discovery_start(int32_t port, error_text_t *error);

/* Call it every frame or so. The result lasts until discovery_stop(). */
const found_t *discovery_poll(discovery_t *discovery);

/* Takes NULL too. */
void discovery_stop(discovery_t *discovery);
