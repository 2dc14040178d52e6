/* Prints what the libraries make of good and bad input. Their stand-ins must print the same. */
#include "base/hash.h"
#include "base/numbers.h"
#include "base/text.h"
#include "protocol/compression.h"
#include "protocol/names.h"

#include <inttypes.h>
#include <msgpack.h>
#include <stdio.h>
#include <utf8proc.h>
#include <zlib.h>

static void print_names(void)
{
    static const char *const TYPED[] = {"Ada",
                                        "  two   words ",
                                        "Zoe\u0308",
                                        "STRAẞE",
                                        "straße",
                                        "ΟΔΟΣ",
                                        "οδος",
                                        "Işık",
                                        "İpek",
                                        "ＷＩＤＥ",
                                        "ﬁn",
                                        "ǅ",
                                        "한글",
                                        "\u1112\u1161\u11AB",
                                        "李\u3000明",
                                        "سلام",
                                        "नमस्ते",
                                        "Жук",
                                        "\u2764\uFE0F",
                                        "\U0001F600",
                                        "\uFDFA",
                                        "a\u200Bb",
                                        "\uFEFFa",
                                        "a\u00ADb",
                                        "a\u034Fb",
                                        "\u0301a",
                                        "a\u0301\u0302\u0303\u0304\u0305\u0306",
                                        "\uE000",
                                        "\U0010FFFF",
                                        "a\tb",
                                        "\xFF",
                                        "",
                                        "seventeen letters"};
    for (size_t i = 0; i < COUNT_OF(TYPED); i++) {
        char name[NAME_SIZE];
        char key[NAME_KEY_SIZE];
        error_text_t error;
        name_key(TYPED[i], key);
        printf("%s | %s\n", name_normalise(TYPED[i], name, &error) ? name : error.text, key);
    }
}

/* Every sequence of the bytes at which UTF-8's rules change, and every character there is. */
static void print_utf8(void)
{
    static const uint8_t EDGES[] = {0x00, 0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF,
                                    0xC1, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5, 0xFF};
    uint64_t hash = 0;
    for (int32_t i = 0; i < 4 << 16; i++) {
        uint8_t text[] = {EDGES[i & 15], EDGES[i >> 4 & 15], EDGES[i >> 8 & 15],
                          EDGES[i >> 12 & 15]};
        span_t rest = {text, 1 + (size_t)(i >> 16)};
        hash = hash_add(hash, text_take_character(&rest));
        hash = hash_add(hash, (int64_t)rest.size);
    }
    for (int32_t character = 0; character <= 0x10FFFF; character++) {
        uint8_t text[4];
        hash = hash_bytes(hash, text, (size_t)utf8proc_encode_char(character, text));
    }
    printf("utf8 %016" PRIx64 "\n", hash);
}

static void print_unpacked(const char *what, span_t packed, size_t size_max)
{
    bytes_t plain = {0};
    bool whole = compression_unpack(packed, size_max, &plain);
    printf("%s: %d %zu %lx\n", what, whole, plain.size, crc32(0, plain.data, (uInt)plain.size));
    bytes_free(&plain);
}

static void print_compression(size_t size, uint32_t spread)
{
    bytes_t plain = {0};
    bytes_t packed = {0};
    for (size_t i = 0; i < size; i++) {
        bytes_add_byte(&plain, (uint8_t)(hash_add(1, (int64_t)i) % spread));
    }
    compression_pack(bytes_span(&plain), &packed);
    print_unpacked("whole", bytes_span(&packed), size);
    print_unpacked("too large", bytes_span(&packed), size / 2);
    print_unpacked("cut", (span_t){packed.data, packed.size - 1}, size);
    print_unpacked("empty", (span_t){packed.data, 0}, size);
    bytes_add_byte(&packed, 0);
    print_unpacked("with more", bytes_span(&packed), size);
    packed.data[--packed.size - 1] ^= 1;
    print_unpacked("damaged", bytes_span(&packed), size);
    bytes_free(&plain);
    bytes_free(&packed);
}

static uint64_t hash_value(uint64_t hash, const msgpack_object *value)
{
    switch (value->type) {
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return hash_add(hash_add(hash, value->type), value->via.i64);
    case MSGPACK_OBJECT_STR:
        return hash_bytes(hash + 1, value->via.str.ptr, value->via.str.size);
    case MSGPACK_OBJECT_BIN:
        return hash_bytes(hash + 2, value->via.bin.ptr, value->via.bin.size);
    case MSGPACK_OBJECT_ARRAY:
        for (uint32_t i = 0; i < value->via.array.size; i++) {
            hash = hash_value(hash, &value->via.array.ptr[i]);
        }
        return hash_add(hash, value->via.array.size);
    default:
        return hash_add(hash, -1); /* no field takes the other kinds */
    }
}

/* One value with every kind in it, with each byte changed in every way, and cut at every length. */
static void print_msgpack(void)
{
    char text[] = "\x9D\x01\xFF\xCD\x01\x02\xD0\x05\xD3\x80\0\0\0\0\0\0\x01\xA2hi\xC4\x01z"
                  "\x92\x90\x91\xCC\xC8\xC0\xC3\x81\x01\x02\xD4\x01\x02\xCA\0\0\0\0";
    msgpack_zone zone;
    msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE);
    for (size_t at = 0; at < sizeof text - 1; at++) {
        msgpack_object value;
        uint64_t hash = msgpack_unpack(text, at, NULL, &zone, &value) == MSGPACK_UNPACK_SUCCESS;
        int32_t accepted = 0;
        for (int32_t step = 0; step < 256; step++) {
            uint8_t byte = ++((uint8_t *)text)[at];
            bool claims_gigabytes =
                byte == 0xDD || byte == 0xDF; /* which the library would reserve */
            if (!claims_gigabytes && msgpack_unpack(text, sizeof text - 1, NULL, &zone, &value) ==
                                         MSGPACK_UNPACK_SUCCESS) {
                hash = hash_value(hash, &value);
                accepted++;
            }
            msgpack_zone_clear(&zone);
        }
        printf("msgpack %zu: %d %016" PRIx64 "\n", at, accepted, hash);
    }
    msgpack_zone_destroy(&zone);
}

int main(void)
{
    print_names();
    print_utf8();
    print_compression(0, 1);
    print_compression(100, 3);
    print_compression(1 << 16, 3);
    print_compression(300000, 256);
    print_msgpack();
    return 0;
}
