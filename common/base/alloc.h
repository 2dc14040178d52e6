/* Allocation that never returns NULL. If memory runs out, the program says so and aborts, unless
 * the thread has a keeper. A server gives one to all the work that is done for a room. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zeroed. Code that may run under a keeper releases it with alloc_free(). Elsewhere free() will do.
 */
void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *alloc_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
void alloc_free(void *memory);

/* For when a library reports that it has run out of memory. */
_Noreturn void alloc_fail(void);

/* Call it after changing the count of a shared block's users, so that a keeper can undo that. */
void alloc_note_sharing(int32_t *users, int32_t change);

/* Takes over one thread's allocations. If memory runs out, its functions do not return. */
typedef struct alloc_keeper {
    void *(*resize)(struct alloc_keeper *keeper, void *memory, size_t size, bool is_zeroed);
    void (*forget)(struct alloc_keeper *keeper, void *memory);
    void (*note_sharing)(struct alloc_keeper *keeper, int32_t *users, int32_t change);
    void (*fail)(struct alloc_keeper *keeper);
} alloc_keeper_t;

/* NULL for none. Returns the one before. */
alloc_keeper_t *alloc_set_keeper(alloc_keeper_t *keeper);

/* The reserve is memory that is set aside, and given back when an allocation fails, so that a
 * server has time to free some. This sets it aside, unless it is there. False if it cannot. */
bool alloc_fill_reserve(size_t size);

/* Calls calloc() or realloc(), past any keeper. NULL on failure. */
void *alloc_from_system(void *memory, size_t size, bool is_zeroed, bool may_spend_reserve);
