#include "base/bytes.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

span_t span_of_text(const char *text)
{
    return (span_t){(const uint8_t *)text, strlen(text)};
}

span_t bytes_span(const bytes_t *bytes)
{
    return (span_t){bytes->data, bytes->size};
}

static uint8_t *make_room(bytes_t *bytes, size_t extra)
{
    if (!bytes->data || bytes->capacity - bytes->size < extra) {
        size_t capacity = bytes->capacity ? bytes->capacity : 64;
        while (capacity - bytes->size < extra) {
            capacity *= 2;
        }
        bytes->data = alloc_resize(bytes->data, capacity, 1);
        bytes->capacity = capacity;
    }
    return bytes->data + bytes->size;
}

void bytes_add(bytes_t *bytes, const void *data, size_t size)
{
    if (size > 0) {
        memcpy(make_room(bytes, size), data, size);
        bytes->size += size;
    }
}

void bytes_add_byte(bytes_t *bytes, uint8_t byte)
{
    bytes_add(bytes, &byte, 1);
}

void bytes_add_text(bytes_t *bytes, const char *text)
{
    bytes_add(bytes, text, strlen(text));
}

void bytes_printf(bytes_t *bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size > 0) {
        va_start(arguments, format);
        vsnprintf((char *)make_room(bytes, (size_t)size + 1), (size_t)size + 1, format, arguments);
        va_end(arguments);
        bytes->size += (size_t)size;
    }
}

const char *bytes_text(bytes_t *bytes)
{
    *make_room(bytes, 1) = 0;
    return (const char *)bytes->data;
}

void bytes_drop_front(bytes_t *bytes, size_t size)
{
    assert(size <= bytes->size);
    bytes->size -= size;
    if (size > 0 && bytes->size > 0) {
        memmove(bytes->data, bytes->data + size, bytes->size);
    }
}

void bytes_free(bytes_t *bytes)
{
    alloc_free(bytes->data);
    *bytes = (bytes_t){0};
}
