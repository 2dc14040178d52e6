/* A fuzzer's input as a series of steps. Each is a byte that says what to do, a length of two
 * bytes, lowest first, and that many bytes. */
#pragma once

#include "base/lines.h"
#include "protocol/framing.h"

typedef struct {
    uint8_t deed;
    span_t bytes;
} step_t;

static inline bool script_next(span_t *script, step_t *step)
{
    if (script->size < 3) {
        return false;
    }
    span_t rest = span_skip(*script, 3);
    size_t size = script->data[1] | (size_t)script->data[2] << 8;
    *step = (step_t){script->data[0], {rest.data, size < rest.size ? size : rest.size}};
    *script = span_skip(rest, step->bytes.size);
    return true;
}

/* Gives the bytes the right length, which a fuzzer would seldom keep. */
static inline void script_add_frame(bytes_t *out, span_t value)
{
    size_t start = out->size;
    if (value.size > 0 && value.size <= FRAME_SIZE_MAX) {
        bytes_add(out, value.data, value.size);
        framing_close_frame(out, start);
    }
}

/* Mostly changes one step and mends its length, so that the later steps survive. */
size_t script_mutate(uint8_t *data, size_t size, size_t size_max, unsigned int seed);
