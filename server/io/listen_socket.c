#include "server/io/listen_socket.h"

#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BACKLOG = 1024 };

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

void listen_socket_close(uv_tcp_t *socket)
{
    uv_close((uv_handle_t *)socket, free_handle);
}

static int listen_on(uv_loop_t *loop, const struct sockaddr *address,
                     uv_connection_cb on_connection, uv_tcp_t **listening)
{
    uv_tcp_t *socket = alloc_zeroed(1, sizeof *socket);
    uv_tcp_init(loop, socket);
    int status = uv_tcp_bind(socket, address, 0);
    status = status ? status : uv_listen((uv_stream_t *)socket, BACKLOG, on_connection);
    if (status == 0) {
        *listening = socket;
    } else {
        listen_socket_close(socket);
    }
    return status;
}

static int listen_on_host(uv_loop_t *loop, const char *host, int32_t port,
                          uv_connection_cb on_connection, uv_tcp_t **listening)
{
    char service[16];
    char bare[256];
    size_t length = strlen(host);
    bool bracketed = length > 2 && host[0] == '[' && host[length - 1] == ']';
    snprintf(service, sizeof service, "%d", port);
    snprintf(bare, sizeof bare, "%.*s", (int)(bracketed ? length - 2 : length), host + bracketed);
    uv_getaddrinfo_t lookup;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    int status = uv_getaddrinfo(loop, &lookup, NULL, bare, service, &hints);
    if (status != 0) {
        return status;
    }
    for (const struct addrinfo *found = lookup.addrinfo; found; found = found->ai_next) {
        status = listen_on(loop, found->ai_addr, on_connection, listening);
        if (status == 0 || status == UV_EADDRINUSE) {
            break;
        }
    }
    uv_freeaddrinfo(lookup.addrinfo);
    return status;
}

static bool explain_failure(const char *address, int32_t port, int status, error_text_t *error)
{
    if (status == UV_EADDRINUSE) {
        return FAIL(error, "port %d is already in use; is another server running?", port);
    }
    const char *colon = address ? strrchr(address, ':') : NULL;
    bool has_port = colon && (colon == strchr(address, ':') || colon[-1] == ']');
    return FAIL(error, "cannot listen on %s, port %d: %s", address ? address : "any address", port,
                has_port ? "the port has a setting of its own" : uv_strerror(status));
}

uv_tcp_t *listen_socket_open(uv_loop_t *loop, const char *address, int32_t port,
                             uv_connection_cb on_connection, error_text_t *error)
{
    uv_tcp_t *socket = NULL;
    int status = listen_on_host(loop, address ? address : "::", port, on_connection, &socket);
    if (!address && status != 0 && status != UV_EADDRINUSE) {
        status = listen_on_host(loop, "0.0.0.0", port, on_connection, &socket);
    }
    if (!socket) {
        explain_failure(address, port, status, error);
    }
    return socket;
}

bool listen_socket_check_address(const char *address, int32_t port, error_text_t *error)
{
    uv_loop_t loop;
    uv_tcp_t *socket = NULL;
    int status = uv_loop_init(&loop);
    if (status == 0) {
        /* Any free port, since the real one may be held by the server that is to be reloaded. */
        status = listen_on_host(&loop, address, 0, NULL, &socket);
        if (socket) {
            listen_socket_close(socket);
        }
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }
    return status == 0 || explain_failure(address, port, status, error);
}
