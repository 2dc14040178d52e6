#include "base/alloc.h"

#include <stdio.h>
#include <stdlib.h>

static _Thread_local alloc_keeper_t *current_keeper;
static void *reserve;

alloc_keeper_t *alloc_set_keeper(alloc_keeper_t *keeper)
{
    alloc_keeper_t *before = current_keeper;
    current_keeper = keeper;
    return before;
}

bool alloc_fill_reserve(size_t size)
{
    if (__atomic_load_n(&reserve, __ATOMIC_ACQUIRE)) {
        return true;
    }
    void *fresh = malloc(size);
    bool is_filled = fresh;
    free(__atomic_exchange_n(&reserve, fresh, __ATOMIC_ACQ_REL));
    return is_filled;
}

void *alloc_from_system(void *memory, size_t size, bool is_zeroed, bool may_spend_reserve)
{
    void *given = is_zeroed ? calloc(1, size) : realloc(memory, size);
    if (!given && may_spend_reserve) {
        free(__atomic_exchange_n(&reserve, NULL, __ATOMIC_ACQ_REL));
        given = is_zeroed ? calloc(1, size) : realloc(memory, size);
    }
    return given;
}

_Noreturn void alloc_fail(void)
{
    if (current_keeper) {
        current_keeper->fail(current_keeper);
    }
#ifndef __wasm__
    fputs("out of memory\n", stderr);
#endif
    abort();
}

static void *allocate(void *memory, size_t count, size_t size, bool is_zeroed)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count ? count : 1, size ? size : 1, &total)) {
        alloc_fail();
    }
    void *given = current_keeper ? current_keeper->resize(current_keeper, memory, total, is_zeroed)
                                 : alloc_from_system(memory, total, is_zeroed, true);
    if (!given) {
        alloc_fail();
    }
    return given;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return allocate(NULL, count, size, true);
}

void *alloc_resize(void *memory, size_t count, size_t size)
{
    return allocate(memory, count, size, false);
}

void alloc_free(void *memory)
{
    if (current_keeper && memory) {
        current_keeper->forget(current_keeper, memory);
    }
    free(memory);
}

void alloc_note_sharing(int32_t *users, int32_t change)
{
    if (current_keeper) {
        current_keeper->note_sharing(current_keeper, users, change);
    }
}
