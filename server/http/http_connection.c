/* Requests are served one at a time, and only as fast as their answers are read. So a connection
 * holds no more than its unread input and one response. */
#include "server/http/http_connection.h"

#include "base/alloc.h"
#include "base/lines.h"
#include "server/core/net/rate_limit.h"
#include "server/http/routes.h"
#include "server/http/store_queue.h"
#include "server/http/websocket.h"

#include <stdlib.h>
#include <string.h>

enum { SLICE_SIZE = 16 << 10, UNREAD_MAX = 32 << 10 };

#define REQUEST_RATE ((rate_t){SECONDS(1) / 200, 400})
#define STALL_TIME_MAX SECONDS(15)

/* A request whose address has used its share of the CPU waits, since a class that opens the page
 * together does that for a moment. After the longer time it is refused. */
#define HOLD_STEP MILLISECONDS(20)
#define HOLD_TIME_MAX SECONDS(3)

/* A browser answers pings even while its page's timers are throttled. */
#define PING_AFTER MILLISECONDS(1500)

/* A ping may come this much early, so that the timer need not be set anew for every message. */
#define PING_SLACK MILLISECONDS(400)

/* The part of a connection that a WebSocket no longer needs. */
typedef struct {
    http_connection_t *connection;
    ip_address_t socket; /* the admission may be for a client behind this proxy */
    request_reader_t *reader;
    bytes_t unread;
    bool input_ended;
    micros_t refilled_at;
    bool serving, head_sent;
    bool is_held;
    micros_t held_since;
    bool keep_alive, with_body;
    exchange_t exchange;
} http_t;

struct http_connection {
    web_t *web;
    void *handle;
    admission_t *admission;
    bool has_tls;
    bool ending; /* after the output */
    list_t ready_node;
    micros_t deadline;
    bytes_t output;
    http_t *http; /* NULL after an upgrade */
    websocket_t socket;
    peer_t *peer;
};

static void mark_ready(http_connection_t *connection)
{
    if (list_is_empty(&connection->ready_node)) {
        list_append(&connection->web->ready, &connection->ready_node);
    }
}

void *http_take_ready(web_t *web)
{
    if (list_is_empty(&web->ready)) {
        return NULL;
    }
    http_connection_t *connection = LIST_ITEM(web->ready.next, http_connection_t, ready_node);
    list_remove(&connection->ready_node);
    return connection->handle;
}

static const server_config_t *config_of(const http_connection_t *connection)
{
    return server_config(connection->web->server);
}

static micros_t request_time_max(const http_connection_t *connection)
{
    return SECONDS(config_of(connection)->limits.handshake_seconds);
}

http_connection_t *http_connection_open(web_t *web, void *handle, admission_t *admission,
                                        bool has_tls, micros_t opened)
{
    http_connection_t *connection = alloc_zeroed(1, sizeof *connection);
    *connection = (http_connection_t){
        .web = web, .handle = handle, .admission = admission, .has_tls = has_tls};
    list_init(&connection->ready_node);
    connection->deadline = opened + request_time_max(connection);
    connection->http = alloc_zeroed(1, sizeof *connection->http);
    connection->http->connection = connection;
    connection->http->socket = admission->ip;
    connection->http->reader = request_reader_create();
    web->connections++;
    return connection;
}

static void free_http(http_connection_t *connection)
{
    http_t *http = connection->http;
    if (http) {
        store_queue_forget(&http->exchange);
        response_free(&http->exchange.response);
        request_reader_destroy(http->reader);
        bytes_free(&http->unread);
        free(http);
        connection->http = NULL;
    }
}

static void release_peer(http_connection_t *connection, micros_t now)
{
    if (connection->peer) {
        server_disconnect(connection->web->server, connection->peer, now);
        connection->peer = NULL;
        connection->web->websockets--;
    }
}

void http_connection_close(http_connection_t *connection, micros_t now)
{
    release_peer(connection, now);
    free_http(connection);
    websocket_free(&connection->socket);
    bytes_free(&connection->output);
    list_remove(&connection->ready_node);
    connection->web->connections--;
    free(connection);
}

static void end_game(http_connection_t *connection, micros_t now)
{
    release_peer(connection, now);
    connection->ending = true;
    connection->deadline = now + SECONDS(1);
    mark_ready(connection);
}

static void receive_frames(http_connection_t *connection, span_t bytes, micros_t now)
{
    bytes_t plain = {0};
    if (websocket_receive(&connection->socket, bytes, &plain, &connection->output, now)) {
        peer_hear(connection->peer, now);
        mark_ready(connection);
    }
    if (plain.size > 0) {
        server_receive(connection->web->server, connection->peer, bytes_span(&plain), now);
    }
    bytes_free(&plain);
    micros_t postponed_by = now + PING_AFTER - connection->deadline;
    if (postponed_by < 0 || postponed_by > PING_SLACK) {
        connection->deadline = now + PING_AFTER;
    }
    if (connection->socket.ended) {
        end_game(connection, now);
    }
}

static void write_frames(http_connection_t *connection, bytes_t *out, micros_t now)
{
    bytes_t *game = peer_output(connection->peer);
    websocket_send(&connection->socket, bytes_span(game), out);
    game->size = 0;
    if (peer_is_closing(connection->peer)) {
        websocket_close(&connection->socket, WEBSOCKET_CLOSE_NORMAL, "", out);
        end_game(connection, now);
    }
}

/* Even a client that is not admitted gets its upgrade, and then a refusal in the game's protocol.
 * That is because a browser does not tell its page why an upgrade failed. */
static void upgrade(http_connection_t *connection, micros_t now)
{
    http_t *http = connection->http;
    server_t *server = connection->web->server;
    connection->peer =
        server_accept_admitted(server, connection->handle, connection->admission, now);
    if (http->exchange.client.is_private) {
        peer_set_private(connection->peer);
    }
    connection->web->websockets++;
    connection->web->responses[1]++;
    receive_frames(connection, bytes_span(&http->unread), now);
    if (http->input_ended) {
        end_game(connection, now);
    }
    free_http(connection);
}

static void on_answered(exchange_t *exchange)
{
    mark_ready(LIST_ITEM(exchange, http_t, exchange)->connection);
}

static void begin_response(http_connection_t *connection, const request_t *request, micros_t now)
{
    http_t *http = connection->http;
    http->exchange = (exchange_t){.web = connection->web,
                                  .request = request,
                                  .now = now,
                                  .refusal_status = 404,
                                  .on_answered = on_answered};
    http->serving = true;
    http->head_sent = false;
    http->keep_alive = false;
    http->with_body = !request || request->method != METHOD_HEAD;
    connection->deadline = now + STALL_TIME_MAX;
}

static void serve_or_hold(http_connection_t *connection, micros_t now)
{
    http_t *http = connection->http;
    http->exchange.now = now;
    http->is_held = now - http->held_since < HOLD_TIME_MAX && routes_must_wait(&http->exchange);
    connection->deadline = now + (http->is_held ? HOLD_STEP : STALL_TIME_MAX);
    if (!http->is_held) {
        routes_serve(&http->exchange, connection->admission);
    }
}

static void serve(http_connection_t *connection, const request_t *request, micros_t now)
{
    http_t *http = connection->http;
    const server_config_t *config = config_of(connection);
    response_t *response = &http->exchange.response;
    begin_response(connection, request, now);
    http->exchange.client = client_of(request, http->socket, connection->has_tls, config);
    ip_address_t ip = http->exchange.client.ip;
    if (memcmp(&ip, &connection->admission->ip, sizeof ip) != 0) {
        server_forward(connection->web->server, connection->admission, ip, now);
    }
    if (request->refusal) {
        response_fail(response, request->refusal, "%s", request->error.text);
    } else if (config->http.enabled && strcmp(request->path, "/ws") == 0) {
        if (websocket_accept(request, &connection->output, response)) {
            upgrade(connection, now);
        }
    } else if (!rate_limit_spend(&http->refilled_at, REQUEST_RATE, 1, now)) {
        response_fail(response, 429, "a connection can make 200 requests a second");
    } else {
        http->keep_alive =
            request->keep_alive && connection->admission->verdict == ADMISSION_GRANTED;
        http->held_since = now;
        serve_or_hold(connection, now);
    }
}

static void read_request(http_connection_t *connection, micros_t now)
{
    http_t *http = connection->http;
    bool was_idle = http->refilled_at > 0 && !request_is_begun(http->reader);
    span_t rest = bytes_span(&http->unread);
    const request_t *request = request_read(http->reader, &rest);
    bytes_drop_front(&http->unread, http->unread.size - rest.size);
    if (http->unread.size == 0) {
        bytes_free(&http->unread);
    }
    if (request) {
        serve(connection, request, now);
    } else if (http->input_ended) {
        connection->ending = true;
    } else if (was_idle && request_is_begun(http->reader)) {
        connection->deadline = now + request_time_max(connection);
    }
}

static void write_body(response_t *response, bytes_t *out)
{
    span_t *lasting = &response->lasting_body;
    size_t size = lasting->size < SLICE_SIZE ? lasting->size : SLICE_SIZE;
    if (size > 0) {
        bytes_add(out, lasting->data, size);
        *lasting = span_skip(*lasting, size);
    }
    bytes_add(out, response->body.data, response->body.size);
    response->body.size = 0;
}

static void write_response(http_connection_t *connection, bytes_t *out, micros_t now)
{
    http_t *http = connection->http;
    const server_config_t *config = config_of(connection);
    response_t *response = &http->exchange.response;
    if (http->head_sent && response->status >= 400) {
        /* It is too late for an error status, so the client gets a body that is cut short. */
        connection->ending = true;
        return;
    }
    if (!http->head_sent) {
        http->head_sent = true;
        response_add_head(out, response, http->keep_alive,
                          config->date ? config->date(config->context) : 0);
        connection->web->responses[response->status ? response->status / 100 : 2]++;
    }
    if (http->with_body) {
        write_body(response, out);
    }
    connection->deadline = now + STALL_TIME_MAX;
    if (!http->with_body || response->lasting_body.size + response->owed == 0) {
        response_free(response);
        http->serving = false;
        connection->ending = !http->keep_alive;
    } else if (response->owed > 0) {
        http->exchange.now = now;
        http->exchange.ask_for_more(&http->exchange);
    }
}

void http_connection_receive(http_connection_t *connection, span_t bytes, micros_t now)
{
    http_t *http = connection->http;
    if (connection->ending || (http && http->input_ended)) {
        return;
    }
    if (!http) {
        receive_frames(connection, bytes, now);
        return;
    }
    /* Whoever pipelines more than this is answered up to here, and must ask again for the rest. */
    size_t room = UNREAD_MAX - http->unread.size;
    http->input_ended = bytes.size > room;
    bytes_add(&http->unread, bytes.data, bytes.size > room ? room : bytes.size);
    mark_ready(connection);
}

void http_connection_end_input(http_connection_t *connection, micros_t now)
{
    if (connection->http) {
        connection->http->input_ended = true;
        mark_ready(connection);
    } else if (!connection->ending) {
        end_game(connection, now);
    }
}

bool http_connection_write(http_connection_t *connection, bytes_t *out, micros_t now)
{
    if (connection->http && !connection->http->serving && !connection->ending) {
        if (connection->http->head_sent) { /* and now the last of that response has gone too */
            connection->http->head_sent = false;
            connection->deadline = now + SECONDS(config_of(connection)->http.idle_seconds);
        }
        read_request(connection, now);
    }
    if (connection->output.size > 0) {
        bytes_add(out, connection->output.data, connection->output.size);
        bytes_free(&connection->output);
    }
    if (connection->peer) {
        write_frames(connection, out, now);
    } else if (connection->http && connection->http->serving && !connection->http->is_held &&
               !connection->http->exchange.store_call && !connection->ending) {
        write_response(connection, out, now);
        return true;
    }
    return false;
}

void http_connection_notice_peer(http_connection_t *connection, micros_t now)
{
    if (connection->peer && peer_is_closing(connection->peer)) {
        write_frames(connection, &connection->output, now);
    }
}

bool http_connection_is_over(const http_connection_t *connection)
{
    return connection->ending && connection->output.size == 0;
}

micros_t http_connection_deadline(const http_connection_t *connection)
{
    return connection->deadline;
}

bool http_connection_advance(http_connection_t *connection, micros_t now)
{
    http_t *http = connection->http;
    if (now < connection->deadline) {
        return true;
    }
    if (http && http->is_held && !connection->ending) {
        serve_or_hold(connection, now);
        return true;
    }
    if (connection->ending || (http && (http->serving || http->head_sent))) {
        return false;
    }
    if (!http) {
        if (connection->output.size == 0) {
            websocket_ping(&connection->socket, &connection->output);
        }
        connection->deadline = now + PING_AFTER;
    } else if (request_is_begun(http->reader)) {
        begin_response(connection, NULL, now);
        server_note_refusal(connection->web->server, REASON_HANDSHAKE, now);
        response_fail(&http->exchange.response, 408, "the request did not arrive within %d s",
                      config_of(connection)->limits.handshake_seconds);
    } else {
        connection->ending = true;
    }
    mark_ready(connection);
    return true;
}
