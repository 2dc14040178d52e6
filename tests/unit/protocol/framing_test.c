#include "base/hash.h"
#include "protocol/framing.h"
#include "protocol/messages.h"

#include <criterion/criterion.h>
#include <msgpack.h>
#include <string.h>

#define SPAN(literal) ((span_t){(const uint8_t *)(literal), sizeof(literal) - 1})

static read_t read_after_preamble(span_t bytes)
{
    frame_reader_t reader = {.greeted = true};
    span_t frame;
    error_text_t error;
    frame_reader_feed(&reader, bytes);
    read_t read = frame_reader_next(&reader, &frame, &error);
    frame_reader_free(&reader);
    return read;
}

Test(framing, a_huge_length_or_count_is_refused_before_its_bytes_come)
{
    cr_expect_eq(read_after_preamble(SPAN("\x81\x80\x02")), READ_BAD);
    cr_expect_eq(read_after_preamble(SPAN("\x80\x80\x80")), READ_BAD);
    cr_expect_eq(read_after_preamble(SPAN("\x80\x80\x02")), READ_MORE);
    cr_expect_eq(read_after_preamble(SPAN("\x05\xDD\x01\x00\x00\x00")), READ_BAD);
    cr_expect_eq(read_after_preamble(SPAN("\x00")), READ_BAD);
    cr_expect_eq(read_after_preamble(SPAN("\x02\x01\x01")), READ_BAD);
}

Test(framing, frames_come_whole_one_byte_at_a_time)
{
    bytes_t stream = {0};
    notice_t notice;
    memset(notice.text, 'x', 200);
    notice.text[200] = 0;
    framing_add_preamble(&stream);
    message_write(&stream, MSG_NOTICE, &notice);
    message_write(&stream, MSG_LEAVE, NULL);
    frame_reader_t reader = {0};
    size_t sizes[3] = {0};
    size_t count = 0;
    for (size_t i = 0; i < stream.size; i++) {
        span_t frame = {0};
        error_text_t error;
        frame_reader_feed(&reader, (span_t){stream.data + i, 1});
        while (frame_reader_next(&reader, &frame, &error) != READ_MORE) {
            cr_assert_lt(count, 3);
            sizes[count++] = frame.size;
        }
    }
    cr_expect(count == 3 && sizes[1] == 204 && sizes[2] == 2);
    frame_reader_free(&reader);
    bytes_free(&stream);
}

Test(framing, the_scan_agrees_with_the_library)
{
    rng_t rng = {.seed = 1};
    msgpack_zone *zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    int32_t accepted = 0;
    for (int32_t run = 0; run < 300000; run++) {
        uint8_t bytes[8];
        size_t size = 1 + (size_t)rng_below(&rng, sizeof bytes);
        bool declares_much = false;
        for (size_t i = 0; i < size; i++) {
            bytes[i] = (uint8_t)rng_below(&rng, rng_below(&rng, 2) ? 256 : 3);
            declares_much |= bytes[i] >= 0xDC && bytes[i] <= 0xDF;
        }
        bool scanned = framing_scan((span_t){bytes, size});
        accepted += scanned;
        if (scanned || !declares_much) { /* the library would reserve gigabytes for the rest */
            msgpack_object value;
            msgpack_zone_clear(zone);
            bool whole =
                msgpack_unpack((char *)bytes, size, NULL, zone, &value) == MSGPACK_UNPACK_SUCCESS;
            cr_assert_eq(scanned, whole, "run %d", run);
        }
    }
    cr_expect_gt(accepted, 10000);
    msgpack_zone_free(zone);
}

static const message_t *decode(decoder_t *decoder, span_t frame, error_text_t *error)
{
    cr_assert(framing_scan(frame));
    return decoder_read(decoder, frame, error);
}

Test(messages, later_fields_and_types_are_skipped_and_missing_fields_are_zero)
{
    decoder_t *decoder = decoder_create(FROM_CLIENT);
    error_text_t error;
    const message_t *message =
        decode(decoder, SPAN("\x97\x41\x01\x02\x03\x91\x04\xA1z\x81\x01\xC0"), &error);
    cr_assert(message && message->type == MSG_INPUT);
    cr_expect(message->as.input.frame == 3 && message->as.input.sticks[0] == DIR_NONE);
    message = decode(decoder, SPAN("\x92\x41\x07"), &error);
    cr_expect(message->as.input.epoch == 7 && message->as.input.stick_count == 0);
    cr_expect_eq(decode(decoder, SPAN("\x91\xCD\x01\x00"), &error)->type, MSG_UNKNOWN);
    cr_expect_eq(decode(decoder, SPAN("\x91\x05"), &error)->type, MSG_UNKNOWN, "the server's");
    decoder_destroy(decoder);
}

Test(messages, a_bad_field_is_named)
{
    const struct {
        span_t frame;
        const char *field;
    } cases[] = {
        {SPAN("\x92\x41\xFF"), "epoch"},
        {SPAN("\x92\x41\xCF\xFF\xFF\xFF\xFF\x00\x00\x00\x01"), "epoch"},
        {SPAN("\x95\x41\x00\x00\x00\x91\x09"), "sticks"},
        {SPAN("\x95\x41\x00\x00\x00\x93\x00\x00\x00"), "sticks"},
        {SPAN("\x92\x40\xA3x\x00y"), "room"},
        {SPAN("\x92\x40\xA3xy\xFF"), "room"},
        {SPAN("\x92\x40\xB1seventeen letters"), "room"},
        {SPAN("\x94\x40\xA0\x90\x91\x7F"), "mode"},
    };
    decoder_t *decoder = decoder_create(FROM_CLIENT);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        error_text_t error;
        cr_assert_null(decode(decoder, cases[i].frame, &error), "case %zu", i);
        cr_expect(strstr(error.text, cases[i].field), "%s", error.text);
    }
    decoder_destroy(decoder);
}

Test(messages, a_room_in_a_later_mode_is_left_out_of_its_list)
{
    decoder_t *decoder = decoder_create(FROM_SERVER);
    error_text_t error;
    const message_t *message =
        decode(decoder, SPAN("\x92\x0C\x92\x93\xA3NEW\x00\x91\x63\x91\xA3OLD"), &error);
    cr_assert(message, "%s", error.text);
    cr_expect_eq(message->as.room_list.open_count, 1);
    cr_expect_str_eq(message->as.room_list.open[0].name, "OLD");
    decoder_destroy(decoder);
}
