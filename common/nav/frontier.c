#include "nav/frontier.h"

#include "base/alloc.h"

#include <string.h>

frontier_t frontier_of(int32_t nodes)
{
    return (frontier_t){.visits = alloc_zeroed((size_t)nodes, sizeof(reached_t)), .nodes = nodes};
}

void frontier_free(frontier_t *frontier)
{
    open_list_free(&frontier->open);
    alloc_free(frontier->visits);
    *frontier = (frontier_t){0};
}

void frontier_begin(frontier_t *frontier)
{
    if (frontier->stamp >= UINT32_MAX - 2) {
        memset(frontier->visits, 0, (size_t)frontier->nodes * sizeof(reached_t));
        frontier->stamp = 0;
    }
    frontier->stamp += 2;
    frontier->open.count = 0;
}
