#include "server/io/connection.h"

#include "base/alloc.h"
#include "base/prefetch.h"
#include "platform/system.h"
#include "platform/tls.h"
#include "server/core/net/work.h"
#include "server/io/ip_text.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/socket.h>

enum {
    /* Kept small, so that the core notices a slow reader before it is minutes behind. */
    KERNEL_SEND_BUFFER = 16 << 10,
    GOODBYE_MS = 500,
    WRITES_MAX = 16, /* the core's output waits for the last write; this is for what TLS adds */
    HANDSHAKE_STEPS_AT_ONCE = 48,
    SHARED_BUFFER_MAX = 64 << 10,
    OWN_BUFFER_MAX = 128,
};

/* How long a refusal waits to learn how it must be sent. */
#define GREETING_TIME SECONDS(2)

typedef enum { STAGE_SILENT, STAGE_SHAKING_HANDS, STAGE_OPEN, STAGE_ENDED } stage_t;

typedef struct {
    uv_tcp_t socket;
    uv_timer_t timer;
    micros_t timer_due;
    uv_shutdown_t shutdown;
    int open_handles;
    connection_set_t *set;
    list_t node;
    admission_t admission;
    bytes_t last_words; /* what the core left to be sent */
    bytes_t waiting;    /* of a handshake, until it is the address's turn */
    micros_t accepted;

    /* All that a tick needs lies together, so that it is fetched at once. */
    peer_t *peer; /* NULL once the core is done with it, or it has turned out to be HTTP */
    http_connection_t *http_connection; /* NULL once it is over */
    bool has_spoken;
    uv_os_fd_t descriptor;
    stage_t stage;
    tls_t *tls;     /* NULL on a plain connection */
    int32_t writes; /* in flight */
} socket_connection_t;

typedef struct {
    uv_write_t request;
    bytes_t bytes;
} write_t;

static uv_stream_t *stream_of(socket_connection_t *connection)
{
    return (uv_stream_t *)&connection->socket;
}

static void on_closed(uv_handle_t *handle)
{
    socket_connection_t *connection = handle->data;
    if (--connection->open_handles == 0) {
        connection_set_t *set = connection->set;
        tls_destroy(connection->tls);
        bytes_free(&connection->last_words);
        bytes_free(&connection->waiting);
        list_remove(&connection->node);
        free(connection);
        set->on_connection_freed(set);
    }
}

static bool is_in_use(const socket_connection_t *connection)
{
    return connection->peer || connection->http_connection;
}

static void release_user(socket_connection_t *connection)
{
    if (connection->peer) {
        server_disconnect(connection->set->server, connection->peer, system_now());
        connection->peer = NULL;
    }
    if (connection->http_connection) {
        http_connection_close(connection->http_connection, system_now());
        connection->http_connection = NULL;
    }
}

static void close_now(socket_connection_t *connection)
{
    release_user(connection);
    connection->stage = STAGE_ENDED;
    if (!uv_is_closing((uv_handle_t *)&connection->socket)) {
        server_release(connection->set->server, &connection->admission, system_now());
        connection->descriptor = -1;
        uv_close((uv_handle_t *)&connection->socket, on_closed);
        uv_close((uv_handle_t *)&connection->timer, on_closed);
    }
}

static void on_goodbye_overdue(uv_timer_t *timer)
{
    close_now(timer->data);
}

static void on_shut_down(uv_shutdown_t *request, int status)
{
    if (status < 0) {
        close_now(request->handle->data);
    }
}

static void on_written(uv_write_t *request, int status)
{
    socket_connection_t *connection = request->handle->data;
    write_t *write = (write_t *)request;
    bytes_free(&write->bytes);
    free(write);
    connection->writes--;
    if (is_in_use(connection)) {
        if (status < 0) {
            close_now(connection);
        } else {
            connection_flush(connection);
        }
        connection->set->wake(connection->set);
    }
}

/* uv_try_write() goes through the kernel's layer for files, which this skips. Negative on failure.
 */
static ssize_t send_now(const socket_connection_t *connection, const bytes_t *bytes)
{
    ssize_t sent = send(connection->descriptor, bytes->data, bytes->size, 0);
    bool is_full = sent < 0 && (errno == EAGAIN || errno == ENOBUFS || errno == EINTR);
    return is_full ? 0 : sent;
}

/* What the kernel will not take now is handed to libuv. */
static bool write_output(socket_connection_t *connection, bytes_t *output)
{
    if (output->size == 0) {
        return true;
    }
    ssize_t written = connection->writes == 0 ? send_now(connection, output) : 0;
    if (written < 0) {
        return false;
    }
    bytes_drop_front(output, (size_t)written);
    if (output->size == 0) {
        return true;
    }
    write_t *write = alloc_zeroed(1, sizeof *write);
    write->bytes = *output;
    *output = (bytes_t){0};
    uv_buf_t buffer = uv_buf_init((char *)write->bytes.data, (unsigned)write->bytes.size);
    if (uv_write(&write->request, stream_of(connection), &buffer, 1, on_written) != 0) {
        bytes_free(&write->bytes);
        free(write);
        return false;
    }
    return ++connection->writes <= WRITES_MAX;
}

static void empty_shared(bytes_t *shared)
{
    shared->size = 0;
    if (shared->capacity > SHARED_BUFFER_MAX) {
        bytes_free(shared);
    }
}

/* Takes all of the output, in one write. */
static bool send_output(socket_connection_t *connection, bytes_t *output, bool is_last)
{
    if (!connection->tls) {
        return write_output(connection, output);
    }
    bytes_t *wire = &connection->set->sealed;
    bool sent = tls_send(connection->tls, bytes_span(output), wire);
    output->size = 0;
    if (sent && is_last) {
        tls_end(connection->tls, wire);
    }
    sent = sent && write_output(connection, wire);
    empty_shared(wire);
    return sent;
}

/* Closing a socket with unread bytes resets it, which can destroy the refusal on its way. So this
 * ends our half, and reads on until the other end closes or the time is up. */
static void end_own_half(socket_connection_t *connection)
{
    release_user(connection);
    connection->stage = STAGE_ENDED;
    if (uv_shutdown(&connection->shutdown, stream_of(connection), on_shut_down) == 0) {
        uv_timer_start(&connection->timer, on_goodbye_overdue, GOODBYE_MS, 0);
    } else {
        close_now(connection);
    }
}

static void say_goodbye(socket_connection_t *connection)
{
    if (send_output(connection, &connection->last_words, true)) {
        end_own_half(connection);
    } else {
        close_now(connection);
    }
}

static void on_greeting_overdue(uv_timer_t *timer)
{
    socket_connection_t *connection = timer->data;
    if (connection->stage != STAGE_SHAKING_HANDS) {
        say_goodbye(connection);
    } else {
        close_now(connection);
    }
}

static void set_timer(socket_connection_t *connection, uv_timer_cb callback, micros_t due,
                      micros_t now)
{
    connection->timer_due = due;
    uv_timer_start(&connection->timer, callback,
                   (uint64_t)(max_i64(0, due - now) / MILLISECONDS(1) + 1), 0);
}

/* The core may refuse a client before its first byte, or in the middle of its handshake. */
static void part(socket_connection_t *connection, const bytes_t *output)
{
    /* A browser keeps spare connections, and would take a refusal for its next request's answer. */
    if (connection->has_spoken || system_now() < connection->accepted + GREETING_TIME) {
        bytes_add(&connection->last_words, output->data, output->size);
    }
    release_user(connection);
    if (connection->stage == STAGE_OPEN) {
        say_goodbye(connection);
    } else {
        set_timer(connection, on_greeting_overdue, connection->accepted + GREETING_TIME,
                  system_now());
    }
}

static void on_http_due(uv_timer_t *timer)
{
    socket_connection_t *connection = timer->data;
    connection->timer_due = NEVER;
    if (http_connection_advance(connection->http_connection, system_now())) {
        connection_flush(connection);
    } else {
        close_now(connection);
    }
    connection->set->wake(connection->set);
}

static void flush_http(socket_connection_t *connection)
{
    http_connection_t *http_connection = connection->http_connection;
    bytes_t *framed = &connection->set->framed;
    micros_t now = system_now();
    for (bool has_more = true; has_more && connection->writes == 0;) {
        has_more = http_connection_write(http_connection, framed, now);
        bool sent = framed->size == 0 || send_output(connection, framed, false);
        empty_shared(framed);
        if (!sent) {
            close_now(connection);
            return;
        }
    }
    http_connection_notice_peer(http_connection, now);
    if (connection->writes == 0 && http_connection_is_over(http_connection)) {
        say_goodbye(connection);
    } else if (http_connection_deadline(http_connection) != connection->timer_due) {
        set_timer(connection, on_http_due, http_connection_deadline(http_connection), now);
    }
}

static void flush_peer(socket_connection_t *connection)
{
    peer_t *peer = connection->peer;
    bytes_t *output = peer_output(peer);
    /* libuv queues without limit, so while it holds a write, output waits in the core. */
    bool may_write = connection->stage == STAGE_OPEN && connection->writes == 0;
    if (peer_is_closing(peer)) {
        part(connection, output);
    } else if (may_write && output->size > 0 && !send_output(connection, output, false)) {
        close_now(connection);
    } else if (output->size == 0 && output->capacity > OWN_BUFFER_MAX) {
        /* A maze or a replay is sent once. Freed at once, its buffer serves the next peer. */
        bytes_free(output);
    }
}

void connection_prefetch_flush(peer_t *peer, int32_t distance)
{
    const socket_connection_t *connection = peer_handle(peer);
    if (distance == CONNECTION_PREFETCH_DEPTH) {
        prefetch(&connection->peer, sizeof *connection - offsetof(socket_connection_t, peer));
        prefetch(peer_output(peer)->data, 1);
    } else if (distance > 1) {
        prefetch(connection->tls, 1);
    } else if (connection->tls) {
        tls_prefetch(connection->tls);
    }
}

void connection_flush(void *handle)
{
    socket_connection_t *connection = handle;
    if (connection->http_connection) {
        flush_http(connection);
    } else {
        flush_peer(connection);
    }
}

/* The bytes inside any TLS. Their first one tells the game from whatever else the port serves. */
static void deliver(socket_connection_t *connection, span_t bytes)
{
    connection_set_t *set = connection->set;
    if (bytes.size == 0) {
        return;
    }
    if (!connection->has_spoken && http_is_first_byte(bytes.data[0]) && !set->closing) {
        release_user(connection);
        bytes_free(&connection->last_words);
        connection->http_connection = http_connection_open(
            set->web, connection, &connection->admission, connection->tls, connection->accepted);
    }
    connection->has_spoken = true;
    if (connection->http_connection) {
        http_connection_receive(connection->http_connection, bytes, system_now());
    } else if (connection->peer) {
        server_receive(set->server, connection->peer, bytes, system_now());
    } else {
        say_goodbye(connection);
    }
}

static void decrypt(socket_connection_t *connection, span_t received)
{
    bytes_t plain = {0};
    bytes_t wire = {0};
    error_text_t error;
    tls_state_t state = tls_receive(connection->tls, received, &plain, &wire, &error);
    if (!write_output(connection, &wire)) {
        close_now(connection);
    } else if (state == TLS_OPEN || (state == TLS_ENDED && plain.size > 0)) {
        connection->stage = STAGE_OPEN;
        if (connection->peer) {
            peer_set_private(connection->peer);
        }
        deliver(connection, bytes_span(&plain));
    }
    if (state == TLS_ENDED && connection->http_connection) {
        http_connection_end_input(connection->http_connection, system_now());
    } else if ((state == TLS_ENDED || state == TLS_BROKEN) && connection->stage != STAGE_ENDED) {
        end_own_half(connection);
    }
    bytes_free(&plain);
    bytes_free(&wire);
}

static void shake_hands(socket_connection_t *connection, span_t bytes)
{
    net_t *net = server_net(connection->set->server, system_now());
    micros_t started = work_start_timing(net);
    connection->set->handshake_steps++;
    decrypt(connection, bytes);
    work_count_handshake(net, connection->admission.ip_usage, started);
}

static void start_reading(socket_connection_t *connection);

static void on_handshake_due(uv_timer_t *timer)
{
    socket_connection_t *connection = timer->data;
    if (connection->set->handshake_steps >= HANDSHAKE_STEPS_AT_ONCE) {
        uv_timer_start(timer, on_handshake_due, 1, 0);
        return;
    }
    connection->timer_due = NEVER;
    start_reading(connection);
    if (connection->stage == STAGE_SHAKING_HANDS) {
        shake_hands(connection, bytes_span(&connection->waiting));
    }
    bytes_free(&connection->waiting);
    connection->set->wake(connection->set);
}

/* Many handshakes at once would hold up the ticks. A client that has been refused does not wait,
 * since its timer is in use. */
static void shake_hands_in_turn(socket_connection_t *connection, span_t bytes)
{
    micros_t now = system_now();
    net_t *net = server_net(connection->set->server, now);
    /* The last step is cheap, and until it is done OpenSSL holds large buffers. */
    bool must_book = connection->peer && !tls_has_sent_finished(connection->tls);
    micros_t wait = must_book ? work_book_handshake(net, connection->admission.ip_usage) : 0;
    if (wait == NEVER) {
        close_now(connection);
        return;
    }
    if (wait == 0 &&
        (!connection->peer || connection->set->handshake_steps < HANDSHAKE_STEPS_AT_ONCE)) {
        shake_hands(connection, bytes);
        return;
    }
    uv_read_stop(stream_of(connection));
    bytes_add(&connection->waiting, bytes.data, bytes.size);
    set_timer(connection, on_handshake_due, now + wait, now);
}

static void receive(socket_connection_t *connection, span_t bytes)
{
    if (connection->stage == STAGE_SILENT && bytes.data[0] == TLS_FIRST_BYTE) {
        connection->tls = tls_accept(connection->set->tls);
        connection->stage = STAGE_SHAKING_HANDS;
    }
    if (connection->stage == STAGE_SHAKING_HANDS) {
        shake_hands_in_turn(connection, bytes);
    } else if (connection->tls) {
        decrypt(connection, bytes);
    } else {
        connection->stage = STAGE_OPEN;
        deliver(connection, bytes);
    }
}

/* libuv calls this just before it reads, so the memory arrives while the kernel works. */
static void on_readable(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    const socket_connection_t *connection = handle->data;
    if (connection->peer) {
        peer_prefetch_self(connection->peer);
    }
    if (connection->tls) {
        tls_prefetch(connection->tls);
    }
    system_lend_buffer(handle, suggested, buffer);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    socket_connection_t *connection = stream->data;
    if (connection->peer) {
        peer_prefetch_room(connection->peer);
    }
    if (size == UV_EOF && connection->http_connection) {
        http_connection_end_input(connection->http_connection, system_now());
    } else if (size < 0) {
        close_now(connection);
    } else if (size > 0 && connection->stage != STAGE_ENDED) {
        receive(connection, (span_t){(const uint8_t *)buffer->base, (size_t)size});
    }
    connection->set->wake(connection->set);
}

static void start_reading(socket_connection_t *connection)
{
    if (uv_read_start(stream_of(connection), on_readable, on_read) != 0) {
        close_now(connection);
    }
}

void connection_accept(uv_stream_t *listening, connection_set_t *set)
{
    socket_connection_t *connection = alloc_zeroed(1, sizeof *connection);
    micros_t now = system_now();
    *connection = (socket_connection_t){.open_handles = 2, .set = set, .accepted = now};
    list_append(&set->connections, &connection->node);
    uv_tcp_init(listening->loop, &connection->socket);
    uv_timer_init(listening->loop, &connection->timer);
    connection->socket.data = connection->timer.data = connection;
    if (uv_accept(listening, stream_of(connection)) == 0) {
        connection->admission =
            server_admit(set->server, ip_address_of_socket(&connection->socket), now);
    }
    if (connection->admission.verdict == ADMISSION_NONE ||
        uv_read_start(stream_of(connection), on_readable, on_read) != 0) {
        close_now(connection);
        return;
    }
    uv_fileno((uv_handle_t *)&connection->socket, &connection->descriptor);
    int send_buffer = KERNEL_SEND_BUFFER;
    uv_send_buffer_size((uv_handle_t *)&connection->socket, &send_buffer);
    uv_tcp_nodelay(&connection->socket, 1);
    connection->peer = server_accept_admitted(set->server, connection, &connection->admission, now);
    if (ip_address_is_loopback(connection->admission.ip)) {
        peer_set_private(connection->peer);
    }
    set->wake(set);
}

void connections_end_http(connection_set_t *set)
{
    LIST_EACH (node, &set->connections) {
        socket_connection_t *connection = LIST_ITEM(node, socket_connection_t, node);
        if (connection->http_connection) {
            end_own_half(connection);
        }
    }
}
