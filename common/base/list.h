/* A circular, doubly linked list. Each item holds its own node, so removing it needs no search. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Serves as a list's head and as an item's node. A node that is in no list points at itself. */
typedef struct list {
    struct list *previous, *next;
} list_t;

#define LIST_ITEM(node, type, member) ((type *)((char *)(node)-offsetof(type, member)))

/* The body may remove its own node. */
#define LIST_EACH(node, head)                                                                      \
    for (list_t * (node) = (head)->next, *node##_after = (node)->next; (node) != (head);           \
         (node) = node##_after, node##_after = (node)->next)

static inline void list_init(list_t *list)
{
    list->previous = list->next = list;
}

static inline bool list_is_empty(const list_t *list)
{
    return list->next == list;
}

static inline void list_remove(list_t *node)
{
    node->previous->next = node->next;
    node->next->previous = node->previous;
    list_init(node);
}

static inline void list_insert_before(list_t *place, list_t *node)
{
    *node = (list_t){place->previous, place};
    place->previous->next = node;
    place->previous = node;
}

static inline void list_append(list_t *head, list_t *node)
{
    list_insert_before(head, node);
}
