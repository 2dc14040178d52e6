#include "tests/support/allocations.h"

#include <stddef.h>

static int64_t allocations;

/* The linker puts the last two in the place of the first two. */
void *real_zeroed(size_t count, size_t size) __asm__("__real_alloc_zeroed");
void *real_resize(void *memory, size_t count, size_t size) __asm__("__real_alloc_resize");
void *counted_zeroed(size_t count, size_t size) __asm__("__wrap_alloc_zeroed");
void *counted_resize(void *memory, size_t count, size_t size) __asm__("__wrap_alloc_resize");

void *counted_zeroed(size_t count, size_t size)
{
    allocations++;
    return real_zeroed(count, size);
}

void *counted_resize(void *memory, size_t count, size_t size)
{
    allocations++;
    return real_resize(memory, count, size);
}

int64_t allocations_take_count(void)
{
    int64_t count = allocations;
    allocations = 0;
    return count;
}
