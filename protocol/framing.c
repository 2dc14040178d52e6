#include "protocol/framing.h"

#include "base/lines.h"

#include <assert.h>
#include <string.h>

/* The first byte is neither TLS's nor HTTP's, so that all three can share a port. */
static const uint8_t MAGIC[PREAMBLE_SIZE - 1] = {0x89, 'P', 'A', 'C'};

enum { LENGTH_BYTES_MAX = 3, IDLE_CAPACITY_MAX = 64 };

void framing_add_preamble(bytes_t *out)
{
    bytes_add(out, MAGIC, sizeof MAGIC);
    bytes_add_byte(out, PROTOCOL_VERSION);
}

void framing_close_frame(bytes_t *out, size_t start)
{
    size_t size = out->size - start;
    assert(size > 0 && size <= SERVER_FRAME_SIZE_MAX);
    uint8_t length[LENGTH_BYTES_MAX];
    size_t used = 0;
    for (size_t rest = size; rest > 0; rest >>= 7) {
        length[used++] = (uint8_t)((rest & 0x7F) | (rest > 0x7F ? 0x80 : 0));
    }
    bytes_add(out, length, used);
    memmove(out->data + start + used, out->data + start, size);
    memcpy(out->data + start, length, used);
}

/* What follows a value's first byte: a count of `count_bytes`, then that many of something. */
typedef struct {
    uint8_t count_bytes;
    uint8_t fixed_bytes;
    uint8_t items_per_count; /* 0 if the count is of bytes */
} layout_t;

static const layout_t LAYOUTS[0xE0 - 0xC4] = {
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* bin */
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        /* ext */
    {0, 4, 0}, {0, 8, 0},                                   /* float */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* uint */
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             /* int */
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, /* fixext */
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        /* str */
    {2, 0, 1}, {4, 0, 1}, {2, 0, 2}, {4, 0, 2},             /* array, map */
};

/* Steps over one value's own bytes, and tells how many values it contains. */
static bool skip_head(span_t *rest, uint64_t *items)
{
    uint8_t first = rest->data[0];
    layout_t layout = {0};
    uint64_t count = 0;
    if (first >= 0x80 && first <= 0xBF) {
        layout.items_per_count = first < 0x90 ? 2 : first < 0xA0 ? 1 : 0;
        count = first & (first < 0xA0 ? 0x0F : 0x1F);
    } else if (first >= 0xC4 && first < 0xE0) {
        layout = LAYOUTS[first - 0xC4];
    }
    if (first == 0xC1 || layout.count_bytes >= rest->size) {
        return false;
    }
    for (size_t i = 1; i <= layout.count_bytes; i++) {
        count = count << 8 | rest->data[i];
    }
    *items = count * layout.items_per_count;
    uint64_t size = 1U + layout.count_bytes + layout.fixed_bytes;
    size += layout.items_per_count ? 0 : count;
    if (size > rest->size) {
        return false;
    }
    *rest = span_skip(*rest, size);
    return true;
}

bool framing_scan(span_t value)
{
    uint64_t owed[FRAME_DEPTH_MAX + 1] = {1};
    uint64_t total = 1;
    for (int32_t depth = 0; depth >= 0;) {
        uint64_t items = 0;
        if (value.size == 0 || !skip_head(&value, &items)) {
            return false;
        }
        owed[depth]--;
        total += items;
        if (total > FRAME_ITEMS_MAX || (items > 0 && depth == FRAME_DEPTH_MAX)) {
            return false;
        }
        if (items > 0) {
            owed[++depth] = items;
        }
        while (depth >= 0 && owed[depth] == 0) {
            depth--;
        }
    }
    return value.size == 0;
}

void frame_reader_feed(frame_reader_t *reader, span_t bytes)
{
    bytes_add(&reader->buffer, bytes.data, bytes.size);
}

static read_t next_preamble(frame_reader_t *reader, span_t rest)
{
    if (memcmp(rest.data, MAGIC, rest.size < sizeof MAGIC ? rest.size : sizeof MAGIC) != 0) {
        return READ_STRANGER;
    }
    if (rest.size < PREAMBLE_SIZE) {
        return READ_MORE;
    }
    reader->greeted = true;
    reader->version = rest.data[sizeof MAGIC];
    reader->taken += PREAMBLE_SIZE;
    return READ_PREAMBLE;
}

static read_t next_frame(frame_reader_t *reader, span_t rest, span_t *frame, error_text_t *error)
{
    size_t size = 0;
    size_t used = 0;
    for (bool more = true; more; used++) {
        if (used == rest.size) {
            return READ_MORE;
        }
        size |= (size_t)(rest.data[used] & 0x7F) << (7 * used);
        more = rest.data[used] & 0x80;
        int32_t size_max = reader->from_server ? SERVER_FRAME_SIZE_MAX : FRAME_SIZE_MAX;
        if (size > (size_t)size_max || (more && used + 1 == LENGTH_BYTES_MAX)) {
            error_set(error, "a message is over the limit of %d KiB", size_max >> 10);
            return READ_BAD;
        }
    }
    if (rest.size - used < size) {
        return READ_MORE;
    }
    *frame = (span_t){rest.data + used, size};
    reader->taken += used + size;
    if (!framing_scan(*frame)) {
        error_set(error, "a message is not one msgpack value of at most %d items and %d levels",
                  FRAME_ITEMS_MAX, FRAME_DEPTH_MAX);
        return READ_BAD;
    }
    return READ_FRAME;
}

read_t frame_reader_next(frame_reader_t *reader, span_t *frame, error_text_t *error)
{
    read_t read = READ_MORE;
    if (reader->taken < reader->buffer.size) {
        span_t rest = span_skip(bytes_span(&reader->buffer), reader->taken);
        read =
            reader->greeted ? next_frame(reader, rest, frame, error) : next_preamble(reader, rest);
    }
    if (read == READ_MORE) {
        bytes_drop_front(&reader->buffer, reader->taken);
        reader->taken = 0;
        if (reader->buffer.size == 0 && reader->buffer.capacity > IDLE_CAPACITY_MAX) {
            bytes_free(&reader->buffer);
        }
    }
    return read;
}

void frame_reader_free(frame_reader_t *reader)
{
    bytes_free(&reader->buffer);
    *reader = (frame_reader_t){0};
}
