/* The bookkeeping of a best-first search over numbered nodes. Nothing is cleared between searches,
 * and none depends on those before it. */
#pragma once

#include "nav/open_list.h"

#include <stdbool.h>

enum { NO_SEARCH_NODE = -1 };

typedef struct {
    int64_t cost;
    int32_t parent;
    uint32_t stamp; /* the frontier's stamp if reached in this search, plus 1 if closed */
} reached_t;

typedef struct {
    reached_t *visits;
    int32_t nodes;
    uint32_t stamp;
    open_list_t open;
} frontier_t;

frontier_t frontier_of(int32_t nodes);
void frontier_free(frontier_t *frontier);
void frontier_begin(frontier_t *frontier);

static inline bool frontier_has_reached(const frontier_t *frontier, int32_t node)
{
    return frontier->visits[node].stamp >= frontier->stamp;
}

static inline bool frontier_would_improve(const frontier_t *frontier, int32_t node, int64_t cost)
{
    return !frontier_has_reached(frontier, node) || cost < frontier->visits[node].cost;
}

/* `rest` estimates the way on from the node, in the units of path_cost_t. */
static inline void frontier_reach(frontier_t *frontier, int32_t node, int32_t parent, int64_t cost,
                                  int64_t rest)
{
    enum { TIE_BREAK_SHIFT = 24 };
    frontier->visits[node] = (reached_t){cost, parent, frontier->stamp};
    open_list_push(&frontier->open,
                   (open_entry_t){cost + rest, (int32_t)(rest >> TIE_BREAK_SHIFT), node});
}

/* Closes the most promising node. NO_SEARCH_NODE if none is left. */
static inline int32_t frontier_next(frontier_t *frontier)
{
    while (frontier->open.count > 0) {
        /* A node whose cost fell is in the list twice, and the costlier entry finds it closed. */
        int32_t node = open_list_pop(&frontier->open).node;
        if (frontier->visits[node].stamp == frontier->stamp) {
            frontier->visits[node].stamp++;
            return node;
        }
    }
    return NO_SEARCH_NODE;
}
