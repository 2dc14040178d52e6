#include "base/lines.h"

#include "base/text.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, NO_BREAK_SPACE = 0xA0 };

static bool take_line_end(span_t *text)
{
    bool has_return = span_take_prefix(text, "\r");
    return span_take_prefix(text, "\n") || has_return;
}

/* Appends the line up to its end, or up to a fault. A zero counts as a fault: it is valid UTF-8,
 * but only UTF-16 and binary files have one. */
static bool take_line(span_t *text, bytes_t *out, error_text_t *error)
{
    bool is_utf8 = true, stops_at_zero = false;
    while (text->size > 0 && text->data[0] != '\r' && text->data[0] != '\n') {
        const uint8_t *start = text->data;
        int32_t character = text_take_character(text);
        stops_at_zero |= is_utf8 && character == 0;
        is_utf8 &= character > 0;
        if (is_utf8 && character == NO_BREAK_SPACE) {
            bytes_add_byte(out, ' ');
        } else if (is_utf8 && character != BYTE_ORDER_MARK) {
            bytes_add(out, start, (size_t)(text->data - start));
        }
    }
    return is_utf8 || FAIL(error,
                           "%sthis is not UTF-8 text; save the file again with the encoding "
                           "UTF-8 (in a spreadsheet, \"CSV UTF-8\")",
                           stops_at_zero ? "there is a NUL byte, so " : "");
}

bool line_reader_next_any(line_reader_t *reader)
{
    if (reader->failed || reader->rest.size == 0) {
        return false;
    }
    reader->number++;
    reader->untrimmed.size = reader->trimmed.size = 0;
    reader->failed = !take_line(&reader->rest, &reader->untrimmed, reader->error);
    take_line_end(&reader->rest);
    span_t line = span_trim(bytes_span(&reader->untrimmed));
    bytes_add(&reader->trimmed, line.data, line.size);
    reader->line = (char *)bytes_text(&reader->trimmed);
    return !reader->failed;
}

bool line_reader_next(line_reader_t *reader)
{
    while (line_reader_next_any(reader)) {
        if (reader->line[0] && reader->line[0] != '#') {
            return true;
        }
    }
    return false;
}

bool line_reader_close(line_reader_t *reader)
{
    bytes_free(&reader->untrimmed);
    bytes_free(&reader->trimmed);
    return !reader->failed;
}

bool text_from_file(span_t file, bytes_t *out, error_text_t *error)
{
    for (int32_t number = 1; file.size > 0; number++) {
        size_t start = out->size;
        if (!take_line(&file, out, error)) {
            int32_t column = 1 + span_characters(span_skip(bytes_span(out), start));
            return FAIL(error, "line %d, column %d: %s", number, column, error->text);
        }
        bytes_add_text(out, take_line_end(&file) ? "\n" : "");
    }
    return true;
}

bool lines_next(lines_t *lines)
{
    while (lines->rest.size > 0) {
        const uint8_t *end = memchr(lines->rest.data, '\n', lines->rest.size);
        size_t size = end ? (size_t)(end - lines->rest.data) : lines->rest.size;
        lines->line = (span_t){lines->rest.data, size};
        lines->rest = span_skip(lines->rest, size + 1);
        lines->number++;
        if (span_trim_end(lines->line).size > 0) {
            return true;
        }
    }
    return false;
}

int32_t lines_column(const lines_t *lines, const uint8_t *at)
{
    return 1 + span_characters((span_t){lines->line.data, (size_t)(at - lines->line.data)});
}

int32_t span_characters(span_t text)
{
    int32_t count = 0;
    for (; text.size > 0; count++) {
        text_take_character(&text);
    }
    return count;
}

span_t span_skip(span_t text, size_t size)
{
    size = size < text.size ? size : text.size;
    return size == 0 ? text : (span_t){text.data + size, text.size - size};
}

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

span_t span_trim_end(span_t text)
{
    while (text.size > 0 && is_blank(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

span_t span_trim(span_t text)
{
    while (text.size > 0 && is_blank(text.data[0])) {
        text = span_skip(text, 1);
    }
    return span_trim_end(text);
}

static int32_t lower(int32_t letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool span_take_prefix(span_t *text, const char *prefix)
{
    size_t size = 0;
    for (; prefix[size]; size++) {
        if (size == text->size || lower(text->data[size]) != lower((uint8_t)prefix[size])) {
            return false;
        }
    }
    *text = span_skip(*text, size);
    return true;
}
