/* Checks, copies and compares UTF-8 text that came from a user or from the network. Nothing here
 * depends on the locale. */
#pragma once

#include "base/bytes.h"

#include <stdbool.h>

/* Takes one character off the front of a span, which must not be empty. If the character is
 * malformed, takes one byte and returns -1. */
int32_t text_take_character(span_t *text);

/* The count of characters, or -1 if any is malformed, a control or invisible. */
int32_t text_printable_length(span_t text);

/* Copies whole characters while they fit, with '?' for each that is not printable. */
void text_copy_printable(char *to, size_t size, span_t from);
void text_copy(char *to, size_t size, const char *from);

/* These two know ASCII letters only. */
bool text_equal_any_case(const char *a, const char *b);
void text_to_upper(char *text);

/* The place of a word in a list, in any case, or -1. The list may have NULL gaps. */
int32_t text_find(const char *word, const char *const *words, size_t count);

/* The whole text must be a decimal number within the bounds. */
bool text_to_integer(const char *text, int64_t low, int64_t high, int64_t *value);

/* Appends the text as a quoted cell, with an apostrophe before whatever could start a formula. */
void text_add_csv(bytes_t *out, const char *text);

/* The two arguments for "%d thing%s". */
#define COUNTED(count) (count), (count) == 1 ? "" : "s"
