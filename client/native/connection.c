#include "client/native/connection.h"

#include "base/alloc.h"
#include "client/native/known_hosts.h"
#include "platform/host_key.h"
#include "platform/ip.h"
#include "platform/system.h"
#include "platform/tls.h"

#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* The connector looks a host up, and connects to the first of its addresses that answers. */

enum { ADDRESSES_MAX = 6, LOOKUP_POLL_MS = 2 };

/* glibc waits 5 s for each name server, so this lets it get to the third. */
enum { LOOKUP_SECONDS = 12 };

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

/* It calls on_connected() later, once, and is then gone. Only its lookup has a time limit. */
typedef struct {
    uv_timer_t poll;
    lookup_t *lookup;
    uint64_t lookup_ends; /* on the loop's clock */
    attempt_t *attempts[ADDRESSES_MAX];
    int error; /* the most useful one so far */
    connection_t *connection;
} connector_t;

static void on_looked_up(connection_t *connection);
static void on_connected(connection_t *connection, uv_tcp_t *socket, bool refused, const char *why);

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

static void connector_close_socket(uv_tcp_t *socket)
{
    uv_close((uv_handle_t *)socket, free_handle);
}

static void connector_cancel(connector_t *connector)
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
    on_connected(connector->connection, socket, connector->error == UV_ECONNREFUSED, why);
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
    bool is_answered = atomic_load(&connector->lookup->holders) == 1;
    if (!is_answered && uv_now(timer->loop) < connector->lookup_ends) {
        return;
    }
    uv_timer_stop(timer);
    if (!is_answered || lookup->status == EAI_AGAIN) {
        finish(connector, NULL,
               "no name server answered, so the name could not be looked up; check this "
               "computer's network, or give the address in numbers");
    } else if (lookup->status == 0) {
        on_looked_up(connector->connection);
        connect_to_all(connector, lookup->found);
    } else {
        finish(connector, NULL, "no computer of that name was found");
    }
}

static connector_t *connector_start(uv_loop_t *loop, const address_t *address,
                                    connection_t *connection)
{
    connector_t *connector = alloc_zeroed(1, sizeof *connector);
    connector->connection = connection;
    connector->lookup = alloc_zeroed(1, sizeof *connector->lookup);
    connector->lookup->address = *address;
    atomic_init(&connector->lookup->holders, 2);
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, connector->lookup) == 0) {
        pthread_detach(thread);
    } else {
        look_up(connector->lookup);
    }
    uv_update_time(loop);
    connector->lookup_ends = uv_now(loop) + (uint64_t)LOOKUP_SECONDS * 1000;
    uv_timer_init(loop, &connector->poll);
    uv_timer_start(&connector->poll, on_poll, LOOKUP_POLL_MS, LOOKUP_POLL_MS);
    return connector;
}

/* The connection itself */

/* Counted from the end of the lookup. It is a little shorter than the session's own time limit,
 * because this error message says more. */
enum { HANDSHAKE_MS = 3800 };

struct connection {
    uv_timer_t deadline; /* first, so that freeing the timer frees this */
    address_t address;
    connection_events_t events;
    security_t earlier, security;
    connector_t *connector;
    uv_tcp_t *socket;
    tls_t *tls;
    bool open;
    bool is_local;
    bool lacks_tls; /* it is on loopback, and its answer to the handshake was something else */
    bytes_t wire;   /* encrypted, and not yet taken by the kernel */
};

static void disconnect(connection_t *connection)
{
    if (connection->connector) {
        connector_cancel(connection->connector);
    }
    if (connection->socket) {
        connector_close_socket(connection->socket);
    }
    uv_timer_stop(&connection->deadline);
    connection->connector = NULL;
    connection->socket = NULL;
    connection->open = false;
}

static void end(connection_t *connection, connection_end_t how, const char *why)
{
    disconnect(connection);
    connection->events.ended(connection->events.context, how, why);
}

static void report_lost(connection_t *connection, const char *why)
{
    error_text_t error;
    bool shaking_hands = connection->tls && !connection->open;
    error_set(&error, shaking_hands ? "the TLS handshake failed (%s)" : "%s", why);
    end(connection, CONNECTION_LOST, error.text);
}

static void write_some(connection_t *connection, bytes_t *bytes)
{
    if (bytes->size > 0) {
        uv_buf_t buffer = uv_buf_init((char *)bytes->data, (unsigned)bytes->size);
        int written = uv_try_write((uv_stream_t *)connection->socket, &buffer, 1);
        bytes_drop_front(bytes, written > 0 ? (size_t)written : 0);
    }
}

static void report_open(connection_t *connection)
{
    uv_timer_stop(&connection->deadline);
    connection->open = true;
    connection->events.opened(connection->events.context);
}

bool connection_leads_to_own_server(const connection_t *connection)
{
    struct sockaddr_storage peer = {0};
    int size = sizeof peer;
    return connection->is_local &&
           uv_tcp_getpeername(connection->socket, (struct sockaddr *)&peer, &size) == 0 &&
           host_key_is_offered((struct sockaddr *)&peer);
}

/* Nobody asked for TLS here. It is used only to learn which server this is. */
static bool tls_is_optional(const connection_t *connection)
{
    return connection->is_local && connection->address.transport == TRANSPORT_AUTOMATIC;
}

/* On loopback, different servers use the same port over time, so certificates are not remembered.
 * That is safe for a name's secret, which is tied to the certificate. A password is not tied to it,
 * so before one is sent to another user's server, the certificate is checked. */
static bool takes_any_certificate(const connection_t *connection)
{
    return tls_is_optional(connection) &&
           (!connection->address.is_confidential || connection_leads_to_own_server(connection));
}

/* The address is not on the certificate, but the old one and the new have the same public name. */
static bool is_renewal(const connection_t *connection)
{
    const security_t *security = &connection->security;
    char name[HOST_SIZE];
    return security->certificate_changed && !security->was_public &&
           public_name_recall(security->remembered, name) &&
           tls_is_valid_for(connection->tls, name);
}

static bool is_trusted(connection_t *connection, error_text_t *error)
{
    const address_t *address = &connection->address;
    security_t *security = &connection->security;
    bool is_public = tls_is_valid_for(connection->tls, address->host);
    if (!known_hosts_check(address, is_public, &connection->earlier, security, error) &&
        !(is_renewal(connection) && known_hosts_renew(address, security, error))) {
        return false;
    }
    char name[HOST_SIZE];
    if (!public_name_recall(security->fingerprint, name) &&
        tls_public_name(connection->tls, name, sizeof name)) {
        public_name_remember(security->fingerprint, name);
    }
    return true;
}

static void check_certificate(connection_t *connection)
{
    error_text_t error;
    tls_fingerprint(connection->tls, connection->security.fingerprint);
    if (takes_any_certificate(connection)) {
        connection->security.kind = SECURITY_LOOPBACK;
        report_open(connection);
    } else if (is_trusted(connection, &error)) {
        report_open(connection);
    } else {
        end(connection, CONNECTION_DISTRUSTED, error.text);
    }
}

/* Something else has that port, and its plain answer tells best what it is. It is sent nothing
 * private. */
static void reconnect_without_tls(connection_t *connection)
{
    disconnect(connection);
    tls_destroy(connection->tls);
    connection->tls = NULL;
    connection->wire.size = 0;
    connection->lacks_tls = true;
    connection->connector =
        connector_start(connection->deadline.loop, &connection->address, connection);
}

/* Any event may close the connection, whose memory lasts until the loop has closed its timer. */
static void decrypt(connection_t *connection, span_t received)
{
    bytes_t plain = {0};
    error_text_t error = {"the other end closed it"};
    tls_state_t state = tls_receive(connection->tls, received, &plain, &connection->wire, &error);
    write_some(connection, &connection->wire);
    if (state == TLS_OPEN && !connection->open) {
        check_certificate(connection);
    }
    if (connection->open && plain.size > 0) {
        connection->events.received(connection->events.context, bytes_span(&plain));
    }
    if (connection->socket && state == TLS_BROKEN && !connection->open &&
        tls_is_optional(connection)) {
        reconnect_without_tls(connection);
    } else if (connection->socket && (state == TLS_ENDED || state == TLS_BROKEN)) {
        if (state == TLS_BROKEN && !connection->open) {
            error_set(&error, "it does not seem to speak TLS 1.3: %s", error.text);
        }
        report_lost(connection, error.text);
    }
    bytes_free(&plain);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    connection_t *connection = stream->data;
    span_t received = {(const uint8_t *)buffer->base, (size_t)size};
    if (size < 0) {
        report_lost(connection,
                    size == UV_EOF ? "the other end closed it" : uv_strerror((int)size));
    } else if (size > 0 && connection->tls) {
        decrypt(connection, received);
    } else if (size > 0) {
        connection->events.received(connection->events.context, received);
    }
}

static void on_connected(connection_t *connection, uv_tcp_t *socket, bool refused, const char *why)
{
    connection->connector = NULL;
    connection->socket = socket;
    if (!socket) {
        end(connection, refused ? CONNECTION_REFUSED : CONNECTION_LOST, why);
        return;
    }
    socket->data = connection;
    uv_read_start((uv_stream_t *)socket, system_lend_buffer, on_read);
    bool local = connection->is_local = ip_peer_is_loopback(socket);
    transport_t transport = connection->address.transport;
    if (transport == TRANSPORT_PLAIN ||
        (local && (transport == TRANSPORT_PLAIN_ON_LOOPBACK || connection->lacks_tls))) {
        connection->security.kind =
            local && !connection->lacks_tls ? SECURITY_LOOPBACK : SECURITY_PLAIN;
        report_open(connection);
    } else {
        connection->tls = tls_connect(connection->address.host, &connection->wire);
        write_some(connection, &connection->wire);
    }
}

static void on_deadline(uv_timer_t *timer)
{
    connection_t *connection = (connection_t *)timer;
    if (connection->tls && !tls_is_optional(connection)) {
        report_lost(connection, "no answer came in time");
    }
}

static void on_looked_up(connection_t *connection)
{
    uv_timer_start(&connection->deadline, on_deadline, HANDSHAKE_MS, 0);
}

connection_t *connection_open(uv_loop_t *loop, const address_t *address, const security_t *earlier,
                              connection_events_t events)
{
    connection_t *connection = alloc_zeroed(1, sizeof *connection);
    connection->address = *address;
    connection->earlier = *earlier;
    connection->events = events;
    connection->connector = connector_start(loop, address, connection);
    uv_timer_init(loop, &connection->deadline);
    return connection;
}

static void on_closed(uv_handle_t *timer)
{
    connection_t *connection = (connection_t *)timer;
    tls_destroy(connection->tls);
    bytes_free(&connection->wire);
    free(connection);
}

void connection_close(connection_t *connection)
{
    disconnect(connection);
    uv_close((uv_handle_t *)&connection->deadline, on_closed);
}

bool connection_is_looking_up(const connection_t *connection)
{
    return connection->connector && uv_is_active((const uv_handle_t *)&connection->connector->poll);
}

bool connection_is_open(const connection_t *connection)
{
    return connection->open;
}

const security_t *connection_security(const connection_t *connection)
{
    return &connection->security;
}

bool connection_write(connection_t *connection, bytes_t *output)
{
    if (!connection->open) {
        return true;
    }
    if (connection->tls && connection->wire.size == 0 &&
        tls_send(connection->tls, bytes_span(output), &connection->wire)) {
        output->size = 0;
    }
    write_some(connection, connection->tls ? &connection->wire : output);
    return output->size == 0 && connection->wire.size == 0;
}
