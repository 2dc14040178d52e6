/* WebSocket as a filter. The payloads of binary messages are one byte stream, cut anywhere. */
#pragma once

#include "base/numbers.h"
#include "server/http/request.h"
#include "server/http/response.h"

enum {
    WEBSOCKET_MESSAGE_MAX = 64 << 10,
    WEBSOCKET_FRAMES_PER_SECOND = 400,
    WEBSOCKET_FRAME_BURST = 1200,
    WEBSOCKET_CONTROL_MAX = 125,
    WEBSOCKET_CLOSE_NORMAL = 1000,
};

/* Starts zeroed. */
typedef struct {
    struct wslay_frame_context *parser; /* 4 KiB, so held only in the middle of a frame */
    span_t input;
    size_t unfinished;     /* bytes that the parser has had, beyond whole frames */
    uint64_t frame_read;   /* of this frame's payload */
    uint64_t message_size; /* of the frames before this one */
    bool in_message;
    bool ended; /* a Close frame has been written */
    micros_t busy_until;
    bytes_t control; /* the payload of a control frame */
    bytes_t pong;    /* the answer to the latest ping */
} websocket_t;

/* Appends the answer to an upgrade, or else fills in the refusal. */
bool websocket_accept(const request_t *request, bytes_t *out, response_t *refusal);
void websocket_free(websocket_t *socket);

/* Appends the game's bytes to `plain`, and to `out` the Close frame that a bad frame or a Close
 * calls for. Returns whether a ping or a pong came. */
bool websocket_receive(websocket_t *socket, span_t received, bytes_t *plain, bytes_t *out,
                       micros_t now);

/* Appends any pong that is owed, and the bytes, if there are some, as one message. */
void websocket_send(websocket_t *socket, span_t plain, bytes_t *out);
void websocket_ping(const websocket_t *socket, bytes_t *out);
void websocket_close(websocket_t *socket, int32_t code, const char *reason, bytes_t *out);
