#include "nav/open_list.h"

#include "base/alloc.h"

#include <assert.h>
#include <stdbool.h>

static bool comes_before(const open_entry_t *a, const open_entry_t *b)
{
    return (a->total < b->total) | ((a->total == b->total) & (a->remaining < b->remaining));
}

static void rise_from(open_entry_t *entries, size_t at, open_entry_t entry)
{
    for (; at > 0 && comes_before(&entry, &entries[(at - 1) / 2]); at = (at - 1) / 2) {
        entries[at] = entries[(at - 1) / 2];
    }
    entries[at] = entry;
}

void open_list_reserve(open_list_t *list, size_t capacity)
{
    if (capacity > list->capacity) {
        list->capacity = capacity;
        list->entries = alloc_resize(list->entries, capacity, sizeof *list->entries);
    }
}

void open_list_push(open_list_t *list, open_entry_t entry)
{
    if (list->count == list->capacity) {
        open_list_reserve(list, list->capacity ? 2 * list->capacity : 256);
    }
    rise_from(list->entries, list->count++, entry);
}

/* The last entry nearly always belongs near the bottom, so the gap sinks all the way first. */
open_entry_t open_list_pop(open_list_t *list)
{
    assert(list->count > 0);
    open_entry_t *entries = list->entries;
    open_entry_t first = entries[0];
    size_t count = --list->count, gap = 0;
    for (size_t child = 1; child < count; child = 2 * gap + 1) {
        child += comes_before(&entries[child + 1], &entries[child]) & (child + 1 < count);
        entries[gap] = entries[child];
        gap = child;
    }
    rise_from(entries, gap, entries[count]);
    return first;
}

void open_list_free(open_list_t *list)
{
    alloc_free(list->entries);
    *list = (open_list_t){0};
}
