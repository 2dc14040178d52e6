/* A span_t points at bytes that something else owns. A bytes_t is a buffer that owns its bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} span_t;

/* Starts zeroed and grows as needed. */
typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} bytes_t;

span_t span_of_text(const char *text);
span_t bytes_span(const bytes_t *bytes);

void bytes_add(bytes_t *bytes, const void *data, size_t size);
void bytes_add_byte(bytes_t *bytes, uint8_t byte);
void bytes_add_text(bytes_t *bytes, const char *text);
void bytes_printf(bytes_t *bytes, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The content as a C string, valid until the next change. */
const char *bytes_text(bytes_t *bytes);

void bytes_drop_front(bytes_t *bytes, size_t size);
void bytes_free(bytes_t *bytes);
