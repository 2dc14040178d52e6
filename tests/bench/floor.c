/* The least that any server could cost: libuv moving a match's bytes, with no game.
 *
 *   floor serve                          prints its port, and sends each client 28 bytes a tick
 *   floor clients PORT COUNT SENDERS     connects COUNT, of whom SENDERS answer with 6 bytes
 *
 * Both use loopback, and run until their standard input ends. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "base/text.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { CLIENTS_MAX = 20000, SNAPSHOT_SIZE = 28, INPUT_SIZE = 6, TICK_MS = 100, SLOTS = 10 };

typedef struct {
    uv_tcp_t socket;
    uv_connect_t request;
    bool answers;
} client_t;

static client_t *clients;
static int32_t client_count, wanted_clients, wanted_senders;
static struct sockaddr_in address;

static void require(int status)
{
    if (status < 0) {
        fprintf(stderr, "floor: %s\n", uv_strerror(status));
        exit(EXIT_FAILURE);
    }
}

static void send_bytes(client_t *client, unsigned size)
{
    static char bytes[SNAPSHOT_SIZE];
    uv_buf_t buffer = uv_buf_init(bytes, size);
    uv_try_write((uv_stream_t *)&client->socket, &buffer, 1);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    static char shared[4096];
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(shared, sizeof shared);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    client_t *client = (client_t *)stream;
    (void)buffer;
    if (size < 0) {
        uv_read_stop(stream);
    } else if (size > 0 && client->answers) {
        send_bytes(client, INPUT_SIZE);
    }
}

static void begin_reading(client_t *client)
{
    uv_tcp_nodelay(&client->socket, 1);
    require(uv_read_start((uv_stream_t *)&client->socket, lend_buffer, on_read));
}

static void on_connection(uv_stream_t *listener, int status)
{
    require(client_count < CLIENTS_MAX ? status : UV_EMFILE);
    client_t *client = &clients[client_count++];
    uv_tcp_init(listener->loop, &client->socket);
    require(uv_accept(listener, (uv_stream_t *)&client->socket));
    begin_reading(client);
}

/* The clients are spread over the tick, as the server's rooms are. Aimed at deadlines, since a
 * repeating timer drifts. */
static void on_slot(uv_timer_t *timer)
{
    static uint64_t due_ms;
    static int32_t slot;
    for (int32_t i = slot; i < client_count; i += SLOTS) {
        send_bytes(&clients[i], SNAPSHOT_SIZE);
    }
    slot = (slot + 1) % SLOTS;
    uv_update_time(timer->loop);
    uint64_t now_ms = uv_now(timer->loop);
    due_ms = (due_ms ? due_ms : now_ms) + TICK_MS / SLOTS;
    uv_timer_start(timer, on_slot, due_ms > now_ms ? due_ms - now_ms : 1, 0);
}

static void serve(uv_loop_t *loop)
{
    static uv_tcp_t listener;
    static uv_timer_t timer;
    int size = sizeof address;
    uv_tcp_init(loop, &listener);
    require(uv_tcp_bind(&listener, (struct sockaddr *)&address, 0));
    require(uv_listen((uv_stream_t *)&listener, SOMAXCONN, on_connection));
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &size);
    printf("%d\n", ntohs(address.sin_port));
    fflush(stdout);
    uv_timer_init(loop, &timer);
    uv_timer_start(&timer, on_slot, 0, 0);
}

static void connect_next(uv_loop_t *loop);

static void on_connected(uv_connect_t *request, int status)
{
    require(status);
    begin_reading((client_t *)request->handle);
    connect_next(request->handle->loop);
}

static void connect_next(uv_loop_t *loop)
{
    if (client_count == wanted_clients) {
        fputs("measuring\n", stderr);
        return;
    }
    client_t *client = &clients[client_count];
    client->answers = client_count++ < wanted_senders;
    uv_tcp_init(loop, &client->socket);
    require(uv_tcp_connect(&client->request, &client->socket, (struct sockaddr *)&address,
                           on_connected));
}

static void on_input(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    (void)buffer;
    if (size < 0) {
        uv_stop(stream->loop);
    }
}

int main(int argc, char **argv)
{
    int64_t port = 0, count = 0, senders = 0;
    bool serves = argc == 2 && strcmp(argv[1], "serve") == 0;
    if (!serves && (argc != 5 || !text_to_integer(argv[2], 1, UINT16_MAX, &port) ||
                    !text_to_integer(argv[3], 1, CLIENTS_MAX, &count) ||
                    !text_to_integer(argv[4], 0, count, &senders))) {
        fputs("Usage: floor serve | floor clients PORT COUNT SENDERS\n", stderr);
        return 2;
    }
    signal(SIGPIPE, SIG_IGN);
    clients = alloc_zeroed(CLIENTS_MAX, sizeof *clients);
    wanted_clients = (int32_t)count;
    wanted_senders = (int32_t)senders;
    uv_ip4_addr("127.0.0.1", (int)port, &address);
    uv_loop_t *loop = uv_default_loop();
    uv_pipe_t input;
    uv_pipe_init(loop, &input, 0);
    require(uv_pipe_open(&input, 0));
    require(uv_read_start((uv_stream_t *)&input, lend_buffer, on_input));
    if (serves) {
        serve(loop);
    } else {
        connect_next(loop);
    }
    uv_run(loop, UV_RUN_DEFAULT);
    return EXIT_SUCCESS;
}
