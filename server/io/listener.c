#include "server/io/listener.h"

#include "base/alloc.h"
#include "base/prefetch.h"
#include "platform/system.h"
#include "server/io/connection.h"
#include "server/io/listen_socket.h"

#include <stdio.h>
#include <stdlib.h>

/* No longer than the gap between the slots in which rooms tick. */
#define NAP_MAX MILLISECONDS(10)

enum {
    BUSY_WRITES = 16,     /* in one slot */
    WRITES_AT_ONCE = 512, /* then other rooms get their turn, so a crowd cannot make them late */
};

struct listener {
    uv_tcp_t *socket;
    uv_timer_t timer;
    micros_t timer_due;
    uv_idle_t flushing; /* active while output waits for its turn */
    uv_prepare_t napping;
    int32_t writes;      /* since the timer last fired */
    bool has_accepted;   /* since the last poll */
    micros_t pass_began; /* in the thread's CPU time; 0 before the first */
    int open_handles;
    connection_set_t host;
};

static void wake(connection_set_t *host);

/* The memory of the next few connections is fetched while the kernel sends for this one. */
static void prefetch_followers(const server_t *server)
{
    peer_t *peer = server_peek_ready(server, NULL);
    for (int32_t distance = 1; peer && distance <= CONNECTION_PREFETCH_DEPTH; distance++) {
        connection_prefetch_flush(peer, distance);
        peer = server_peek_ready(server, peer);
    }
    prefetch(peer, 2 * CACHE_LINE);
}

/* False if it stopped at `most` with output still waiting. */
static bool flush(listener_t *listener, int32_t most)
{
    for (int32_t done = 0; done < most; done++, listener->writes++) {
        peer_t *peer = server_take_ready(listener->host.server);
        void *handle = peer ? peer_handle(peer) : http_take_ready(listener->host.web);
        if (!handle) {
            return true;
        }
        prefetch_followers(listener->host.server);
        connection_flush(handle);
    }
    return false;
}

static void on_flushing(uv_idle_t *idle)
{
    listener_t *listener = idle->data;
    uv_idle_stop(idle);
    wake(&listener->host);
}

static void time_pass(listener_t *listener)
{
    web_t *web = listener->host.web;
    micros_t cpu = system_thread_cpu();
    if (listener->pass_began) {
        web->longest_pass = max_i64(web->longest_pass, cpu - listener->pass_began);
    }
    listener->pass_began = cpu;
}

/* Inputs count only at a tick, so a busy server sleeps through their arrival and reads them all
 * just before it. That saves a wake-up for each, which costs more than the read. */
static void on_napping(uv_prepare_t *prepare)
{
    listener_t *listener = prepare->data;
    time_pass(listener);
    listener->host.handshake_steps = 0;
    micros_t wait = listener->timer_due - system_now();
    if (listener->writes >= BUSY_WRITES && wait > 0 && wait <= NAP_MAX && !listener->has_accepted &&
        !uv_is_active((uv_handle_t *)&listener->flushing)) {
        uv_sleep((unsigned)(wait / MILLISECONDS(1) + 1));
        uv_update_time(prepare->loop);
    }
    listener->has_accepted = false;
}

static void on_timer(uv_timer_t *timer)
{
    listener_t *listener = timer->data;
    listener->timer_due = NEVER;
    listener->writes = 0;
    server_advance(listener->host.server, system_now());
    uv_idle_stop(&listener->flushing);
    wake(&listener->host);
}

/* A repeating timer drifts, so each is aimed at the deadline; one of 0 ms would starve the I/O. */
static void wake(connection_set_t *host)
{
    listener_t *listener = LIST_ITEM(host, listener_t, host);
    if (!uv_is_active((uv_handle_t *)&listener->flushing) &&
        !flush(listener, host->closing ? INT32_MAX : WRITES_AT_ONCE)) {
        uv_idle_start(&listener->flushing, on_flushing);
    }
    micros_t due = server_deadline(listener->host.server);
    if (due < listener->timer_due && !host->closing) {
        listener->timer_due = due;
        uv_update_time(listener->timer.loop);
        micros_t wait = max_i64(0, due - system_now());
        uv_timer_start(&listener->timer, on_timer, (uint64_t)(wait / MILLISECONDS(1) + 1), 0);
    }
}

void listener_wake(listener_t *listener)
{
    wake(&listener->host);
}

static void on_connection(uv_stream_t *socket, int status)
{
    listener_t *listener = socket->data;
    listener->has_accepted = true; /* newer versions of libuv accept one for each poll */
    if (status == 0) {
        connection_accept(socket, &listener->host);
    }
}

static usage_t read_usage(void)
{
    uv_rusage_t used = {0};
    size_t resident = 0;
    uv_getrusage(&used);
    uv_resident_set_memory(&resident);
    return (usage_t){SECONDS(used.ru_utime.tv_sec + used.ru_stime.tv_sec) + used.ru_utime.tv_usec +
                         used.ru_stime.tv_usec,
                     (int64_t)resident};
}

static void free_if_unused(connection_set_t *host)
{
    listener_t *listener = LIST_ITEM(host, listener_t, host);
    if (listener->open_handles == 0 && list_is_empty(&host->connections)) {
        web_destroy(host->web);
        bytes_free(&host->framed);
        bytes_free(&host->sealed);
        free(listener);
    }
}

listener_t *listener_open(uv_loop_t *loop, server_t *server, SSL_CTX *tls, const char *address,
                          int32_t port, error_text_t *error)
{
    uv_tcp_t *socket = listen_socket_open(loop, address, port, on_connection, error);
    if (!socket) {
        return NULL;
    }
    listener_t *listener = alloc_zeroed(1, sizeof *listener);
    *listener = (listener_t){.socket = socket, .timer_due = NEVER, .open_handles = 3};
    listener->host = (connection_set_t){.server = server,
                                        .web = web_create(server, read_usage),
                                        .tls = tls,
                                        .wake = wake,
                                        .on_connection_freed = free_if_unused};
    web_t *web = listener->host.web;
    web->port = listener_port(listener);
    web->find_address = local_address_find;
    list_init(&listener->host.connections);
    uv_timer_init(loop, &listener->timer);
    uv_idle_init(loop, &listener->flushing);
    uv_prepare_init(loop, &listener->napping);
    uv_prepare_start(&listener->napping, on_napping);
    socket->data = listener->timer.data = listener;
    listener->flushing.data = listener->napping.data = listener;
    return listener;
}

void listener_set_tls(listener_t *listener, SSL_CTX *tls)
{
    listener->host.tls = tls;
}

struct sockaddr_storage listener_address(const listener_t *listener)
{
    struct sockaddr_storage address = {0};
    int size = sizeof address;
    uv_tcp_getsockname(listener->socket, (struct sockaddr *)&address, &size);
    return address;
}

int32_t listener_port(const listener_t *listener)
{
    struct sockaddr_storage address = listener_address(listener);
    return ntohs(address.ss_family == AF_INET6 ? ((const struct sockaddr_in6 *)&address)->sin6_port
                                               : ((const struct sockaddr_in *)&address)->sin_port);
}

void listener_name(const listener_t *listener, char name[LISTENER_NAME_SIZE])
{
    struct sockaddr_storage address = listener_address(listener);
    char host[INET6_ADDRSTRLEN] = "";
    uv_ip_name((const struct sockaddr *)&address, host, sizeof host);
    snprintf(name, LISTENER_NAME_SIZE, address.ss_family == AF_INET6 ? "[%s]:%d" : "%s:%d", host,
             listener_port(listener));
}

static void on_handle_closed(uv_handle_t *handle)
{
    listener_t *listener = handle->data;
    listener->open_handles--;
    free_if_unused(&listener->host);
}

void listener_close(listener_t *listener)
{
    listener->host.closing = true;
    server_shut_down(listener->host.server);
    flush(listener, INT32_MAX);
    connections_end_http(&listener->host);
    listen_socket_close(listener->socket);
    uv_close((uv_handle_t *)&listener->timer, on_handle_closed);
    uv_close((uv_handle_t *)&listener->flushing, on_handle_closed);
    uv_close((uv_handle_t *)&listener->napping, on_handle_closed);
}
