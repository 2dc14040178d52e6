/* The nodes that a search has yet to expand: a binary heap with the most promising one first. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t total;     /* the cost so far and the estimate of the rest */
    int32_t remaining; /* of equal totals, the smaller comes first */
    int32_t node;
} open_entry_t;

/* Starts zeroed. Set `count` to 0 to use the memory again. */
typedef struct {
    open_entry_t *entries;
    size_t count, capacity;
} open_list_t;

/* After this, a push allocates only if the list holds that many entries. */
void open_list_reserve(open_list_t *list, size_t capacity);
void open_list_push(open_list_t *list, open_entry_t entry);

/* The list must not be empty. */
open_entry_t open_list_pop(open_list_t *list);
void open_list_free(open_list_t *list);
