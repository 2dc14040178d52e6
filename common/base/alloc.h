/* Allocation that never returns NULL. Callers limit every size first, so running out of memory is
 * not expected, and aborts the program. */
#pragma once

#include <stddef.h>

/* Zeroed. Release with free(). */
void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
