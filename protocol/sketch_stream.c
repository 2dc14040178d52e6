#include "protocol/sketch_stream.h"

#include "protocol/packing.h"

#include <string.h>

/* A mark is its kind, its owner, and four signed numbers of two bytes, the lower first. */
enum { MARK_SIZE = 10, FLOW_SIZE = SKETCH_WIDTH * SKETCH_HEIGHT };

void sketch_capture(const turn_t *turn, int32_t hero, sketch_t *sketch)
{
    world_explain(turn->world, &turn->sim, min_i32(hero, turn->sim.setup.heroes - 1), sketch);
    sketch->turn = turn->number;
    sketch->frame = turn->frame;
}

static void add_pixel(bytes_t *out, pixel_t pixel)
{
    uint16_t x = (uint16_t)pixel.x, y = (uint16_t)pixel.y;
    bytes_add(out, (uint8_t[]){x & 0xFF, x >> 8, y & 0xFF, y >> 8}, 4);
}

static pixel_t pixel_at(const uint8_t *bytes)
{
    return (pixel_t){(int16_t)(bytes[0] | bytes[1] << 8), (int16_t)(bytes[2] | bytes[3] << 8)};
}

void sketch_write(bytes_t *out, const sketch_t *sketch)
{
    bytes_t plain = {0}, packed = {0};
    bytes_add(&plain, sketch->flow, FLOW_SIZE);
    for (int32_t i = 0; i < sketch->mark_count; i++) {
        const sketch_mark_t *mark = &sketch->marks[i];
        bytes_add_byte(&plain, (uint8_t)mark->kind);
        bytes_add_byte(&plain, (uint8_t)mark->owner);
        add_pixel(&plain, mark->from);
        add_pixel(&plain, mark->to);
    }
    packing_pack(bytes_span(&plain), &packed);
    sketch_message_t message = {sketch->turn, sketch->frame, sketch->corner, sketch->word_count,
                                .packed = bytes_span(&packed)};
    memcpy(message.words, sketch->words, sizeof message.words);
    message_write(out, MSG_SKETCH, &message);
    bytes_free(&plain);
    bytes_free(&packed);
}

static bool is_known(const sketch_t *sketch, const sketch_mark_t *mark)
{
    return mark->kind < SKETCH_MARK_KINDS && mark->owner <= SKETCH_ANYONE &&
           (mark->kind != SKETCH_WORD || (mark->to.x >= 0 && mark->to.x < sketch->word_count));
}

bool sketch_read(sketch_t *sketch, const sketch_message_t *message)
{
    bytes_t plain = {0};
    bool sound =
        packing_unpack(message->packed, FLOW_SIZE + SKETCH_MARKS_MAX * MARK_SIZE, &plain) &&
        plain.size >= FLOW_SIZE;
    if (sound) {
        sketch->turn = message->turn;
        sketch->frame = message->frame;
        sketch->corner = message->corner;
        sketch->word_count = message->word_count;
        sketch->mark_count = 0;
        memcpy(sketch->words, message->words, sizeof sketch->words);
        memcpy(sketch->flow, plain.data, FLOW_SIZE);
    }
    for (size_t place = FLOW_SIZE; place + MARK_SIZE <= plain.size; place += MARK_SIZE) {
        const uint8_t *bytes = plain.data + place;
        sketch_mark_t mark = {bytes[0], bytes[1], pixel_at(bytes + 2), pixel_at(bytes + 6)};
        if (is_known(sketch, &mark)) {
            sketch->marks[sketch->mark_count++] = mark;
        }
    }
    bytes_free(&plain);
    return sound;
}
