#include "protocol/codec.h"

#include "base/text.h"

#include <string.h>

static size_t list_length(const field_t *field, const char *base)
{
    return field->count_offset == ALWAYS_FULL
               ? field->capacity
               : (size_t) * (const int32_t *)(base + field->count_offset);
}

static int32_t own_choice(const field_t *field, const char *at)
{
    int32_t choice = *(const int32_t *)at;
    return choice >= field->low && choice <= field->high ? choice : 0;
}

static bool is_zero(const field_t *field, const char *base)
{
    const char *at = base + field->offset;
    if (field->capacity) {
        return list_length(field, base) == 0;
    }
    switch (field->kind) {
    case FIELD_INT32:
        return *(const int32_t *)at == 0;
    case FIELD_SOME_CHOICES:
        return own_choice(field, at) == 0;
    case FIELD_INT64:
        return *(const int64_t *)at == 0;
    case FIELD_TEXT:
        return *at == 0;
    case FIELD_SPAN:
        return ((const span_t *)at)->size == 0;
    default:
        return false;
    }
}

static void write_fields(msgpack_packer *packer, const int32_t *tag, const record_t *record,
                         const char *base);

static void write_element(msgpack_packer *packer, const field_t *field, const char *at)
{
    switch (field->kind) {
    case FIELD_INT32:
        msgpack_pack_int32(packer, *(const int32_t *)at);
        break;
    case FIELD_SOME_CHOICES:
        msgpack_pack_int32(packer, own_choice(field, at));
        break;
    case FIELD_INT64:
        msgpack_pack_int64(packer, *(const int64_t *)at);
        break;
    case FIELD_TEXT:
        msgpack_pack_str(packer, strlen(at));
        msgpack_pack_str_body(packer, at, strlen(at));
        break;
    case FIELD_SPAN:
        msgpack_pack_bin(packer, ((const span_t *)at)->size);
        msgpack_pack_bin_body(packer, ((const span_t *)at)->data, ((const span_t *)at)->size);
        break;
    case FIELD_RECORD:
        write_fields(packer, NULL, field->record, at);
        break;
    }
}

static void write_fields(msgpack_packer *packer, const int32_t *tag, const record_t *record,
                         const char *base)
{
    size_t count = record->count;
    while (count > 0 && is_zero(&record->fields[count - 1], base)) {
        count--;
    }
    msgpack_pack_array(packer, count + (tag != NULL));
    if (tag) {
        msgpack_pack_int32(packer, *tag);
    }
    for (size_t index = 0; index < count; index++) {
        const field_t *field = &record->fields[index];
        size_t length = 1;
        if (field->capacity) {
            length = list_length(field, base);
            msgpack_pack_array(packer, length);
        }
        for (size_t i = 0; i < length; i++) {
            write_element(packer, field, base + field->offset + i * field->size);
        }
    }
}

static int append(void *out, const char *data, size_t size)
{
    bytes_add(out, data, size);
    return 0;
}

void codec_write(bytes_t *out, int32_t tag, const record_t *record, const void *value)
{
    msgpack_packer packer;
    msgpack_packer_init(&packer, out, append);
    write_fields(&packer, &tag, record, value);
}

static bool read_number(const msgpack_object *item, const field_t *field, char *at)
{
    bool fits = item->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
                (item->type == MSGPACK_OBJECT_POSITIVE_INTEGER && item->via.u64 <= INT64_MAX);
    if (!fits || item->via.i64 < field->low || item->via.i64 > field->high) {
        return false;
    }
    if (field->kind != FIELD_INT64) {
        *(int32_t *)at = (int32_t)item->via.i64;
    } else {
        *(int64_t *)at = item->via.i64;
    }
    return true;
}

static bool read_text(const msgpack_object *item, const field_t *field, char *at)
{
    if (item->type != MSGPACK_OBJECT_STR || item->via.str.size >= field->size) {
        return false;
    }
    span_t text = {(const uint8_t *)item->via.str.ptr, item->via.str.size};
    text_copy_printable(at, field->size, text);
    return text_printable_length(text) >= 0;
}

static bool read_span(const msgpack_object *item, const field_t *field, char *at)
{
    if (item->type != MSGPACK_OBJECT_BIN || item->via.bin.size > field->high) {
        return false;
    }
    *(span_t *)at = (span_t){(const uint8_t *)item->via.bin.ptr, item->via.bin.size};
    return true;
}

static bool refuse(const field_t *field, error_text_t *error)
{
    return FAIL(error, "the field \"%s\" is missing, of the wrong type or out of bounds",
                field->name);
}

static bool read_element(const msgpack_object *item, const field_t *field, char *at,
                         error_text_t *error)
{
    switch (field->kind) {
    case FIELD_RECORD:
        return item->type == MSGPACK_OBJECT_ARRAY
                   ? codec_read(item->via.array.ptr, item->via.array.size, field->record, at, error)
                   : refuse(field, error);
    case FIELD_TEXT:
        return read_text(item, field, at) || refuse(field, error);
    case FIELD_SPAN:
        return read_span(item, field, at) || refuse(field, error);
    case FIELD_SOME_CHOICES:
        return (item->type == MSGPACK_OBJECT_POSITIVE_INTEGER && item->via.u64 == 0) ||
               read_number(item, field, at) || refuse(field, error);
    default:
        return read_number(item, field, at) || refuse(field, error);
    }
}

static bool read_field(const msgpack_object *item, const field_t *field, char *base,
                       error_text_t *error)
{
    if (!field->capacity) {
        return read_element(item, field, base + field->offset, error);
    }
    if (item->type != MSGPACK_OBJECT_ARRAY || item->via.array.size > field->capacity) {
        return refuse(field, error);
    }
    bool skips_unknown = field->kind == FIELD_RECORD && field->high;
    size_t count = 0;
    for (size_t i = 0; i < item->via.array.size; i++) {
        char *at = base + field->offset + count * field->size;
        if (read_element(&item->via.array.ptr[i], field, at, error)) {
            count++;
        } else if (!skips_unknown) {
            return false;
        }
    }
    if (field->count_offset != ALWAYS_FULL) {
        *(int32_t *)(base + field->count_offset) = (int32_t)count;
    }
    return true;
}

/* A missing field is zero, which is not within every field's bounds. */
static bool may_be_missing(const field_t *field, char *base, error_text_t *error)
{
    if (field->capacity || field->kind == FIELD_SOME_CHOICES) {
        return true;
    }
    return field->kind == FIELD_RECORD
               ? codec_read(NULL, 0, field->record, base + field->offset, error)
               : field->low <= 0 || refuse(field, error);
}

bool codec_read(const msgpack_object *items, size_t count, const record_t *record, void *value,
                error_text_t *error)
{
    memset(value, 0, record->size);
    for (size_t i = 0; i < record->count; i++) {
        const field_t *field = &record->fields[i];
        if (i < count ? !read_field(&items[i], field, value, error)
                      : !may_be_missing(field, value, error)) {
            return false;
        }
    }
    return true;
}
