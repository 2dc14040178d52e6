/* Why something was refused, in words for the person who asked. */
#pragma once

#include <stdbool.h>

enum { ERROR_TEXT_SIZE = 256 };

typedef struct {
    char text[ERROR_TEXT_SIZE];
} error_text_t;

/* The text is made safe to print, so it may quote users' input, and the problem's old text too. */
void error_set(error_text_t *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* For `return FAIL(problem, "...")`. A macro, so that the analyser sees the false. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
