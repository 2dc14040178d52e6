/* What all of a server's HTTP connections share. Like the core, this layer does no I/O: bytes and
 * the time come in as arguments. To follow a request, start at http_connection.c and routes.c. */
#pragma once

#include "base/list.h"
#include "platform/local_address.h"
#include "server/core/server.h"

enum { STATUS_CLASSES = 6, ADDRESS_SLOTS = 2048 };

/* What the process has used, for the metrics. */
typedef struct {
    micros_t cpu;
    int64_t resident_bytes;
} usage_t;

typedef struct {
    server_t *server;
    usage_t (*read_usage)(void);

    /* Set by whoever listens. The function is optional, and works as local_address_find() does. */
    int32_t port;
    bool (*find_address)(const char *listening, int32_t port, char address[LOCAL_ADDRESS_SIZE]);

    micros_t longest_pass; /* of the loop, in CPU time; kept up by whoever listens */

    list_t ready; /* connections that have something to send */

    list_t store_queue;      /* requests that wait for their turn with the store */
    int32_t store_queue_out; /* how many the store has now */
    uint64_t hash_seed;
    micros_t refilled_at[ADDRESS_SLOTS]; /* the API's rate limits, by the hash of an address */

    int32_t connections, websockets; /* the first count includes the second */
    int64_t responses[STATUS_CLASSES];
} web_t;

web_t *web_create(server_t *server, usage_t (*read_usage)(void));

/* Every connection must have been closed, and every reply of the store taken. */
void web_destroy(web_t *web);
