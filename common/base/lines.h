/* Reads the text files that people write. A file must be UTF-8. It may have a byte order mark, and
 * may end its lines with LF, CRLF or CR. A no-break space is read as a space, because text that is
 * copied from a web page often has them. Any other encoding is refused: a wrong guess would change
 * names and questions without telling anyone. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Reads a file that has one setting or record on each line.
 *
 *     line_reader_t reader = {.rest = file, .error = error};
 *     while (line_reader_next(&reader)) {
 *         reader.failed = !use(reader.line, error);
 *     }
 *     return line_reader_close(&reader) || FAIL(error, "line %d: %s", reader.number, error->text);
 */
typedef struct {
    span_t rest;         /* of the file */
    error_text_t *error; /* gets the reason if a line is not UTF-8 */
    bool failed;         /* stops the reading at the current line; the caller may set it too */
    int32_t number;      /* of the current line, from 1 */
    char *line;          /* the current line, trimmed; the caller may change it */
    bytes_t untrimmed;   /* the same line with its spaces, but without its line end */
    bytes_t trimmed;     /* holds `line` */
} line_reader_t;

/* Moves to the next line that is not blank and does not start with '#'. */
bool line_reader_next(line_reader_t *reader);

/* Moves to the next line, whatever it holds. */
bool line_reader_next_any(line_reader_t *reader);

/* Frees the reader's memory, and returns false if it failed. `number` can still be read. */
bool line_reader_close(line_reader_t *reader);

/* Appends a whole file, with \n line ends. The error names the line and the column. */
bool text_from_file(span_t file, bytes_t *out, error_text_t *error);

/* Walks through text with \n line ends, without copying it. Start with {.rest = text}. */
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
