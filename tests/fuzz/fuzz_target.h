/* What libFuzzer calls. A target aborts when a promise is broken. */
#pragma once

#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Optional: a target's own way to change an input, which may fall back on libFuzzer's. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t size_max, unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t size_max);

#define REQUIRE(promise) ((promise) ? (void)0 : fuzz_fail(#promise, __FILE__, __LINE__))

static inline _Noreturn void fuzz_fail(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n", file, line, promise);
    abort();
}

/* A refusal gives a reason, which is safe to print. */
static inline void require_reason(const error_text_t *error)
{
    REQUIRE(text_printable_length(span_of_text(error->text)) > 0);
}
