#include "nav/grid_search.h"

#include "base/alloc.h"
#include "nav/frontier.h"

struct grid_search {
    const grid_t *grid;
    frontier_t frontier;
};

grid_search_t *grid_search_over(const grid_t *grid)
{
    grid_search_t *search = alloc_zeroed(1, sizeof *search);
    search->grid = grid;
    search->frontier = frontier_of(grid_size(grid));
    return search;
}

void grid_search_destroy(grid_search_t *search)
{
    frontier_free(&search->frontier);
    alloc_free(search);
}

void grid_search_reserve(grid_search_t *search, int32_t work)
{
    open_list_reserve(&search->frontier.open, (size_t)work * GRID_MOVES + 1);
}

static void expand(grid_search_t *search, search_kind_t kind, int32_t index, tile_t goal)
{
    const grid_t *grid = search->grid;
    path_cost_t so_far = search->frontier.visits[index].cost;
    tile_t tile = grid_tile(grid, index);
    for (uint32_t moves = grid->moves[index]; moves; moves &= moves - 1) {
        int32_t move = __builtin_ctz(moves), next = index + grid->offsets[move];
        path_cost_t cost = so_far + grid_move_cost(move);
        if (frontier_would_improve(&search->frontier, next, cost)) {
            path_cost_t rest =
                kind == SEARCH_ASTAR ? grid_estimate(grid, grid_step(tile, move, 1), goal) : 0;
            frontier_reach(&search->frontier, next, index, cost, rest);
        }
    }
}

static void trace_route(const grid_search_t *search, int32_t goal, route_t *route)
{
    for (int32_t node = goal; node != NO_SEARCH_NODE; node = search->frontier.visits[node].parent) {
        route_add(route, grid_tile(search->grid, node));
    }
    route_reverse(route);
}

path_cost_t grid_search_find(grid_search_t *search, search_kind_t kind, const trip_t *trip)
{
    if (!trip_begin(trip, search->grid)) {
        return COST_NO_PATH;
    }
    frontier_t *frontier = &search->frontier;
    frontier_begin(frontier);
    frontier_reach(frontier, grid_index(search->grid, trip->from), NO_SEARCH_NODE, 0, 0);
    int32_t goal = grid_index(search->grid, trip->to);
    for (int32_t node; (node = frontier_next(frontier)) != goal;) {
        if (node == NO_SEARCH_NODE) {
            return COST_NO_PATH;
        }
        if (!work_spend(trip->work, 1)) {
            return COST_OUT_OF_WORK;
        }
        expand(search, kind, node, trip->to);
    }
    if (trip->route) {
        trace_route(search, goal, trip->route);
    }
    return frontier->visits[goal].cost;
}
