#include "nav/pathfinder.h"

#include "base/alloc.h"
#include "nav/field.h"
#include "nav/grid_search.h"
#include "nav/hpa.h"
#include "nav/subgoal_search.h"

const char *const PATHFINDER_NAMES[PATHFINDER_KINDS] = {"astar", "dijkstra", "fast", "hpa",
                                                        "field"};

struct finder {
    pathfinder_kind_t kind;
    grid_t *grid;
    void *search;
};

pathfinder_t *pathfinder_create(pathfinder_kind_t kind, const maze_t *maze, bool diagonals)
{
    pathfinder_t *finder = alloc_zeroed(1, sizeof *finder);
    finder->kind = kind;
    finder->grid = grid_create(maze, diagonals);
    switch (kind) {
    case PATHFINDER_FAST:
        finder->search = subgoal_search_create(finder->grid);
        break;
    case PATHFINDER_HPA:
        finder->search = hpa_create(finder->grid);
        break;
    case PATHFINDER_FIELD:
        finder->search = field_create(finder->grid);
        break;
    default:
        finder->search = grid_search_over(finder->grid);
    }
    return finder;
}

void pathfinder_destroy(pathfinder_t *finder)
{
    switch (finder->kind) {
    case PATHFINDER_FAST:
        subgoal_search_destroy(finder->search);
        break;
    case PATHFINDER_HPA:
        hpa_destroy(finder->search);
        break;
    case PATHFINDER_FIELD:
        field_destroy(finder->search);
        break;
    default:
        grid_search_destroy(finder->search);
    }
    grid_destroy(finder->grid);
    free(finder);
}

path_cost_t pathfinder_find(pathfinder_t *finder, const trip_t *trip)
{
    switch (finder->kind) {
    case PATHFINDER_FAST:
        return subgoal_search_find(finder->search, trip);
    case PATHFINDER_HPA:
        return hpa_find(finder->search, trip);
    case PATHFINDER_FIELD:
        return field_find(finder->search, trip);
    case PATHFINDER_DIJKSTRA:
        return grid_search_find(finder->search, SEARCH_DIJKSTRA, NULL, trip);
    default:
        return grid_search_find(finder->search, SEARCH_ASTAR, NULL, trip);
    }
}
