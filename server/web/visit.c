/* Requests are served one at a time, and only as fast as their answers are read. So a visit holds
 * no more than its unread input and one response. */
#include "base/alloc.h"
#include "server/core/allowance.h"
#include "server/web/inquiries.h"
#include "server/web/websocket.h"

#include <stdlib.h>
#include <string.h>

enum { SLICE_SIZE = 16 << 10, UNREAD_MAX = 32 << 10 };

#define REQUEST_RATE ((rate_t){SECONDS(1) / 200, 400})
#define STALL_TIME_MAX SECONDS(15)

/* A browser answers pings even while its page's timers are throttled. */
#define PING_AFTER MILLISECONDS(1500)

/* The part of a visit that a WebSocket no longer needs. */
typedef struct {
    visit_t *visit;
    origin_t socket; /* the pass may be for whoever is behind it */
    request_reader_t *reader;
    bytes_t unread;
    bool input_ended;
    micros_t repaid;
    bool serving, head_sent;
    bool keep_alive, with_body;
    exchange_t exchange;
} http_t;

struct visit {
    web_t *web;
    void *handle;
    pass_t *pass;
    bool has_tls;
    bool ending; /* after the output */
    list_t ready_node;
    micros_t deadline;
    bytes_t output;
    http_t *http; /* NULL after an upgrade */
    websocket_t socket;
    peer_t *peer;
};

static void mark_ready(visit_t *visit)
{
    if (list_is_empty(&visit->ready_node)) {
        list_append(&visit->web->ready, &visit->ready_node);
    }
}

void *web_take_ready(web_t *web)
{
    if (list_is_empty(&web->ready)) {
        return NULL;
    }
    visit_t *visit = LIST_ITEM(web->ready.next, visit_t, ready_node);
    list_remove(&visit->ready_node);
    return visit->handle;
}

static const server_config_t *config_of(const visit_t *visit)
{
    return server_config(visit->web->server);
}

static micros_t request_time_max(const visit_t *visit)
{
    return SECONDS(config_of(visit)->limits.handshake_seconds);
}

visit_t *visit_open(web_t *web, void *handle, pass_t *pass, bool has_tls, micros_t opened)
{
    visit_t *visit = alloc_zeroed(1, sizeof *visit);
    *visit = (visit_t){.web = web, .handle = handle, .pass = pass, .has_tls = has_tls};
    list_init(&visit->ready_node);
    visit->deadline = opened + request_time_max(visit);
    visit->http = alloc_zeroed(1, sizeof *visit->http);
    visit->http->visit = visit;
    visit->http->socket = pass->origin;
    visit->http->reader = request_reader_create();
    web->visits++;
    return visit;
}

static void free_http(visit_t *visit)
{
    http_t *http = visit->http;
    if (http) {
        inquiries_forget(&http->exchange);
        response_free(&http->exchange.response);
        request_reader_destroy(http->reader);
        bytes_free(&http->unread);
        free(http);
        visit->http = NULL;
    }
}

static void release_peer(visit_t *visit, micros_t now)
{
    if (visit->peer) {
        server_disconnect(visit->web->server, visit->peer, now);
        visit->peer = NULL;
        visit->web->websockets--;
    }
}

void visit_close(visit_t *visit, micros_t now)
{
    release_peer(visit, now);
    free_http(visit);
    websocket_free(&visit->socket);
    bytes_free(&visit->output);
    list_remove(&visit->ready_node);
    visit->web->visits--;
    free(visit);
}

static void end_game(visit_t *visit, micros_t now)
{
    release_peer(visit, now);
    visit->ending = true;
    visit->deadline = now + SECONDS(1);
    mark_ready(visit);
}

static void receive_frames(visit_t *visit, span_t bytes, micros_t now)
{
    bytes_t plain = {0};
    if (websocket_receive(&visit->socket, bytes, &plain, &visit->output, now)) {
        peer_hear(visit->peer, now);
        mark_ready(visit);
    }
    if (plain.size > 0) {
        server_receive(visit->web->server, visit->peer, bytes_span(&plain), now);
    }
    bytes_free(&plain);
    visit->deadline = now + PING_AFTER;
    if (visit->socket.ended) {
        end_game(visit, now);
    }
}

static void write_frames(visit_t *visit, bytes_t *out, micros_t now)
{
    bytes_t *game = peer_output(visit->peer);
    websocket_send(&visit->socket, bytes_span(game), out);
    game->size = 0;
    if (peer_is_closing(visit->peer)) {
        websocket_close(&visit->socket, WEBSOCKET_CLOSE_NORMAL, "", out);
        end_game(visit, now);
    }
}

/* A pass that the forwarded address does not earn gives a peer that says why, in the game's own
 * words. A browser shows its page nothing of an upgrade that is refused. */
static void upgrade(visit_t *visit, micros_t now)
{
    http_t *http = visit->http;
    server_t *server = visit->web->server;
    visit->peer = server_accept_pass(server, visit->handle, visit->pass, now);
    if (http->exchange.client.is_private) {
        peer_set_private(visit->peer);
    }
    visit->web->websockets++;
    visit->web->responses[1]++;
    receive_frames(visit, bytes_span(&http->unread), now);
    if (http->input_ended) {
        end_game(visit, now);
    }
    free_http(visit);
}

static void on_answered(exchange_t *exchange)
{
    mark_ready(LIST_ITEM(exchange, http_t, exchange)->visit);
}

static void begin_response(visit_t *visit, const request_t *request, micros_t now)
{
    http_t *http = visit->http;
    http->exchange = (exchange_t){.web = visit->web,
                                  .request = request,
                                  .now = now,
                                  .refusal_status = 404,
                                  .on_answered = on_answered};
    http->serving = true;
    http->head_sent = false;
    http->keep_alive = false;
    http->with_body = !request || request->method != METHOD_HEAD;
    visit->deadline = now + STALL_TIME_MAX;
}

static void serve(visit_t *visit, const request_t *request, micros_t now)
{
    http_t *http = visit->http;
    const server_config_t *config = config_of(visit);
    response_t *response = &http->exchange.response;
    begin_response(visit, request, now);
    http->exchange.client = client_of(request, http->socket, visit->has_tls, config);
    origin_t origin = http->exchange.client.origin;
    if (memcmp(&origin, &visit->pass->origin, sizeof origin) != 0) {
        server_forward(visit->web->server, visit->pass, origin, now);
    }
    if (request->refusal) {
        response_fail(response, request->refusal, "%s", request->problem.text);
    } else if (config->http.enabled && strcmp(request->path, "/ws") == 0) {
        if (websocket_accept(request, &visit->output, response)) {
            upgrade(visit, now);
        }
    } else if (!allowance_spend(&http->repaid, REQUEST_RATE, 1, now)) {
        response_fail(response, 429, "a connection can make 200 requests a second");
    } else {
        http->keep_alive = request->keep_alive && visit->pass->verdict == PASS_ADMITTED;
        routes_serve(&http->exchange, visit->pass);
    }
}

static void read_request(visit_t *visit, micros_t now)
{
    http_t *http = visit->http;
    bool was_idle = http->repaid > 0 && !request_is_begun(http->reader);
    span_t rest = bytes_span(&http->unread);
    const request_t *request = request_read(http->reader, &rest);
    bytes_drop_front(&http->unread, http->unread.size - rest.size);
    if (http->unread.size == 0) {
        bytes_free(&http->unread);
    }
    if (request) {
        serve(visit, request, now);
    } else if (http->input_ended) {
        visit->ending = true;
    } else if (was_idle && request_is_begun(http->reader)) {
        visit->deadline = now + request_time_max(visit);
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

static void write_response(visit_t *visit, bytes_t *out, micros_t now)
{
    http_t *http = visit->http;
    const server_config_t *config = config_of(visit);
    response_t *response = &http->exchange.response;
    if (http->head_sent && response->status >= 400) {
        visit->ending = true; /* too late for an error; the body falls short of its length */
        return;
    }
    if (!http->head_sent) {
        http->head_sent = true;
        response_add_head(out, response, http->keep_alive,
                          config->date ? config->date(config->context) : 0);
        visit->web->responses[response->status ? response->status / 100 : 2]++;
    }
    if (http->with_body) {
        write_body(response, out);
    }
    visit->deadline = now + STALL_TIME_MAX;
    if (!http->with_body || response->lasting_body.size + response->owed == 0) {
        response_free(response);
        http->serving = false;
        visit->ending = !http->keep_alive;
    } else if (response->owed > 0) {
        http->exchange.now = now;
        http->exchange.ask_for_more(&http->exchange);
    }
}

void visit_receive(visit_t *visit, span_t bytes, micros_t now)
{
    http_t *http = visit->http;
    if (visit->ending || (http && http->input_ended)) {
        return;
    }
    if (!http) {
        receive_frames(visit, bytes, now);
        return;
    }
    /* Whoever pipelines more than this is answered up to here, and must ask again for the rest. */
    size_t room = UNREAD_MAX - http->unread.size;
    http->input_ended = bytes.size > room;
    bytes_add(&http->unread, bytes.data, bytes.size > room ? room : bytes.size);
    mark_ready(visit);
}

void visit_end_input(visit_t *visit, micros_t now)
{
    if (visit->http) {
        visit->http->input_ended = true;
        mark_ready(visit);
    } else if (!visit->ending) {
        end_game(visit, now);
    }
}

bool visit_write(visit_t *visit, bytes_t *out, micros_t now)
{
    if (visit->http && !visit->http->serving && !visit->ending) {
        if (visit->http->head_sent) { /* and now the last of that response has gone too */
            visit->http->head_sent = false;
            visit->deadline = now + SECONDS(config_of(visit)->http.idle_seconds);
        }
        read_request(visit, now);
    }
    if (visit->output.size > 0) {
        bytes_add(out, visit->output.data, visit->output.size);
        bytes_free(&visit->output);
    }
    if (visit->peer) {
        write_frames(visit, out, now);
    } else if (visit->http && visit->http->serving && !visit->http->exchange.inquiry &&
               !visit->ending) {
        write_response(visit, out, now);
        return true;
    }
    return false;
}

void visit_notice_peer(visit_t *visit, micros_t now)
{
    if (visit->peer && peer_is_closing(visit->peer)) {
        write_frames(visit, &visit->output, now);
    }
}

bool visit_is_over(const visit_t *visit)
{
    return visit->ending && visit->output.size == 0;
}

micros_t visit_deadline(const visit_t *visit)
{
    return visit->deadline;
}

bool visit_advance(visit_t *visit, micros_t now)
{
    http_t *http = visit->http;
    if (now < visit->deadline) {
        return true;
    }
    if (visit->ending || (http && (http->serving || http->head_sent))) {
        return false;
    }
    if (!http) {
        if (visit->output.size == 0) {
            websocket_ping(&visit->socket, &visit->output);
        }
        visit->deadline = now + PING_AFTER;
    } else if (request_is_begun(http->reader)) {
        begin_response(visit, NULL, now);
        server_note_refusal(visit->web->server, REASON_HANDSHAKE, now);
        response_fail(&http->exchange.response, 408, "the request did not arrive within %d s",
                      config_of(visit)->limits.handshake_seconds);
    } else {
        visit->ending = true;
    }
    mark_ready(visit);
    return true;
}
