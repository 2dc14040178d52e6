/* Comparing passwords and keys. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Takes the same time wherever they differ. */
static inline bool secrets_equal(const char *one, const char *other, size_t size)
{
    volatile int difference = 0;
    for (size_t i = 0; i < size; i++) {
        difference |= one[i] ^ other[i];
    }
    return difference == 0;
}
