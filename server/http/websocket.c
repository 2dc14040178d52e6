/* This uses wslay's frame parser alone. Its event layer would hold 9 KiB for each connection, and
 * allocate for each message in both directions. */
#include "server/http/websocket.h"

#include "base/lines.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <wslay/wslay.h>

#define ACCEPT_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

enum { KEY_DIGITS = 22, FINAL_BIT = 0x80, MASK_SIZE = 4, LENGTH_16 = 126, LENGTH_64 = 127 };

bool websocket_accept(const request_t *request, bytes_t *out, response_t *refusal)
{
    const char *key = request->headers[HEADER_WEBSOCKET_KEY];
    const char *version = request->headers[HEADER_WEBSOCKET_VERSION];
    if (request->method != METHOD_GET || !request->upgrades ||
        !header_offers(request->headers[HEADER_UPGRADE], "websocket") || !version ||
        strcmp(version, "13") != 0) {
        bytes_add_text(&refusal->headers, "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                                          "Sec-WebSocket-Version: 13\r\n");
        response_fail(refusal, 426,
                      "this path takes a WebSocket of version 13; a proxy must pass on the "
                      "Upgrade and Connection headers, over HTTP/1.1");
        return false;
    }
    if (!key || strspn(key, BASE64_DIGITS) != KEY_DIGITS || strcmp(key + KEY_DIGITS, "==") != 0) {
        response_fail(refusal, 400, "Sec-WebSocket-Key must be 16 bytes in base64");
        return false;
    }
    bytes_t joined = {0};
    bytes_printf(&joined, "%s" ACCEPT_SUFFIX, key);
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned char proof[2 * EVP_MAX_MD_SIZE];
    unsigned size = 0;
    bool hashed = EVP_Digest(joined.data, joined.size, digest, &size, EVP_sha1(), NULL);
    bytes_free(&joined);
    if (!hashed) {
        response_fail(refusal, 503, "this system's OpenSSL lacks SHA-1, which WebSocket needs");
        return false;
    }
    EVP_EncodeBlock(proof, digest, (int)size);
    bytes_printf(out,
                 "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                 "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                 (const char *)proof);
    return true;
}

static void release_parser(websocket_t *socket)
{
    if (socket->parser) {
        wslay_frame_context_free(socket->parser);
        socket->parser = NULL;
    }
}

void websocket_free(websocket_t *socket)
{
    release_parser(socket);
    bytes_free(&socket->control);
    bytes_free(&socket->pong);
}

static size_t extended_length_size(uint64_t length)
{
    return length < LENGTH_16 ? 0 : length <= UINT16_MAX ? 2 : 8;
}

static void add_frame(bytes_t *out, uint8_t opcode, span_t payload)
{
    size_t extended = extended_length_size(payload.size);
    uint8_t head[10] = {FINAL_BIT | opcode, extended == 0   ? (uint8_t)payload.size
                                            : extended == 2 ? LENGTH_16
                                                            : LENGTH_64};
    for (size_t i = 0; i < extended; i++) {
        head[2 + i] = (uint8_t)((uint64_t)payload.size >> (8 * (extended - 1 - i)));
    }
    bytes_add(out, head, 2 + extended);
    bytes_add(out, payload.data, payload.size);
}

void websocket_send(websocket_t *socket, span_t plain, bytes_t *out)
{
    if (socket->ended) {
        return;
    }
    bytes_add(out, socket->pong.data, socket->pong.size);
    socket->pong.size = 0;
    if (plain.size > 0) {
        add_frame(out, WSLAY_BINARY_FRAME, plain);
    }
}

void websocket_ping(const websocket_t *socket, bytes_t *out)
{
    if (!socket->ended) {
        add_frame(out, WSLAY_PING, (span_t){0});
    }
}

void websocket_close(websocket_t *socket, int32_t code, const char *reason, bytes_t *out)
{
    if (!socket->ended) {
        bytes_t payload = {0};
        bytes_add(&payload, (uint8_t[]){(uint8_t)(code >> 8), (uint8_t)code}, 2);
        bytes_add_text(&payload, reason);
        websocket_send(socket, (span_t){0}, out);
        add_frame(out, WSLAY_CONNECTION_CLOSE, bytes_span(&payload));
        bytes_free(&payload);
        socket->ended = true;
    }
}

static ssize_t give_input(uint8_t *to, size_t room, int flags, void *context)
{
    (void)flags;
    websocket_t *socket = context;
    size_t size = socket->input.size < room ? socket->input.size : room;
    if (size == 0) {
        return -1;
    }
    memcpy(to, socket->input.data, size);
    socket->input = span_skip(socket->input, size);
    socket->unfinished += size;
    return (ssize_t)size;
}

static bool affords_frame(websocket_t *socket, micros_t now)
{
    const micros_t each = SECONDS(1) / WEBSOCKET_FRAMES_PER_SECOND;
    socket->busy_until = max_i64(socket->busy_until, now) + each;
    return socket->busy_until - now <= WEBSOCKET_FRAME_BURST * each;
}

static bool is_in_order(const websocket_t *socket, const struct wslay_frame_iocb *frame)
{
    switch (frame->opcode) {
    case WSLAY_CONTINUATION_FRAME:
        return socket->in_message;
    case WSLAY_BINARY_FRAME:
        return !socket->in_message;
    case WSLAY_CONNECTION_CLOSE:
    case WSLAY_PING:
    case WSLAY_PONG:
        return frame->fin && frame->payload_length <= WEBSOCKET_CONTROL_MAX &&
               (frame->opcode != WSLAY_CONNECTION_CLOSE || frame->payload_length != 1);
    default:
        return false;
    }
}

static void check_frame(websocket_t *socket, const struct wslay_frame_iocb *frame, bytes_t *out,
                        micros_t now)
{
    if (!frame->mask) {
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR, "a client's frames must be masked", out);
    } else if (frame->opcode == WSLAY_TEXT_FRAME) {
        websocket_close(socket, WSLAY_CODE_UNSUPPORTED_DATA, "messages must be binary", out);
    } else if (frame->rsv || !is_in_order(socket, frame)) {
        websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR, "no such frame can come here", out);
    } else if (!wslay_is_ctrl_frame(frame->opcode) &&
               frame->payload_length > WEBSOCKET_MESSAGE_MAX - socket->message_size) {
        websocket_close(socket, WSLAY_CODE_MESSAGE_TOO_BIG, "a message has at most 64 KiB", out);
    } else if (!affords_frame(socket, now)) {
        websocket_close(socket, WSLAY_CODE_POLICY_VIOLATION, "over 400 frames a second", out);
    }
}

static void finish_frame(websocket_t *socket, const struct wslay_frame_iocb *frame, bytes_t *out)
{
    /* wslay refuses a length that is not in its shortest form. */
    socket->unfinished -=
        2 + extended_length_size(frame->payload_length) + MASK_SIZE + frame->payload_length;
    socket->frame_read = 0;
    if (frame->opcode == WSLAY_PING) {
        socket->pong.size = 0;
        add_frame(&socket->pong, WSLAY_PONG, bytes_span(&socket->control));
    } else if (frame->opcode == WSLAY_CONNECTION_CLOSE) {
        websocket_close(socket, WEBSOCKET_CLOSE_NORMAL, "", out);
    } else if (frame->opcode != WSLAY_PONG) {
        socket->in_message = !frame->fin;
        socket->message_size = frame->fin ? 0 : socket->message_size + frame->payload_length;
    }
    socket->control.size = 0;
}

bool websocket_receive(websocket_t *socket, span_t received, bytes_t *plain, bytes_t *out,
                       micros_t now)
{
    static const struct wslay_frame_callbacks CALLBACKS = {.recv_callback = give_input};
    if (!socket->parser && wslay_frame_context_init(&socket->parser, &CALLBACKS, socket) != 0) {
        abort(); /* out of memory */
    }
    bool pinged = false;
    socket->input = received;
    while (!socket->ended) {
        struct wslay_frame_iocb frame;
        ssize_t size = wslay_frame_recv(socket->parser, &frame);
        if (size == WSLAY_ERR_WANT_READ && socket->input.size == 0) {
            break;
        }
        if (size == WSLAY_ERR_WANT_READ) {
            continue;
        }
        if (size < 0) {
            websocket_close(socket, WSLAY_CODE_PROTOCOL_ERROR, "a frame is malformed", out);
        } else if (socket->frame_read == 0) {
            check_frame(socket, &frame, out, now);
        }
        if (socket->ended) {
            break;
        }
        bool is_control = wslay_is_ctrl_frame(frame.opcode);
        bytes_add(is_control ? &socket->control : plain, frame.data, frame.data_length);
        socket->frame_read += frame.data_length;
        if (socket->frame_read == frame.payload_length) {
            pinged |= is_control;
            finish_frame(socket, &frame, out);
        }
    }
    if (socket->unfinished == 0) {
        release_parser(socket);
    }
    return pinged;
}
