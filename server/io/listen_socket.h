/* Turns the host's address and port into a listening socket, or into the reason why not. */
#pragma once

#include "base/error.h"

#include <uv.h>

/* A NULL address stands for all. NULL on failure. */
uv_tcp_t *listen_socket_open(uv_loop_t *loop, const char *address, int32_t port,
                             uv_connection_cb on_connection, error_text_t *error);
void listen_socket_close(uv_tcp_t *socket);

/* Whether the address is one of this computer's. It does not try the port. */
bool listen_socket_check_address(const char *address, int32_t port, error_text_t *error);
