/* The byte stream: each side's preamble, then frames. A frame is a length and one msgpack value. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum {
    PROTOCOL_VERSION = 1,
    PREAMBLE_SIZE = 5,
    FRAME_SIZE_MAX = 32 << 10,          /* from a client */
    SERVER_FRAME_SIZE_MAX = 1536 << 10, /* holds the largest maze, however badly it packs */
    FRAME_ITEMS_MAX = 4096,
    FRAME_DEPTH_MAX = 8,
};

void framing_add_preamble(bytes_t *out);

/* Turns the bytes of `out` from `start` on into a frame. */
void framing_close_frame(bytes_t *out, size_t start);

typedef enum {
    READ_MORE, /* nothing whole has arrived yet */
    READ_PREAMBLE,
    READ_FRAME,
    READ_STRANGER, /* the other end speaks something else altogether */
    READ_BAD,
} read_t;

/* Starts zeroed. Holds no more than one read and one unfinished frame. */
typedef struct {
    bytes_t buffer;
    size_t taken;
    bool greeted;
    bool from_server;
    int32_t version; /* the other end's, after READ_PREAMBLE */
} frame_reader_t;

void frame_reader_feed(frame_reader_t *reader, span_t bytes);

/* A frame has passed framing_scan(), and is valid until the next call on the reader. */
read_t frame_reader_next(frame_reader_t *reader, span_t *frame, error_text_t *error);
void frame_reader_free(frame_reader_t *reader);

/* Whether this is exactly one msgpack value within the limits. msgpack-c reserves memory for
 * whatever count an array declares, so nothing may reach it unscanned. Allocates nothing. */
bool framing_scan(span_t value);
