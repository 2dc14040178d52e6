/* One table of fields drives a struct's encoding, decoding and validation. On the wire a record is
 * an array of its fields in order. Fields are only ever appended: a reader skips those that it does
 * not know, and takes missing ones as zero, which also lets a writer leave trailing zeros out. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/numbers.h"

#include <msgpack.h>

typedef enum {
    FIELD_INT32,
    FIELD_INT64,
    FIELD_TEXT,
    FIELD_SPAN,
    FIELD_RECORD,
    FIELD_SOME_CHOICES
} field_kind_t;

typedef struct record record_t;

typedef struct {
    const char *name;
    size_t offset;
    size_t size;         /* of one element */
    size_t capacity;     /* of a list; 0 for a single value */
    size_t count_offset; /* of the int32_t that counts a list, or ALWAYS_FULL */
    field_kind_t kind;
    int64_t low, high; /* bounds of a number, or of a span's size */
    const record_t *record;
} field_t;

struct record {
    size_t size;
    const field_t *fields;
    size_t count;
};

#define ALWAYS_FULL SIZE_MAX
#define MEMBER_OF(type, member) (((type *)0)->member)

/* A field is written as {where it lies, what it holds}. */
#define ONE(type, member) #member, offsetof(type, member), sizeof MEMBER_OF(type, member), 0, 0
#define ELEMENTS(type, member)                                                                     \
#member, offsetof(type, member),                                                               \
        sizeof MEMBER_OF(type, member)[0], COUNT_OF(MEMBER_OF(type, member))
#define ARRAY(type, member) ELEMENTS(type, member), ALWAYS_FULL
#define LIST(type, member, counter) ELEMENTS(type, member), offsetof(type, counter)

#define NUMBER(low, high) FIELD_INT32, (low), (high), NULL
#define COUNT NUMBER(0, INT32_MAX)
#define SWITCH NUMBER(0, 1)
#define CHOICE(count) NUMBER(0, (count)-1)
/* Lets a list of choices grow without troubling older readers. The member has one field for the
 * choices that they know, and an appended one for the later choices. The other of the two is 0. */
#define SOME_CHOICES(first, end) FIELD_SOME_CHOICES, (first), (end)-1, NULL
#define LONG_NUMBER(low, high) FIELD_INT64, (low), (high), NULL
#define TEXT FIELD_TEXT, 0, 0, NULL /* printable UTF-8 */
#define SPAN(size_max) FIELD_SPAN, 0, (size_max), NULL
#define NESTED(record) FIELD_RECORD, 0, 0, &(record)
/* For a LIST: an element that cannot be read, such as a later release's mode, is left out. */
#define NESTED_IF_KNOWN(record) FIELD_RECORD, 0, 1, &(record)

#define RECORD(name, type, ...)                                                                    \
    static const field_t name##_FIELDS[] = {__VA_ARGS__};                                          \
    static const record_t name = {sizeof(type), name##_FIELDS, COUNT_OF(name##_FIELDS)}

/* A RECORD() that other files use. */
#define SHARED_RECORD(name, type, ...)                                                             \
    static const field_t name##_FIELDS[] = {__VA_ARGS__};                                          \
    const record_t name = {sizeof(type), name##_FIELDS, COUNT_OF(name##_FIELDS)}

/* Writes [tag, fields...]. */
void codec_write(bytes_t *out, int32_t tag, const record_t *record, const void *value);

/* Reads the fields from msgpack values. Spans in the result point into the frame. */
bool codec_read(const msgpack_object *items, size_t count, const record_t *record, void *value,
                error_text_t *error);
