/* Carries a server core and its web side over TCP and TLS, on one port of a libuv loop. */
#pragma once

#include "base/error.h"
#include "server/core/server.h"

#include <openssl/types.h>
#include <uv.h>

enum { LISTENER_NAME_SIZE = 64 };

typedef struct listener listener_t;

/* With no address it takes every one, over IPv6 and IPv4, or IPv4 alone where IPv6 is off. On
 * failure, run the loop once more to release what was opened. `tls` must outlast the loop. */
listener_t *listener_open(uv_loop_t *loop, server_t *server, SSL_CTX *tls, const char *address,
                          int32_t port, error_text_t *error);

/* For connections that have yet to speak. The old one may be released at once. */
void listener_set_tls(listener_t *listener, SSL_CTX *tls);

struct sockaddr_storage listener_address(const listener_t *listener);
int32_t listener_port(const listener_t *listener);

/* As HOST:PORT. */
void listener_name(const listener_t *listener, char name[LISTENER_NAME_SIZE]);

/* Call after using the server core from elsewhere, so that its output is sent. */
void listener_wake(listener_t *listener);

/* Says goodbye to every client and frees itself. The loop ends within three seconds. */
void listener_close(listener_t *listener);
