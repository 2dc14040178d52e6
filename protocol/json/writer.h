/* Small additions to jansson, which writes all of the product's JSON. The output is compact, on one
 * line, and has its keys in the order in which they were added.
 *
 * Each function that returns a value gives a new reference, so it fits json_pack's "o". */
#pragma once

#include "base/bytes.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Use this for any text that is not a constant. jansson refuses malformed UTF-8, and this puts
 * U+FFFD in its place. */
json_t *text_to_json(const char *text);

/* Gives null for NULL or an empty text. */
json_t *text_or_null(const char *text);
json_t *number_or_null(bool present, int64_t number);
json_t *numbers_to_json(const int32_t *numbers, int32_t count);

/* Rounded to that many decimals. With none, it is a whole number. */
json_t *rounded_to_json(double number, int decimals);

/* These release the value. The last two end the line, and the last one flushes the stream. */
void bytes_add_json(bytes_t *out, json_t *value);
void bytes_add_json_line(bytes_t *out, json_t *value);
void print_json_line(FILE *stream, json_t *value);
