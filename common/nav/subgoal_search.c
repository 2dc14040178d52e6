#include "nav/subgoal_search.h"

#include "base/alloc.h"
#include "nav/frontier.h"
#include "nav/subgoal_graph.h"

enum { LANDMARKS = 8 };

/* A place's distances to the landmarks. All are 0 outside the landmarks' region. */
typedef struct {
    path_cost_t to[LANDMARKS];
} bearings_t;

typedef struct {
    tile_t tile;
    bearings_t bearings;
} subgoal_target_t;

struct subgoal_search {
    subgoal_graph_t graph;
    bearings_t *bearings; /* by subgoal */
    bool *sees_goal;      /* by subgoal; all false between searches */
    frontier_t frontier;  /* over the subgoals, and one more node for the goal */
    route_t line;
    int32_t near[SUBGOAL_LINKS_MAX];
};

/* No way is shorter than the difference of its ends' distances to a third place. */
static path_cost_t estimate(const subgoal_search_t *search, int32_t subgoal,
                            const subgoal_target_t *goal)
{
    path_cost_t rest = grid_estimate(search->graph.grid, search->graph.tiles[subgoal], goal->tile);
    for (int32_t i = 0; i < LANDMARKS; i++) {
        rest = max_i64(rest, llabs(search->bearings[subgoal].to[i] - goal->bearings.to[i]));
    }
    return rest;
}

/* With no goal, this is a step of Dijkstra's search. */
static void expand(subgoal_search_t *search, int32_t node, const subgoal_target_t *goal)
{
    const subgoal_graph_t *graph = &search->graph;
    path_cost_t so_far = search->frontier.visits[node].cost;
    for (int32_t i = graph->first_link[node]; i < graph->first_link[node + 1]; i++) {
        int32_t next = graph->links[i];
        path_cost_t cost =
            so_far + grid_estimate(graph->grid, graph->tiles[node], graph->tiles[next]);
        if (frontier_would_improve(&search->frontier, next, cost)) {
            frontier_reach(&search->frontier, next, node, cost,
                           goal ? estimate(search, next, goal) : 0);
        }
    }
}

static int32_t subgoal_of_largest_region(const subgoal_graph_t *graph)
{
    int32_t *counts = alloc_zeroed((size_t)grid_size(graph->grid) + 1, sizeof *counts);
    int32_t best = 0, most = 0;
    for (int32_t subgoal = 0; subgoal < graph->count; subgoal++) {
        int32_t count = ++counts[grid_region(graph->grid, graph->tiles[subgoal])];
        if (count > most) {
            most = count;
            best = subgoal;
        }
    }
    alloc_free(counts);
    return best;
}

/* Returns the subgoal that is furthest from all the landmarks so far. */
static int32_t survey(subgoal_search_t *search, int32_t landmark, int32_t subgoal)
{
    frontier_begin(&search->frontier);
    frontier_reach(&search->frontier, subgoal, NO_SEARCH_NODE, 0, 0);
    path_cost_t furthest = 0;
    for (int32_t node; (node = frontier_next(&search->frontier)) != NO_SEARCH_NODE;) {
        path_cost_t *to = search->bearings[node].to;
        path_cost_t nearest = to[landmark] = search->frontier.visits[node].cost;
        for (int32_t i = 0; i < landmark; i++) {
            nearest = min_i64(nearest, to[i]);
        }
        if (nearest > furthest) {
            furthest = nearest;
            subgoal = node;
        }
        expand(search, node, NULL);
    }
    return subgoal;
}

subgoal_search_t *subgoal_search_create(const grid_t *grid)
{
    subgoal_search_t *search = alloc_zeroed(1, sizeof *search);
    search->graph = subgoal_graph_of(grid);
    int32_t count = search->graph.count;
    search->bearings = alloc_zeroed((size_t)count, sizeof *search->bearings);
    search->sees_goal = alloc_zeroed((size_t)count, sizeof *search->sees_goal);
    search->frontier = frontier_of(count + 1);
    int32_t subgoal = subgoal_of_largest_region(&search->graph);
    for (int32_t landmark = 0; count > 0 && landmark < LANDMARKS; landmark++) {
        subgoal = survey(search, landmark, subgoal);
    }
    return search;
}

void subgoal_search_destroy(subgoal_search_t *search)
{
    route_free(&search->line);
    frontier_free(&search->frontier);
    alloc_free(search->sees_goal);
    alloc_free(search->bearings);
    subgoal_graph_free(&search->graph);
    alloc_free(search);
}

/* Fills `near` with the subgoals by which a path can leave or reach the tile. */
static int32_t find_near(subgoal_search_t *search, tile_t tile)
{
    search->near[0] = search->graph.subgoal_at[grid_index(search->graph.grid, tile)];
    return search->near[0] >= 0 ? 1 : subgoals_in_reach(&search->graph, tile, search->near);
}

static subgoal_target_t locate_goal(subgoal_search_t *search, tile_t tile)
{
    const subgoal_graph_t *graph = &search->graph;
    subgoal_target_t goal = {.tile = tile};
    for (int32_t i = 0, count = find_near(search, tile); i < count; i++) {
        const path_cost_t *to = search->bearings[search->near[i]].to;
        path_cost_t link = grid_estimate(graph->grid, graph->tiles[search->near[i]], tile);
        /* The first two landmarks differ, so no subgoal of their region is at both. */
        for (int32_t k = 0; k < LANDMARKS && (to[0] || to[1]); k++) {
            goal.bearings.to[k] = min_i64(i ? goal.bearings.to[k] : INT64_MAX, to[k] + link);
        }
    }
    return goal;
}

static void leave_start(subgoal_search_t *search, tile_t start, const subgoal_target_t *goal)
{
    frontier_begin(&search->frontier);
    for (int32_t i = 0, count = find_near(search, start); i < count; i++) {
        int32_t node = search->near[i];
        path_cost_t cost = grid_estimate(search->graph.grid, start, search->graph.tiles[node]);
        frontier_reach(&search->frontier, node, NO_SEARCH_NODE, cost, estimate(search, node, goal));
    }
}

static path_cost_t reach_goal(subgoal_search_t *search, const subgoal_target_t *goal, work_t *work)
{
    const subgoal_graph_t *graph = &search->graph;
    frontier_t *frontier = &search->frontier;
    for (int32_t node; (node = frontier_next(frontier)) != graph->count;) {
        if (node == NO_SEARCH_NODE) {
            return COST_NO_PATH;
        }
        if (!work_spend(work, 1)) {
            return COST_OUT_OF_WORK;
        }
        expand(search, node, goal);
        path_cost_t cost = frontier->visits[node].cost +
                           grid_estimate(graph->grid, graph->tiles[node], goal->tile);
        if (search->sees_goal[node] && frontier_would_improve(frontier, graph->count, cost)) {
            frontier_reach(frontier, graph->count, node, cost, 0);
        }
    }
    return frontier->visits[graph->count].cost;
}

static void trace_route(const subgoal_search_t *search, const trip_t *trip, route_t *route)
{
    const subgoal_graph_t *graph = &search->graph;
    const reached_t *visits = search->frontier.visits;
    route->count = 0;
    route_add(route, trip->to);
    for (int32_t node = visits[graph->count].parent; node != NO_SEARCH_NODE;
         node = visits[node].parent) {
        route_add_line(route, graph->grid, graph->tiles[node]);
    }
    route_add_line(route, graph->grid, trip->from);
    route_reverse(route);
}

path_cost_t subgoal_search_find(subgoal_search_t *search, const trip_t *trip)
{
    const grid_t *grid = search->graph.grid;
    if (!trip_begin(trip, grid)) {
        return COST_NO_PATH;
    }
    route_t *line = trip->route ? trip->route : &search->line;
    line->count = 0;
    route_add(line, trip->from);
    if (route_add_line(line, grid, trip->to)) {
        return grid_estimate(grid, trip->from, trip->to);
    }
    line->count = 0;

    subgoal_target_t goal = locate_goal(search, trip->to);
    leave_start(search, trip->from, &goal);
    int32_t count = find_near(search, trip->to);
    for (int32_t i = 0; i < count; i++) {
        search->sees_goal[search->near[i]] = true;
    }
    path_cost_t cost = reach_goal(search, &goal, trip->work);
    for (int32_t i = 0; i < count; i++) {
        search->sees_goal[search->near[i]] = false;
    }
    if (cost >= 0 && trip->route) {
        trace_route(search, trip, trip->route);
    }
    return cost;
}
