/* What all of a server's visits share. */
#pragma once

#include "base/list.h"
#include "server/http/assets.h"
#include "server/http/web.h"

enum { STATUS_CLASSES = 6, ADDRESS_SLOTS = 2048 };

struct web {
    server_t *server;
    usage_t (*read_usage)(void);
    assets_t *assets;
    list_t ready; /* visits */

    list_t store_queue; /* that wait for their turn with the store */
    int32_t store_queue_out;
    uint64_t hash_seed;
    micros_t refilled_at[ADDRESS_SLOTS]; /* allowances, by the hash of an address */

    int32_t visits, websockets;
    int64_t responses[STATUS_CLASSES];
};
