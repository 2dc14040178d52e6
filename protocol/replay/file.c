#include "protocol/replay/file.h"

#include "base/lines.h"
#include "base/product.h"
#include "protocol/compression.h"
#include "protocol/replay/replay.h"

#include <string.h>
#include <zlib.h>

static const uint8_t MAGIC[] = {0x89, 'P', 'A', 'C', 'R', 'E', 'P', '\n'};

enum {
    WORD = 4,
    LONG_WORD = 8,
    HEADER_SIZE = sizeof MAGIC + 5 * WORD + 3 * LONG_WORD,
    SIZE_PLACE = sizeof MAGIC + WORD,
};

#define DATE_MAX ((int64_t)253402300799) /* the end of the year 9999 */

static void put_number(uint8_t *to, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        to[i] = (uint8_t)(number >> (8 * i));
    }
}

void replay_add_number(bytes_t *out, uint64_t number, size_t size)
{
    uint8_t bytes[LONG_WORD];
    put_number(bytes, number, size);
    bytes_add(out, bytes, size);
}

uint64_t replay_take_number(span_t *rest, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number |= (uint64_t)rest->data[i] << (8 * i);
    }
    *rest = span_skip(*rest, size);
    return number;
}

static bool add_part(bytes_t *out, const bytes_t *part)
{
    if (part->size > REPLAY_PART_SIZE_MAX) {
        return false;
    }
    replay_add_number(out, part->size, WORD);
    replay_add_number(out, 0, WORD);
    size_t start = out->size;
    compression_pack(bytes_span(part), out);
    put_number(out->data + start - WORD, out->size - start, WORD);
    return true;
}

static int32_t parts_in_version(uint64_t version)
{
    return version == 1 ? PART_ANNOTATIONS : REPLAY_PARTS;
}

bool replay_file_write(const replay_file_t *file, bytes_t *out)
{
    uint64_t version = file->parts[PART_ANNOTATIONS].size > 0 ? REPLAY_VERSION : 1;
    size_t start = out->size;
    bytes_add(out, MAGIC, sizeof MAGIC);
    replay_add_number(out, version, WORD);
    replay_add_number(out, 0, WORD);
    replay_add_number(out, (uint64_t)file->rules_id, WORD);
    replay_add_number(out, (uint64_t)file->stop_turn, WORD);
    replay_add_number(out, (uint64_t)file->stop_frame, WORD);
    replay_add_number(out, file->seed, LONG_WORD);
    replay_add_number(out, (uint64_t)file->date, LONG_WORD);
    replay_add_number(out, file->trail, LONG_WORD);
    bool done = true;
    for (int32_t part = 0; done && part < parts_in_version(version); part++) {
        done = add_part(out, &file->parts[part]);
    }
    size_t size = out->size - start;
    if (!done || size + WORD > REPLAY_SIZE_MAX) {
        out->size = start;
        return false;
    }
    put_number(out->data + start + SIZE_PLACE, size + WORD, WORD);
    replay_add_number(out, crc32(0, out->data + start, (uInt)size), WORD);
    return true;
}

static bool check_envelope(span_t bytes, error_text_t *error)
{
    if (bytes.size == 0) {
        return FAIL(error, "the file is empty, so it is not a replay");
    }
    if (memcmp(bytes.data, MAGIC, bytes.size < sizeof MAGIC ? bytes.size : sizeof MAGIC) != 0) {
        return FAIL(error, "this is not a " PRODUCT_NAME " replay");
    }
    if (bytes.size < HEADER_SIZE + WORD) {
        return FAIL(error, "the replay is cut short: it ends within its header");
    }
    span_t rest = span_skip(bytes, sizeof MAGIC);
    size_t version = replay_take_number(&rest, WORD);
    size_t size = replay_take_number(&rest, WORD);
    if (version > REPLAY_VERSION) {
        return FAIL(error,
                    "the replay is from a newer " PRODUCT_NAME
                    ": it has format %zu, and this program reads up to %d. Update to open it",
                    version, REPLAY_VERSION);
    }
    if (bytes.size > REPLAY_SIZE_MAX) {
        return FAIL(error, "the replay is over the limit of %d MiB", REPLAY_SIZE_MAX >> 20);
    }
    if (bytes.size < size && size <= REPLAY_SIZE_MAX) {
        return FAIL(error, "the replay is cut short: it has %zu of its %zu bytes", bytes.size,
                    size);
    }
    rest = span_skip(bytes, bytes.size - WORD);
    if (version == 0 || size != bytes.size ||
        replay_take_number(&rest, WORD) != crc32(0, bytes.data, (uInt)(size - WORD))) {
        return FAIL(error, "the replay has been altered or damaged: its checksum is wrong");
    }
    return true;
}

static bool take_part(span_t *rest, bytes_t *part, error_text_t *error)
{
    if (rest->size < 2 * (size_t)WORD) {
        return FAIL(error, "the replay is damaged: a part is missing");
    }
    size_t size = replay_take_number(rest, WORD);
    size_t packed = replay_take_number(rest, WORD);
    if (size > REPLAY_PART_SIZE_MAX) {
        return FAIL(error, "a part of the replay unpacks to over the limit of %d MiB",
                    REPLAY_PART_SIZE_MAX >> 20);
    }
    if (packed > rest->size || !compression_unpack((span_t){rest->data, packed}, size, part) ||
        part->size != size) {
        return FAIL(error, "the replay is damaged: a part does not unpack");
    }
    *rest = span_skip(*rest, packed);
    return true;
}

bool replay_file_read(span_t bytes, replay_file_t *file, error_text_t *error)
{
    if (!check_envelope(bytes, error)) {
        return false;
    }
    span_t rest = span_skip((span_t){bytes.data, bytes.size - WORD}, sizeof MAGIC);
    int32_t parts = parts_in_version(replay_take_number(&rest, WORD));
    rest = span_skip(rest, WORD);
    file->rules_id = (int32_t)replay_take_number(&rest, WORD);
    file->stop_turn = (int32_t)replay_take_number(&rest, WORD);
    file->stop_frame = (int32_t)replay_take_number(&rest, WORD);
    file->seed = replay_take_number(&rest, LONG_WORD);
    file->date = max_i64(0, min_i64((int64_t)replay_take_number(&rest, LONG_WORD), DATE_MAX));
    file->trail = replay_take_number(&rest, LONG_WORD);
    for (int32_t part = 0; part < parts; part++) {
        if (!take_part(&rest, &file->parts[part], error)) {
            return false;
        }
    }
    return rest.size == 0 || FAIL(error, "the replay is damaged: it goes on after its last part");
}

void replay_file_free(replay_file_t *file)
{
    for (int32_t part = 0; part < REPLAY_PARTS; part++) {
        bytes_free(&file->parts[part]);
    }
}

bool replay_annotate(bytes_t *replay, span_t log)
{
    replay_file_t file = {0};
    bytes_t annotated = {0};
    error_text_t error;
    bool done = replay_file_read(bytes_span(replay), &file, &error);
    bytes_add(&file.parts[PART_ANNOTATIONS], log.data, log.size);
    done = done && replay_file_write(&file, &annotated);
    if (done) {
        bytes_free(replay);
        *replay = annotated;
    } else {
        bytes_free(&annotated);
    }
    replay_file_free(&file);
    return done;
}

bool replay_has_signature(span_t head)
{
    return head.size >= sizeof MAGIC && memcmp(head.data, MAGIC, sizeof MAGIC) == 0;
}
