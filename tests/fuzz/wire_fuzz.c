/* Frames are the same however a stream is cut, and a message that is read is written and read again
 * unchanged. A nav_debug is tried from its plain bytes, since few changes get past zlib. */
#include "tests/fuzz/fuzz_target.h"

#include "base/hash.h"
#include "protocol/compression.h"
#include "protocol/nav_debug_stream.h"
#include "tests/fuzz/script.h"

#include <string.h>

/* A step's byte is piece size * DEEDS + deed. */
typedef enum {
    SERVER_MESSAGE,
    CLIENT_MESSAGE,
    SERVER_STREAM,
    CLIENT_STREAM,
    NAV_DEBUG_MARKS,
    DEEDS
} deed_t;

static const message_t *decode(sender_t sender, span_t frame, error_text_t *error)
{
    static decoder_t *decoders[2];
    decoders[sender] = decoders[sender] ? decoders[sender] : decoder_create(sender);
    return decoder_read(decoders[sender], frame, error);
}

static void require_same_again(sender_t sender, const message_t *message)
{
    bytes_t once = {0}, twice = {0};
    message_write(&once, message->type, &message->as);
    frame_reader_t reader = {.greeted = true, .from_server = true};
    frame_reader_feed(&reader, bytes_span(&once));
    span_t frame;
    error_text_t error;
    REQUIRE(frame_reader_next(&reader, &frame, &error) == READ_FRAME);
    const message_t *again = decode(sender, frame, &error);
    REQUIRE(again);
    message_write(&twice, again->type, &again->as);
    REQUIRE(once.size == twice.size && memcmp(once.data, twice.data, once.size) == 0);
    frame_reader_free(&reader);
    bytes_free(&once);
    bytes_free(&twice);
}

static void take_nav_debug(const nav_debug_message_t *message)
{
    static nav_debug_t nav_debug;
    if (nav_debug_read(&nav_debug, message)) {
        REQUIRE(nav_debug.mark_count <= NAV_DEBUG_MARKS_MAX);
        for (int32_t i = 0; i < nav_debug.mark_count; i++) {
            const nav_debug_mark_t *mark = &nav_debug.marks[i];
            REQUIRE(mark->kind != NAV_DEBUG_WORD ||
                    (mark->to.x >= 0 && mark->to.x < nav_debug.word_count));
        }
    }
}

static void take_marks(span_t marks)
{
    static const uint8_t flow[NAV_DEBUG_WIDTH * NAV_DEBUG_HEIGHT];
    bytes_t plain = {0}, packed = {0};
    bytes_add(&plain, flow, sizeof flow);
    bytes_add(&plain, marks.data, marks.size);
    compression_pack(bytes_span(&plain), &packed);
    take_nav_debug(&(nav_debug_message_t){.word_count = 2, .packed = bytes_span(&packed)});
    bytes_free(&plain);
    bytes_free(&packed);
}

static void take_message(sender_t sender, span_t value, throng_sample_t *sample)
{
    if (!framing_scan(value)) {
        return;
    }
    error_text_t error;
    const message_t *message = decode(sender, value, &error);
    if (!message) {
        require_reason(&error);
    } else if (message->type != MSG_UNKNOWN) {
        if (message->type == MSG_THRONG) {
            throng_read(sample, &message->as.throng);
            REQUIRE(sample->throng.count >= 0 && sample->throng.count <= THRONG_MAX);
        } else if (message->type == MSG_NAV_DEBUG) {
            take_nav_debug(&message->as.nav_debug);
        }
        require_same_again(sender, message);
    }
}

/* A digest of the frames that came whole. */
static uint64_t read_stream(span_t stream, bool from_server, size_t piece)
{
    frame_reader_t reader = {.from_server = from_server};
    uint64_t digest = 0;
    read_t read = READ_MORE;
    for (; stream.size > 0 && read == READ_MORE; stream = span_skip(stream, piece)) {
        piece = piece < stream.size ? piece : stream.size;
        frame_reader_feed(&reader, (span_t){stream.data, piece});
        span_t frame;
        error_text_t error;
        while ((read = frame_reader_next(&reader, &frame, &error)) == READ_PREAMBLE ||
               read == READ_FRAME) {
            digest = hash_add(digest, read);
            for (size_t i = 0; read == READ_FRAME && i < frame.size; i++) {
                digest = hash_add(digest, frame.data[i]);
            }
        }
    }
    frame_reader_free(&reader);
    return digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    throng_sample_t sample = {0};
    step_t step;
    for (span_t script = {data, size}; script_next(&script, &step);) {
        deed_t deed = (deed_t)(step.deed % DEEDS);
        if (deed == NAV_DEBUG_MARKS) {
            take_marks(step.bytes);
        } else if (deed == SERVER_MESSAGE || deed == CLIENT_MESSAGE) {
            take_message(deed == SERVER_MESSAGE ? FROM_SERVER : FROM_CLIENT, step.bytes, &sample);
        } else {
            REQUIRE(read_stream(step.bytes, deed == SERVER_STREAM, step.bytes.size) ==
                    read_stream(step.bytes, deed == SERVER_STREAM, 1 + step.deed / DEEDS));
        }
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed)
{
    return script_mutate(data, size, size_max, seed);
}
