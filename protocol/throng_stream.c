#include "protocol/throng_stream.h"

#include "protocol/messages.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOTION_BITS = 4,
    MOTION_MAX = 7,
    PLACE_BITS = 13,
    PLACE_MAX = (1 << PLACE_BITS) - 1,
    KIND_BITS = 3,
    RADIUS_BITS = 7,
    FIGURE_BITS_MAX = 3 + 2 * MOTION_BITS + 2 * PLACE_BITS + KIND_BITS + RADIUS_BITS,
};

/* How much of a figure is sent. Each takes in the one before. */
typedef enum { NEWS_NONE, NEWS_MOTION, NEWS_KIND, NEWS_PLACE } news_t;

/* Bits fill each byte from its lowest, and a number's lowest bit goes first. */
typedef struct {
    uint8_t bytes[THRONG_MAX * FIGURE_BITS_MAX / 8];
    size_t size;
    uint64_t pending;
    int32_t pending_bits;
} bit_writer_t;

typedef struct {
    span_t bytes;
    size_t used_bits;
} bit_reader_t;

static void put_bits(bit_writer_t *writer, int32_t value, int32_t bits)
{
    writer->pending |= (uint64_t)(value & ((1 << bits) - 1)) << writer->pending_bits;
    for (writer->pending_bits += bits; writer->pending_bits >= 8; writer->pending_bits -= 8) {
        writer->bytes[writer->size++] = (uint8_t)writer->pending;
        writer->pending >>= 8;
    }
}

/* Zeros once the bytes run out. */
static int32_t take_bits(bit_reader_t *reader, int32_t bits)
{
    int32_t value = 0;
    for (int32_t bit = 0; bit < bits; bit++, reader->used_bits++) {
        size_t byte = reader->used_bits / 8;
        if (byte < reader->bytes.size) {
            value |= (reader->bytes.data[byte] >> (reader->used_bits % 8) & 1) << bit;
        }
    }
    return value;
}

static void put_figure(bit_writer_t *writer, news_t news, const figure_t *figure, motion_t motion)
{
    put_bits(writer, (1 << news) - 1, min_i32((int32_t)news + 1, NEWS_PLACE));
    if (news >= NEWS_MOTION) {
        put_bits(writer, motion.x + MOTION_MAX, MOTION_BITS);
        put_bits(writer, motion.y + MOTION_MAX, MOTION_BITS);
    }
    if (news >= NEWS_KIND) {
        put_bits(writer, figure->kind, KIND_BITS);
    }
    if (news >= NEWS_PLACE) {
        put_bits(writer, figure->x, PLACE_BITS);
        put_bits(writer, figure->y, PLACE_BITS);
        put_bits(writer, figure->radius, RADIUS_BITS);
    }
}

static void write_message(bytes_t *out, const throng_sample_t *sample, bit_writer_t *writer,
                          bool is_whole)
{
    put_bits(writer, 0, 7);
    throng_message_t message = {sample->frame,
                                sample->throng.count,
                                {writer->bytes, writer->size},
                                sample->throng.wave,
                                is_whole};
    message_write(out, MSG_THRONG, &message);
}

/* Places that come into use start hidden and at rest, at (0, 0). */
static void resize(throng_sample_t *sample, int32_t count)
{
    for (int32_t i = sample->throng.count; i < count; i++) {
        sample->throng.figures[i] = (figure_t){0};
        sample->motions[i] = (motion_t){0};
    }
    sample->throng.count = count;
}

static figure_t as_sent(figure_t figure)
{
    if (figure.kind == FIGURE_HIDDEN) {
        return (figure_t){0};
    }
    figure.x = (int16_t)clamp_i32(figure.x, 0, PLACE_MAX);
    figure.y = (int16_t)clamp_i32(figure.y, 0, PLACE_MAX);
    figure.radius = (uint8_t)min_i32(figure.radius, THRONG_RADIUS_MAX);
    return figure;
}

static void advance_figure(figure_t *figure, motion_t *motion, figure_t next, bit_writer_t *writer)
{
    int32_t dx = next.x - figure->x;
    int32_t dy = next.y - figure->y;
    bool jumps = max_i32(abs(dx), abs(dy)) > MOTION_MAX;
    motion_t moved = jumps ? (motion_t){0} : (motion_t){(int8_t)dx, (int8_t)dy};
    news_t news = jumps || next.radius != figure->radius         ? NEWS_PLACE
                  : next.kind != figure->kind                    ? NEWS_KIND
                  : moved.x != motion->x || moved.y != motion->y ? NEWS_MOTION
                                                                 : NEWS_NONE;
    put_figure(writer, news, &next, moved);
    *figure = next;
    *motion = moved;
}

void throng_sample_advance(throng_sample_t *sample, const turn_t *turn, bytes_t *out)
{
    throng_t next;
    turn_throng(turn, &next);
    sample->frame = turn->frame;
    sample->throng.wave = next.wave;
    resize(sample, next.count);
    bit_writer_t writer = {0};
    for (int32_t i = 0; i < next.count; i++) {
        advance_figure(&sample->throng.figures[i], &sample->motions[i], as_sent(next.figures[i]),
                       &writer);
    }
    if (out) {
        write_message(out, sample, &writer, false);
    }
}

void throng_sample_begin(throng_sample_t *sample, const turn_t *turn)
{
    sample->throng.count = 0;
    throng_sample_advance(sample, turn, NULL);
    memset(sample->motions, 0, (size_t)sample->throng.count * sizeof *sample->motions);
}

void throng_write_whole(bytes_t *out, const throng_sample_t *sample)
{
    bit_writer_t writer = {0};
    for (int32_t i = 0; i < sample->throng.count; i++) {
        const figure_t *figure = &sample->throng.figures[i];
        motion_t motion = sample->motions[i];
        bool is_blank = figure->kind == FIGURE_HIDDEN && motion.x == 0 && motion.y == 0;
        put_figure(&writer, is_blank ? NEWS_NONE : NEWS_PLACE, figure, motion);
    }
    write_message(out, sample, &writer, true);
}

static void read_figure(bit_reader_t *reader, figure_t *figure, motion_t *motion)
{
    int32_t news = NEWS_NONE;
    while (news < NEWS_PLACE && take_bits(reader, 1)) {
        news++;
    }
    if (news >= NEWS_MOTION) {
        motion->x = (int8_t)(take_bits(reader, MOTION_BITS) - MOTION_MAX);
        motion->y = (int8_t)(take_bits(reader, MOTION_BITS) - MOTION_MAX);
    }
    if (news >= NEWS_KIND) {
        figure->kind = (uint8_t)take_bits(reader, KIND_BITS);
    }
    if (news >= NEWS_PLACE) {
        figure->x = (int16_t)take_bits(reader, PLACE_BITS);
        figure->y = (int16_t)take_bits(reader, PLACE_BITS);
        figure->radius = (uint8_t)take_bits(reader, RADIUS_BITS);
    } else {
        figure->x = (int16_t)((figure->x + motion->x) & PLACE_MAX);
        figure->y = (int16_t)((figure->y + motion->y) & PLACE_MAX);
    }
}

bool throng_read(throng_sample_t *sample, const throng_message_t *message)
{
    if (message->is_whole) {
        sample->throng.count = 0;
    }
    sample->frame = message->frame;
    sample->throng.wave = message->wave;
    resize(sample, message->count);
    bit_reader_t reader = {.bytes = message->bits};
    for (int32_t i = 0; i < message->count; i++) {
        read_figure(&reader, &sample->throng.figures[i], &sample->motions[i]);
    }
    return reader.used_bits <= 8 * message->bits.size;
}
