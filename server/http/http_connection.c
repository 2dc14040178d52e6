/* Requests are served one at a time, and only as fast as their answers are read. So a visit holds
 * no more than its unread input and one response. */
#include "base/alloc.h"
#include "server/core/net/rate_limit.h"
#include "server/http/store_queue.h"
#include "server/http/websocket.h"

#include <stdlib.h>
#include <string.h>

enum { SLICE_SIZE = 16 << 10, UNREAD_MAX = 32 << 10 };

#define REQUEST_RATE ((rate_t){SECONDS(1) / 200, 400})
#define STALL_TIME_MAX SECONDS(15)

/* A browser answers pings even while its page's timers are throttled. */
#define PING_AFTER MILLISECONDS(1500)

/* The part of a visit that a WebSocket no longer needs. */
typedef struct {
    http_connection_t *http_connection;
    ip_address_t socket; /* the pass may be for whoever is behind it */
    request_reader_t *reader;
    bytes_t unread;
    bool input_ended;
    micros_t refilled_at;
    bool serving, head_sent;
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

static void mark_ready(http_connection_t *http_connection)
{
    if (list_is_empty(&http_connection->ready_node)) {
        list_append(&http_connection->web->ready, &http_connection->ready_node);
    }
}

void *web_take_ready(web_t *web)
{
    if (list_is_empty(&web->ready)) {
        return NULL;
    }
    http_connection_t *http_connection = LIST_ITEM(web->ready.next, http_connection_t, ready_node);
    list_remove(&http_connection->ready_node);
    return http_connection->handle;
}

static const server_config_t *config_of(const http_connection_t *http_connection)
{
    return server_config(http_connection->web->server);
}

static micros_t request_time_max(const http_connection_t *http_connection)
{
    return SECONDS(config_of(http_connection)->limits.handshake_seconds);
}

http_connection_t *http_connection_open(web_t *web, void *handle, admission_t *admission,
                                        bool has_tls, micros_t opened)
{
    http_connection_t *http_connection = alloc_zeroed(1, sizeof *http_connection);
    *http_connection = (http_connection_t){
        .web = web, .handle = handle, .admission = admission, .has_tls = has_tls};
    list_init(&http_connection->ready_node);
    http_connection->deadline = opened + request_time_max(http_connection);
    http_connection->http = alloc_zeroed(1, sizeof *http_connection->http);
    http_connection->http->http_connection = http_connection;
    http_connection->http->socket = admission->ip;
    http_connection->http->reader = request_reader_create();
    web->visits++;
    return http_connection;
}

static void free_http(http_connection_t *http_connection)
{
    http_t *http = http_connection->http;
    if (http) {
        store_queue_forget(&http->exchange);
        response_free(&http->exchange.response);
        request_reader_destroy(http->reader);
        bytes_free(&http->unread);
        free(http);
        http_connection->http = NULL;
    }
}

static void release_peer(http_connection_t *http_connection, micros_t now)
{
    if (http_connection->peer) {
        server_disconnect(http_connection->web->server, http_connection->peer, now);
        http_connection->peer = NULL;
        http_connection->web->websockets--;
    }
}

void http_connection_close(http_connection_t *http_connection, micros_t now)
{
    release_peer(http_connection, now);
    free_http(http_connection);
    websocket_free(&http_connection->socket);
    bytes_free(&http_connection->output);
    list_remove(&http_connection->ready_node);
    http_connection->web->visits--;
    free(http_connection);
}

static void end_game(http_connection_t *http_connection, micros_t now)
{
    release_peer(http_connection, now);
    http_connection->ending = true;
    http_connection->deadline = now + SECONDS(1);
    mark_ready(http_connection);
}

static void receive_frames(http_connection_t *http_connection, span_t bytes, micros_t now)
{
    bytes_t plain = {0};
    if (websocket_receive(&http_connection->socket, bytes, &plain, &http_connection->output, now)) {
        peer_hear(http_connection->peer, now);
        mark_ready(http_connection);
    }
    if (plain.size > 0) {
        server_receive(http_connection->web->server, http_connection->peer, bytes_span(&plain),
                       now);
    }
    bytes_free(&plain);
    http_connection->deadline = now + PING_AFTER;
    if (http_connection->socket.ended) {
        end_game(http_connection, now);
    }
}

static void write_frames(http_connection_t *http_connection, bytes_t *out, micros_t now)
{
    bytes_t *game = peer_output(http_connection->peer);
    websocket_send(&http_connection->socket, bytes_span(game), out);
    game->size = 0;
    if (peer_is_closing(http_connection->peer)) {
        websocket_close(&http_connection->socket, WEBSOCKET_CLOSE_NORMAL, "", out);
        end_game(http_connection, now);
    }
}

/* A pass that the forwarded address does not earn gives a peer that says why, in the game's own
 * words. A browser shows its page nothing of an upgrade that is refused. */
static void upgrade(http_connection_t *http_connection, micros_t now)
{
    http_t *http = http_connection->http;
    server_t *server = http_connection->web->server;
    http_connection->peer =
        server_accept_admitted(server, http_connection->handle, http_connection->admission, now);
    if (http->exchange.client.is_private) {
        peer_set_private(http_connection->peer);
    }
    http_connection->web->websockets++;
    http_connection->web->responses[1]++;
    receive_frames(http_connection, bytes_span(&http->unread), now);
    if (http->input_ended) {
        end_game(http_connection, now);
    }
    free_http(http_connection);
}

static void on_answered(exchange_t *exchange)
{
    mark_ready(LIST_ITEM(exchange, http_t, exchange)->http_connection);
}

static void begin_response(http_connection_t *http_connection, const request_t *request,
                           micros_t now)
{
    http_t *http = http_connection->http;
    http->exchange = (exchange_t){.web = http_connection->web,
                                  .request = request,
                                  .now = now,
                                  .refusal_status = 404,
                                  .on_answered = on_answered};
    http->serving = true;
    http->head_sent = false;
    http->keep_alive = false;
    http->with_body = !request || request->method != METHOD_HEAD;
    http_connection->deadline = now + STALL_TIME_MAX;
}

static void serve(http_connection_t *http_connection, const request_t *request, micros_t now)
{
    http_t *http = http_connection->http;
    const server_config_t *config = config_of(http_connection);
    response_t *response = &http->exchange.response;
    begin_response(http_connection, request, now);
    http->exchange.client = client_of(request, http->socket, http_connection->has_tls, config);
    ip_address_t ip = http->exchange.client.ip;
    if (memcmp(&ip, &http_connection->admission->ip, sizeof ip) != 0) {
        server_forward(http_connection->web->server, http_connection->admission, ip, now);
    }
    if (request->refusal) {
        response_fail(response, request->refusal, "%s", request->error.text);
    } else if (config->http.enabled && strcmp(request->path, "/ws") == 0) {
        if (websocket_accept(request, &http_connection->output, response)) {
            upgrade(http_connection, now);
        }
    } else if (!rate_limit_spend(&http->refilled_at, REQUEST_RATE, 1, now)) {
        response_fail(response, 429, "a connection can make 200 requests a second");
    } else {
        http->keep_alive =
            request->keep_alive && http_connection->admission->verdict == ADMISSION_GRANTED;
        routes_serve(&http->exchange, http_connection->admission);
    }
}

static void read_request(http_connection_t *http_connection, micros_t now)
{
    http_t *http = http_connection->http;
    bool was_idle = http->refilled_at > 0 && !request_is_begun(http->reader);
    span_t rest = bytes_span(&http->unread);
    const request_t *request = request_read(http->reader, &rest);
    bytes_drop_front(&http->unread, http->unread.size - rest.size);
    if (http->unread.size == 0) {
        bytes_free(&http->unread);
    }
    if (request) {
        serve(http_connection, request, now);
    } else if (http->input_ended) {
        http_connection->ending = true;
    } else if (was_idle && request_is_begun(http->reader)) {
        http_connection->deadline = now + request_time_max(http_connection);
    }
}

static void write_body(response_t *response, bytes_t *out)
{
    span_t *lasting = &response->lasting_body;
    size_t size = lasting->size < SLICE_SIZE ? lasting->size : SLICE_SIZE;
    if (size > 0) {
        bytes_add(out, lasting->data, size);
        *lasting = (span_t){lasting->data + size, lasting->size - size};
    }
    bytes_add(out, response->body.data, response->body.size);
    response->body.size = 0;
}

static void write_response(http_connection_t *http_connection, bytes_t *out, micros_t now)
{
    http_t *http = http_connection->http;
    const server_config_t *config = config_of(http_connection);
    response_t *response = &http->exchange.response;
    if (http->head_sent && response->status >= 400) {
        http_connection->ending =
            true; /* too late for an error; the body falls short of its length */
        return;
    }
    if (!http->head_sent) {
        http->head_sent = true;
        response_add_head(out, response, http->keep_alive,
                          config->date ? config->date(config->context) : 0);
        http_connection->web->responses[response->status ? response->status / 100 : 2]++;
    }
    if (http->with_body) {
        write_body(response, out);
    }
    http_connection->deadline = now + STALL_TIME_MAX;
    if (!http->with_body || response->lasting_body.size + response->owed == 0) {
        response_free(response);
        http->serving = false;
        http_connection->ending = !http->keep_alive;
    } else if (response->owed > 0) {
        http->exchange.now = now;
        http->exchange.ask_for_more(&http->exchange);
    }
}

void http_connection_receive(http_connection_t *http_connection, span_t bytes, micros_t now)
{
    http_t *http = http_connection->http;
    if (http_connection->ending || (http && http->input_ended)) {
        return;
    }
    if (!http) {
        receive_frames(http_connection, bytes, now);
        return;
    }
    /* Whoever pipelines more than this is answered up to here, and must ask again for the rest. */
    size_t room = UNREAD_MAX - http->unread.size;
    http->input_ended = bytes.size > room;
    bytes_add(&http->unread, bytes.data, bytes.size > room ? room : bytes.size);
    mark_ready(http_connection);
}

void http_connection_end_input(http_connection_t *http_connection, micros_t now)
{
    if (http_connection->http) {
        http_connection->http->input_ended = true;
        mark_ready(http_connection);
    } else if (!http_connection->ending) {
        end_game(http_connection, now);
    }
}

bool http_connection_write(http_connection_t *http_connection, bytes_t *out, micros_t now)
{
    if (http_connection->http && !http_connection->http->serving && !http_connection->ending) {
        if (http_connection->http->head_sent) { /* and now the last of that response has gone too */
            http_connection->http->head_sent = false;
            http_connection->deadline =
                now + SECONDS(config_of(http_connection)->http.idle_seconds);
        }
        read_request(http_connection, now);
    }
    if (http_connection->output.size > 0) {
        bytes_add(out, http_connection->output.data, http_connection->output.size);
        bytes_free(&http_connection->output);
    }
    if (http_connection->peer) {
        write_frames(http_connection, out, now);
    } else if (http_connection->http && http_connection->http->serving &&
               !http_connection->http->exchange.inquiry && !http_connection->ending) {
        write_response(http_connection, out, now);
        return true;
    }
    return false;
}

void http_connection_notice_peer(http_connection_t *http_connection, micros_t now)
{
    if (http_connection->peer && peer_is_closing(http_connection->peer)) {
        write_frames(http_connection, &http_connection->output, now);
    }
}

bool http_connection_is_over(const http_connection_t *http_connection)
{
    return http_connection->ending && http_connection->output.size == 0;
}

micros_t http_connection_deadline(const http_connection_t *http_connection)
{
    return http_connection->deadline;
}

bool http_connection_advance(http_connection_t *http_connection, micros_t now)
{
    http_t *http = http_connection->http;
    if (now < http_connection->deadline) {
        return true;
    }
    if (http_connection->ending || (http && (http->serving || http->head_sent))) {
        return false;
    }
    if (!http) {
        if (http_connection->output.size == 0) {
            websocket_ping(&http_connection->socket, &http_connection->output);
        }
        http_connection->deadline = now + PING_AFTER;
    } else if (request_is_begun(http->reader)) {
        begin_response(http_connection, NULL, now);
        server_note_refusal(http_connection->web->server, REASON_HANDSHAKE, now);
        response_fail(&http->exchange.response, 408, "the request did not arrive within %d s",
                      config_of(http_connection)->limits.handshake_seconds);
    } else {
        http_connection->ending = true;
    }
    mark_ready(http_connection);
    return true;
}
