/* A certificate's SHA-256 hash, in lower-case hexadecimal. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { FINGERPRINT_SIZE = 65 };

struct x509_st;

void fingerprint_of(const struct x509_st *certificate, char fingerprint[FINGERPRINT_SIZE]);

/* Also takes capitals, colons and spaces, as other programs print it. */
bool fingerprint_parse(const char *text, char fingerprint[FINGERPRINT_SIZE], error_text_t *error);

/* Writes 2 * size digits and a NUL. */
void hex_format(const void *bytes, size_t size, char *text);
bool hex_is_exactly(const char *text, size_t digits);
