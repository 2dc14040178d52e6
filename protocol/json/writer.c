#include "protocol/json/writer.h"

#include "base/text.h"

#include <stdlib.h>

/* With jansson's default of 17 digits, 0.1 is written as 0.10000000000000001. */
enum { DUMP_FLAGS = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };

json_t *text_to_json(const char *text)
{
    bytes_t valid = {0};
    for (span_t rest = span_of_text(text); rest.size > 0;) {
        const uint8_t *start = rest.data;
        if (text_take_character(&rest) < 0) {
            bytes_add_text(&valid, "\xEF\xBF\xBD");
        } else {
            bytes_add(&valid, start, (size_t)(rest.data - start));
        }
    }
    json_t *string = json_string(bytes_text(&valid));
    bytes_free(&valid);
    return string;
}

json_t *text_or_null(const char *text)
{
    return text && text[0] ? text_to_json(text) : json_null();
}

json_t *number_or_null(bool present, int64_t number)
{
    return present ? json_integer(number) : json_null();
}

json_t *numbers_to_json(const int32_t *numbers, int32_t count)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(list, json_integer(numbers[i]));
    }
    return list;
}

json_t *rounded_to_json(double number, int decimals)
{
    char digits[64];
    snprintf(digits, sizeof digits, "%.*f", decimals, number);
    return json_loads(digits, JSON_DECODE_ANY, NULL);
}

static int add_piece(const char *piece, size_t size, void *out)
{
    bytes_add(out, piece, size);
    return 0;
}

void bytes_add_json(bytes_t *out, json_t *value)
{
    if (json_dump_callback(value, add_piece, out, DUMP_FLAGS) != 0) {
        abort(); /* out of memory, or a mistake in the format that was given to json_pack */
    }
    json_decref(value);
}

void bytes_add_json_line(bytes_t *out, json_t *value)
{
    bytes_add_json(out, value);
    bytes_add_byte(out, '\n');
}

void print_json_line(FILE *stream, json_t *value)
{
    bytes_t line = {0};
    bytes_add_json_line(&line, value);
    fputs(bytes_text(&line), stream);
    fflush(stream);
    bytes_free(&line);
}
