#include "tests/fuzz/script.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "tests/fuzz/fuzz_target.h"

#include <string.h>

enum { GROWTH_MAX = 32, SMALL_NUMBER_MAX = 0x7F, INT32_MARK = 0xD2 };

/* Most numbers take one byte of msgpack, and a longer one is seldom hit upon by chance. */
static void add_with_extreme(bytes_t *out, span_t bytes, rng_t *rng)
{
    static const int32_t extremes[] = {INT32_MIN, -16384, -1,      255,           256,
                                       1000,      16384,  1000000, INT32_MAX - 1, INT32_MAX};
    size_t at = (size_t)rng_below(rng, (int32_t)bytes.size);
    while (at + 1 < bytes.size && bytes.data[at] > SMALL_NUMBER_MAX) {
        at++;
    }
    uint32_t number = (uint32_t)extremes[rng_below(rng, COUNT_OF(extremes))];
    bytes_add(out, bytes.data, at);
    bytes_add_byte(out, INT32_MARK);
    for (int32_t shift = 24; shift >= 0; shift -= 8) {
        bytes_add_byte(out, (uint8_t)(number >> shift));
    }
    bytes_add(out, bytes.data + at + 1, bytes.size - at - 1);
}

static void add_mutated(bytes_t *out, span_t bytes)
{
    static const uint8_t room[GROWTH_MAX];
    size_t start = out->size;
    bytes_add(out, bytes.data, bytes.size);
    bytes_add(out, room, sizeof room);
    out->size = start + LLVMFuzzerMutate(out->data + start, bytes.size, bytes.size + sizeof room);
}

size_t script_mutate(uint8_t *data, size_t size, size_t size_max, unsigned int seed)
{
    rng_t rng = {.seed = seed};
    span_t chosen = {0};
    int32_t count = 0;
    step_t step;
    for (span_t script = {data, size}; script_next(&script, &step);) {
        chosen = step.bytes.size > 0 && rng_below(&rng, ++count) == 0 ? step.bytes : chosen;
    }
    if (!chosen.data || size + GROWTH_MAX > size_max || rng_below(&rng, 4) == 0) {
        return LLVMFuzzerMutate(data, size, size_max);
    }
    size_t start = (size_t)(chosen.data - data);
    bytes_t changed = {0};
    if (rng_below(&rng, 3) == 0) {
        add_with_extreme(&changed, chosen, &rng);
    } else {
        add_mutated(&changed, chosen);
    }
    data[start - 2] = (uint8_t)changed.size;
    data[start - 1] = (uint8_t)(changed.size >> 8);
    bytes_add(&changed, chosen.data + chosen.size, size - start - chosen.size);
    memcpy(data + start, changed.data, changed.size);
    size = start + changed.size;
    bytes_free(&changed);
    return size;
}
