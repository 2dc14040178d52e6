#include "nav/pathfinder.h"

#include "base/alloc.h"
#include "nav/field.h"
#include "nav/grid_search.h"
#include "nav/hpa.h"
#include "nav/subgoal_search.h"

struct pathfinder {
    pathfinder_kind_t kind;
    grid_t *grid;
    void *search;
};

pathfinder_t *pathfinder_create(pathfinder_kind_t kind, const maze_t *maze, bool diagonals)
{
    pathfinder_t *pathfinder = alloc_zeroed(1, sizeof *pathfinder);
    pathfinder->kind = kind;
    pathfinder->grid = grid_create(maze, diagonals);
    switch (kind) {
    case PATHFINDER_FAST:
        pathfinder->search = subgoal_search_create(pathfinder->grid);
        break;
    case PATHFINDER_HPA:
        pathfinder->search = hpa_create(pathfinder->grid);
        break;
    case PATHFINDER_FIELD:
        pathfinder->search = field_create(pathfinder->grid);
        break;
    default:
        pathfinder->search = grid_search_over(pathfinder->grid);
    }
    return pathfinder;
}

void pathfinder_destroy(pathfinder_t *pathfinder)
{
    switch (pathfinder->kind) {
    case PATHFINDER_FAST:
        subgoal_search_destroy(pathfinder->search);
        break;
    case PATHFINDER_HPA:
        hpa_destroy(pathfinder->search);
        break;
    case PATHFINDER_FIELD:
        field_destroy(pathfinder->search);
        break;
    default:
        grid_search_destroy(pathfinder->search);
    }
    grid_destroy(pathfinder->grid);
    alloc_free(pathfinder);
}

path_cost_t pathfinder_find(pathfinder_t *pathfinder, const trip_t *trip)
{
    switch (pathfinder->kind) {
    case PATHFINDER_FAST:
        return subgoal_search_find(pathfinder->search, trip);
    case PATHFINDER_HPA:
        return hpa_find(pathfinder->search, trip);
    case PATHFINDER_FIELD:
        return field_find(pathfinder->search, trip);
    case PATHFINDER_DIJKSTRA:
        return grid_search_find(pathfinder->search, SEARCH_DIJKSTRA, trip);
    default:
        return grid_search_find(pathfinder->search, SEARCH_ASTAR, trip);
    }
}
