/*
 * The functions of msgpack-c that are not in its headers. The parser is, as a template, and this
 * file gives it somewhere to put the values. The protocol has integers, text, bytes and arrays.
 */
#include "base/alloc.h"

#include <msgpack.h>
#include <msgpack/unpack_define.h>

/* One array's items. */
struct msgpack_zone_chunk {
    msgpack_zone_chunk *next;
    msgpack_object items[];
};

typedef struct {
    msgpack_zone *zone;
    size_t items_left; /* each takes a byte at least, which bounds what a false count can claim */
} reader_t;

bool msgpack_zone_init(msgpack_zone *zone, size_t chunk_size)
{
    *zone = (msgpack_zone){.chunk_size = chunk_size};
    return true;
}

void msgpack_zone_clear(msgpack_zone *zone)
{
    while (zone->chunk_list.head) {
        msgpack_zone_chunk *chunk = zone->chunk_list.head;
        zone->chunk_list.head = chunk->next;
        free(chunk);
    }
}

void msgpack_zone_destroy(msgpack_zone *zone)
{
    msgpack_zone_clear(zone);
}

static int found(msgpack_object *place, msgpack_object value)
{
    *place = value;
    return 0;
}

static int found_unsigned(msgpack_object *place, uint64_t number)
{
    return found(place, (msgpack_object){MSGPACK_OBJECT_POSITIVE_INTEGER, {.u64 = number}});
}

static int found_signed(msgpack_object *place, int64_t number)
{
    return number >= 0
               ? found_unsigned(place, (uint64_t)number)
               : found(place, (msgpack_object){MSGPACK_OBJECT_NEGATIVE_INTEGER, {.i64 = number}});
}

/* No field takes it, but a later release may append one, which is skipped. */
static int found_other(msgpack_object *place)
{
    return found(place, (msgpack_object){.type = MSGPACK_OBJECT_NIL});
}

static int found_array(reader_t *reader, size_t count, msgpack_object *place)
{
    if (count > reader->items_left) {
        return MSGPACK_UNPACK_PARSE_ERROR;
    }
    reader->items_left -= count;
    msgpack_zone_chunk *chunk = alloc_zeroed(1, sizeof *chunk + count * sizeof *chunk->items);
    chunk->next = reader->zone->chunk_list.head;
    reader->zone->chunk_list.head = chunk;
    return found(place, (msgpack_object){MSGPACK_OBJECT_ARRAY, {.array = {0, chunk->items}}});
}

static int found_item(msgpack_object *array, msgpack_object item)
{
    return found(&array->via.array.ptr[array->via.array.size++], item);
}

#define FOUND_BYTES(place, type, member, start, size)                                              \
    found(place, (msgpack_object){type, {.member = {size, start}}})

/* The template dictates these names. NOLINTBEGIN(readability-identifier-naming) */
#define on_root(reader) ((msgpack_object){.type = MSGPACK_OBJECT_NIL})
#define on_uint8(reader, number, place) found_unsigned(place, number)
#define on_uint16 on_uint8
#define on_uint32 on_uint8
#define on_uint64 on_uint8
#define on_int8(reader, number, place) found_signed(place, number)
#define on_int16 on_int8
#define on_int32 on_int8
#define on_int64 on_int8
#define on_str(reader, base, at, size, place) FOUND_BYTES(place, MSGPACK_OBJECT_STR, str, at, size)
#define on_bin(reader, base, at, size, place) FOUND_BYTES(place, MSGPACK_OBJECT_BIN, bin, at, size)
#define on_array found_array
#define on_array_item(reader, array, item) found_item(array, item)
#define on_nil(reader, place) found_other(place)
#define on_true on_nil
#define on_false on_nil
#define on_float(reader, number, place) ((void)(number), found_other(place))
#define on_double on_float
#define on_map on_float
#define on_map_item(reader, map, key, item) 0
#define on_ext(reader, base, at, size, place) found_other(place)

#define msgpack_unpack_struct(name) struct parser##name
#define msgpack_unpack_func(type, name) static inline type parser##name
#define msgpack_unpack_callback(name) on##name
#define msgpack_unpack_object msgpack_object
#define msgpack_unpack_user reader_t
/* NOLINTEND(readability-identifier-naming) */
#include <msgpack/unpack_template.h>

msgpack_unpack_return msgpack_unpack(const char *data, size_t len, size_t *off,
                                     msgpack_zone *result_zone, msgpack_object *result)
{
    struct parser_context parser;
    parser_init(&parser);
    parser.user = (reader_t){result_zone, len};
    size_t used = off ? *off : 0;
    int status = used < len ? parser_execute(&parser, data, len, &used) : 0;
    if (status <= 0) {
        return status < 0 ? MSGPACK_UNPACK_PARSE_ERROR : MSGPACK_UNPACK_CONTINUE;
    }
    if (off) {
        *off = used;
    }
    *result = parser_data(&parser);
    return used < len ? MSGPACK_UNPACK_EXTRA_BYTES : MSGPACK_UNPACK_SUCCESS;
}
