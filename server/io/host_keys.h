/* What proves a client to be the host: the key in the data folder, and one for this run that only
 * the server's own account can get (platform/host_key.h). */
#pragma once

#include "server/core/config.h"
#include "server/io/configuration.h"

#include <uv.h>

#define HOST_KEY_FILE_NAME "host.key"

typedef struct {
    host_keys_t keys;
    int file;      /* or -1 */
    bool is_first; /* no other server that uses the data folder holds its tournaments */
    int socket;    /* or -1 */
    uv_poll_t callers;
} host_key_source_t;

/* Reads the key or makes it. Trouble is logged, and leaves that key empty. A guest in the data
 * folder, as a window's own server is, leaves the file alone. */
void host_key_source_open(host_key_source_t *source, const configuration_t *configuration,
                          bool is_guest);
void host_key_source_listen(host_key_source_t *source, uv_loop_t *loop, const char *listening);

/* The loop must run once more. */
void host_key_source_close(host_key_source_t *source);
