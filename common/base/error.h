/* A message for the user that says why something failed. A function that can fail returns false or
 * NULL, and fills in the error_text_t that it was given. */
#pragma once

#include <stdbool.h>

enum { ERROR_TEXT_SIZE = 256 };

typedef struct {
    char text[ERROR_TEXT_SIZE];
} error_text_t;

/* The text is made safe to print, so it may quote a user's input. An argument may be the error's
 * own text, which is how a caller adds a file name or a line number. */
void error_set(error_text_t *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For `return FAIL(error, "...")`. A macro, so that the analyser sees the false. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
