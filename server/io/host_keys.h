/* What proves a client to be the host: the key in the data folder, and one for this run that only
 * the server's own account can get (platform/host_key.h). */
#pragma once

#include "server/core/config.h"
#include "server/io/configuration.h"

#include <uv.h>

#define HOST_KEY_FILE_NAME "host.key"
#define GUEST_LOCK_NAME "window.lock"

typedef struct {
    host_keys_t keys;
    int file;      /* or -1 */
    bool is_first; /* no other server of its kind holds the tournaments in the data folder */
    int socket;    /* or -1 */
    uv_poll_t callers;
} host_key_source_t;

/* A window's own server is a guest in the data folder. It leaves the key alone, and has tournaments
 * of its own, so that it never runs those of a real server there. */
typedef enum { FOLDER_NOT_USED, FOLDER_AS_GUEST, FOLDER_AS_OWNER } folder_use_t;

/* Reads the key or makes it. Trouble is logged, and leaves that key empty. */
void host_key_source_open(host_key_source_t *source, const configuration_t *configuration,
                          folder_use_t use);
void host_key_source_listen(host_key_source_t *source, uv_loop_t *loop, const char *listening);

/* The loop must run once more. */
void host_key_source_close(host_key_source_t *source);
