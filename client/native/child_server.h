/* A server of our own, run as a child process for offline play and for hosting. It ends when we do,
 * however that happens, because it watches a pipe from us. */
#pragma once

#include "client/core/address.h"

typedef struct child_server child_server_t;

/* Waits until it listens, and gives where. `listen` is NULL for every interface, and port 0 is any
 * free one. An offline one does not take up the tournaments that were hosted earlier, which would
 * go on without their players. On failure the error is the last line that the server printed. */
child_server_t *child_server_start(const char *listen, int32_t port, bool is_offline,
                                   address_t *listening, error_text_t *error);

/* Call it often: it empties the child's pipes. False once the child has gone. */
bool child_server_check(child_server_t *server, error_text_t *error);

/* Takes NULL too. */
void child_server_stop(child_server_t *server);
