/* Text files as editors and spreadsheets save them, taken line by line. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

/* Appends the file as UTF-8 with \n line ends and no byte order mark. It may be UTF-8, UTF-16 of
 * either order, or Windows-1252, and may end its lines with CRLF or CR. */
void text_decode(span_t file, bytes_t *out);

/* Start with {.rest = decoded text}. */
typedef struct {
    span_t rest;
    span_t line;    /* without its \n */
    int32_t number; /* of that line, from 1 */
} lines_t;

/* Moves to the next line that is not blank. */
bool lines_next(lines_t *lines);

/* The column of a byte in the current line, in characters from 1. */
int32_t lines_column(const lines_t *lines, const uint8_t *at);

int32_t span_characters(span_t text);
span_t span_skip(span_t text, size_t size);

/* These drop spaces, tabs and line feeds. */
span_t span_trim(span_t text);
span_t span_trim_end(span_t text);

/* Takes the prefix, in any case, off the front of the text if it is there. */
bool span_take_prefix(span_t *text, const char *prefix);
