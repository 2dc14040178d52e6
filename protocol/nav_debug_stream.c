#include "protocol/nav_debug_stream.h"

#include "protocol/compression.h"

#include <string.h>

/* A mark is its kind, its owner, and four signed numbers of two bytes, the lower first. */
enum { MARK_SIZE = 10, FLOW_SIZE = NAV_DEBUG_WIDTH * NAV_DEBUG_HEIGHT };

void nav_debug_capture(const turn_t *turn, int32_t hero, nav_debug_t *nav_debug)
{
    world_explain(turn->world, &turn->sim, min_i32(hero, turn->sim.setup.heroes - 1), nav_debug);
    nav_debug->turn = turn->number;
    nav_debug->frame = turn->frame;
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

void nav_debug_write(bytes_t *out, const nav_debug_t *nav_debug)
{
    bytes_t plain = {0}, packed = {0};
    bytes_add(&plain, nav_debug->flow, FLOW_SIZE);
    for (int32_t i = 0; i < nav_debug->mark_count; i++) {
        const nav_debug_mark_t *mark = &nav_debug->marks[i];
        bytes_add_byte(&plain, (uint8_t)mark->kind);
        bytes_add_byte(&plain, (uint8_t)mark->owner);
        add_pixel(&plain, mark->from);
        add_pixel(&plain, mark->to);
    }
    compression_pack(bytes_span(&plain), &packed);
    nav_debug_message_t message = {nav_debug->turn, nav_debug->frame, nav_debug->corner,
                                   nav_debug->word_count, .packed = bytes_span(&packed)};
    memcpy(message.words, nav_debug->words, sizeof message.words);
    message_write(out, MSG_NAV_DEBUG, &message);
    bytes_free(&plain);
    bytes_free(&packed);
}

static bool is_known(const nav_debug_t *nav_debug, const nav_debug_mark_t *mark)
{
    return mark->kind < NAV_DEBUG_MARK_KINDS && mark->owner <= NAV_DEBUG_ANYONE &&
           (mark->kind != NAV_DEBUG_WORD ||
            (mark->to.x >= 0 && mark->to.x < nav_debug->word_count));
}

bool nav_debug_read(nav_debug_t *nav_debug, const nav_debug_message_t *message)
{
    bytes_t plain = {0};
    bool sound =
        compression_unpack(message->packed, FLOW_SIZE + NAV_DEBUG_MARKS_MAX * MARK_SIZE, &plain) &&
        plain.size >= FLOW_SIZE;
    if (sound) {
        nav_debug->turn = message->turn;
        nav_debug->frame = message->frame;
        nav_debug->corner = message->corner;
        nav_debug->word_count = message->word_count;
        nav_debug->mark_count = 0;
        memcpy(nav_debug->words, message->words, sizeof nav_debug->words);
        memcpy(nav_debug->flow, plain.data, FLOW_SIZE);
    }
    for (size_t place = FLOW_SIZE; place + MARK_SIZE <= plain.size; place += MARK_SIZE) {
        const uint8_t *bytes = plain.data + place;
        nav_debug_mark_t mark = {bytes[0], bytes[1], pixel_at(bytes + 2), pixel_at(bytes + 6)};
        if (is_known(nav_debug, &mark)) {
            nav_debug->marks[nav_debug->mark_count++] = mark;
        }
    }
    bytes_free(&plain);
    return sound;
}
