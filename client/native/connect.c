#include "client/native/connect.h"

#include "base/alloc.h"

#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { ADDRESSES_MAX = 6, LOOKUP_POLL_MS = 2 };

/* On a detached thread, not in libuv's pool: a lookup cannot be cancelled, and a process waits for
 * the pool before it exits. Whichever side lets go last frees it. */
typedef struct {
    atomic_int holders;
    address_t address;
    int status;
    struct addrinfo *found;
} lookup_t;

typedef struct {
    uv_tcp_t socket; /* first, so that freeing the socket frees this */
    uv_connect_t request;
} attempt_t;

struct connector {
    uv_timer_t poll;
    lookup_t *lookup;
    attempt_t *attempts[ADDRESSES_MAX];
    int error; /* the most useful one so far */
    connector_done_t *done;
    void *context;
};

static void lookup_release(lookup_t *lookup)
{
    if (atomic_fetch_sub(&lookup->holders, 1) == 1) {
        if (lookup->status == 0) {
            freeaddrinfo(lookup->found);
        }
        free(lookup);
    }
}

static void *look_up(void *argument)
{
    lookup_t *lookup = argument;
    char port[16];
    snprintf(port, sizeof port, "%d", lookup->address.port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    lookup->status = getaddrinfo(lookup->address.host, port, &hints, &lookup->found);
    lookup_release(lookup);
    return NULL;
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

void connector_close_socket(uv_tcp_t *socket)
{
    uv_close((uv_handle_t *)socket, free_handle);
}

void connector_cancel(connector_t *connector)
{
    for (size_t i = 0; i < ADDRESSES_MAX; i++) {
        if (connector->attempts[i]) {
            connector->attempts[i]->request.data = NULL;
            connector_close_socket(&connector->attempts[i]->socket);
        }
    }
    lookup_release(connector->lookup);
    uv_close((uv_handle_t *)&connector->poll, free_handle);
}

/* The connector's memory lasts until the loop has closed its timer. */
static void finish(connector_t *connector, uv_tcp_t *socket, const char *why)
{
    connector_cancel(connector);
    connector->done(connector->context, socket, connector->error == UV_ECONNREFUSED, why);
}

static void note_error(connector_t *connector, int error)
{
    connector->error = connector->error == UV_ECONNREFUSED ? connector->error : error;
}

static void finish_if_all_failed(connector_t *connector)
{
    for (size_t i = 0; i < ADDRESSES_MAX; i++) {
        if (connector->attempts[i]) {
            return;
        }
    }
    finish(connector, NULL,
           connector->error == UV_ECONNREFUSED ? "connection refused; is a server running there?"
                                               : uv_strerror(connector->error));
}

static void on_connect(uv_connect_t *request, int status)
{
    connector_t *connector = request->data;
    if (!connector) {
        return;
    }
    attempt_t *attempt = (attempt_t *)request->handle;
    for (size_t i = 0; i < ADDRESSES_MAX; i++) {
        connector->attempts[i] = connector->attempts[i] == attempt ? NULL : connector->attempts[i];
    }
    if (status == 0) {
        uv_tcp_nodelay(&attempt->socket, 1);
        finish(connector, &attempt->socket, NULL);
    } else {
        connector_close_socket(&attempt->socket);
        note_error(connector, status);
        finish_if_all_failed(connector);
    }
}

/* All at once, since an address that swallows packets must not hold up one that works. */
static void connect_to_all(connector_t *connector, const struct addrinfo *found)
{
    for (size_t i = 0; found && i < ADDRESSES_MAX; found = found->ai_next, i++) {
        attempt_t *attempt = alloc_zeroed(1, sizeof *attempt);
        uv_tcp_init(connector->poll.loop, &attempt->socket);
        attempt->request.data = connector;
        int status =
            uv_tcp_connect(&attempt->request, &attempt->socket, found->ai_addr, on_connect);
        if (status == 0) {
            connector->attempts[i] = attempt;
        } else {
            connector_close_socket(&attempt->socket);
            note_error(connector, status);
        }
    }
    finish_if_all_failed(connector);
}

static void on_poll(uv_timer_t *timer)
{
    connector_t *connector = (connector_t *)timer;
    const lookup_t *lookup = connector->lookup;
    if (atomic_load(&connector->lookup->holders) > 1) {
        return;
    }
    uv_timer_stop(timer);
    if (lookup->status == 0) {
        connect_to_all(connector, lookup->found);
    } else {
        finish(connector, NULL, "no computer of that name was found");
    }
}

connector_t *connector_start(uv_loop_t *loop, const address_t *address, connector_done_t *done,
                             void *context)
{
    connector_t *connector = alloc_zeroed(1, sizeof *connector);
    connector->done = done;
    connector->context = context;
    connector->lookup = alloc_zeroed(1, sizeof *connector->lookup);
    connector->lookup->address = *address;
    atomic_init(&connector->lookup->holders, 2);
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, connector->lookup) == 0) {
        pthread_detach(thread);
    } else {
        look_up(connector->lookup);
    }
    uv_timer_init(loop, &connector->poll);
    uv_timer_start(&connector->poll, on_poll, LOOKUP_POLL_MS, LOOKUP_POLL_MS);
    return connector;
}
