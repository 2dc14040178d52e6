/* A server and its web side in virtual time, with callers in place of sockets. */
#pragma once

#include "server/http/http_connection.h"

enum { HTTP_RIG_CALLERS = 8, HTTP_RIG_REQUESTS_MAX = 64 };

typedef struct {
    admission_t admission;
    http_connection_t *http_connection; /* NULL once the server has closed the connection */
    bool was_cut;                       /* and not in good order */
    bool stalled;                       /* it reads nothing */
    bytes_t heard;
} caller_t;

typedef struct {
    server_t *server;
    web_t *web;
    micros_t now;
    int32_t seeds;
    caller_t callers[HTTP_RIG_CALLERS];
    void (*store)(const store_request_t *request, store_reply_t *reply);
    bool store_is_slow; /* it answers nothing meanwhile */
    int32_t pending_count;
    store_request_t pending_requests[HTTP_RIG_REQUESTS_MAX];
} http_rig_t;

extern http_rig_t http_rig;

/* Fills in the configuration's functions. Set `http_rig.store` first, if there is to be one. */
void http_rig_open(server_config_t config);
void http_rig_close(void);

/* Takes the first place that is not connected. */
caller_t *http_rig_call(ip_address_t ip, bool has_tls);
void http_rig_hang_up(caller_t *caller);

/* These go on until there is nothing more to do at that moment. */
void http_rig_send(caller_t *caller, span_t bytes);
void http_rig_wait(micros_t span);
void http_rig_settle(void);

#define HTTP_RIG_UPGRADE                                                                           \
    "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive, Upgrade\r\nUpgrade: "          \
    "WebSocket\r\n"                                                                                \
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"

/* Appends a masked frame. `first` is its first byte. */
void http_rig_add_frame(bytes_t *out, uint8_t first, span_t payload);
