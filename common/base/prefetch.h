/* Asks the processor to fetch memory that will soon be used. It changes no result, and any address
 * will do, NULL too. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CACHE_LINE = 64 };

static inline void prefetch(const void *memory, size_t size)
{
    uintptr_t end = (uintptr_t)memory + (memory ? size : 0);
    for (uintptr_t at = (uintptr_t)memory & -(uintptr_t)CACHE_LINE; at < end; at += CACHE_LINE) {
        __builtin_prefetch((const void *)at);
    }
}

/* A struct's members from `first` to `last`. */
#define PREFETCH_MEMBERS(pointer, first, last)                                                     \
    prefetch(&(pointer)->first, (uintptr_t) & (pointer)->last - (uintptr_t) & (pointer)->first + 1)
