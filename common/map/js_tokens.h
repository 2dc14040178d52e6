/* Just enough of JavaScript's grammar to tell arrays of strings from the code around them. */
#pragma once

#include "base/bytes.h"

enum { TOKEN_END = -1, TOKEN_STRING = -2 };

/* Start with {.rest = text}, and call js_tokens_next() for the first token. */
typedef struct {
    span_t rest;
    int32_t kind;      /* a TOKEN_ value, or the byte itself */
    const uint8_t *at; /* where the token starts */
    span_t content;    /* of a string, between its quotes */
} js_tokens_t;

/* Skips space and comments. */
void js_tokens_next(js_tokens_t *script);
