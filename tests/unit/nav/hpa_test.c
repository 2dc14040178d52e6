#include "nav/grid_search.h"
#include "nav/hpa.h"
#include "tests/unit/nav/grids.h"

#include <criterion/criterion.h>
#include <string.h>

static bool clusters_equal(const cluster_t *a, const cluster_t *b)
{
    bool equal = a->portal_count == b->portal_count;
    for (int32_t i = 0; equal && i < a->portal_count; i++) {
        const portal_t *p = &a->portals[i], *q = &b->portals[i];
        equal = tile_equal(a->sites[i], b->sites[i]) && p->links == q->links &&
                memcmp(p->link_costs, q->link_costs, sizeof p->link_costs) == 0 &&
                memcmp(p->costs, q->costs, sizeof p->costs) == 0;
    }
    return equal;
}

static void expect_as_if_rebuilt(hpa_t *repaired, const grid_t *changed, const maze_t *maze,
                                 rng_t *rng)
{
    grid_t *grid = grid_create(maze, changed->diagonals);
    cr_assert_arr_eq(grid->moves, changed->moves, (size_t)grid_size(grid));
    hpa_t *rebuilt = hpa_create(grid);
    int32_t count;
    const cluster_t *ours = hpa_clusters(repaired, &count), *theirs = hpa_clusters(rebuilt, &count);
    for (int32_t i = 0; i < count; i++) {
        cr_assert(clusters_equal(&ours[i], &theirs[i]), "seed %d, cluster %d", (int)rng->seed, i);
    }
    grid_search_t *search = grid_search_over(changed);
    route_t route = {0};
    for (int32_t i = 0; i < 10; i++) {
        trip_t trip = {.from = random_tile(rng, grid), .route = &route};
        trip.to = random_tile(rng, grid);
        path_cost_t cost = hpa_find(repaired, &trip);
        cr_assert(route_is_valid(grid, &trip, cost) && cost == hpa_find(rebuilt, &trip));
        cr_assert_eq(cost >= 0, grid_may_join(grid, trip.from, trip.to));
        cr_assert_eq(cost >= 0, grid_search_find(search, SEARCH_ASTAR, &trip) >= 0);
    }
    route_free(&route);
    grid_search_destroy(search);
    hpa_destroy(rebuilt);
    grid_destroy(grid);
}

Test(hpa, a_repair_equals_a_rebuild)
{
    for (int32_t seed = 0; seed < 40; seed++) {
        rng_t rng = {.seed = seed};
        maze_t *maze = random_maze(&rng);
        grid_t *grid = grid_create(maze, seed % 2);
        hpa_t *hpa = hpa_create(grid);
        for (int32_t change = 1; change <= 60; change++) {
            tile_t tile = random_tile(&rng, grid);
            /* Borders and corners are where it could go wrong. */
            tile.x -= rng_below(&rng, 2) * (tile.x % CLUSTER_PITCH);
            tile.y -= rng_below(&rng, 2) * (tile.y % CLUSTER_PITCH);
            bool open = !grid_is_open(grid, tile);
            if (maze_contains(maze, tile)) {
                maze->tiles[maze_index(maze, tile)] = open ? TILE_FLOOR : TILE_WALL;
            }
            grid_set_open(grid, tile, open);
            hpa_repair(hpa, tile);
            if (change % 15 == 0) {
                expect_as_if_rebuilt(hpa, grid, maze, &rng);
            }
        }
        hpa_destroy(hpa);
        grid_destroy(grid);
        maze_destroy(maze);
    }
}

Test(hpa, a_door_cuts_the_way_and_opens_it_again)
{
    maze_t *maze = maze_create(100, 1);
    memset(maze->tiles, TILE_FLOOR, 100);
    grid_t *grid = grid_create(maze, false);
    hpa_t *hpa = hpa_create(grid);
    for (tile_t door = {1, 0}; door.x < 99; door.x++) {
        for (int32_t open = 0; open < 2; open++) {
            grid_set_open(grid, door, open);
            hpa_repair(hpa, door);
            cr_assert_eq(hpa_find(hpa, &(trip_t){.to = {99, 0}}),
                         open ? 99 * COST_STRAIGHT : COST_NO_PATH);
        }
    }
    hpa_destroy(hpa);
    grid_destroy(grid);
    maze_destroy(maze);
}

Test(hpa, smoothing_straightens_a_zigzag)
{
    maze_t *maze = maze_create(41, 2);
    memset(maze->tiles, TILE_FLOOR, 82);
    grid_t *grid = grid_create(maze, true);
    route_t route = {0};
    for (int32_t x = 0; x <= 40; x++) {
        route_add(&route, (tile_t){x, x % 2});
    }
    route_smooth(&route, grid, &(work_t){0});
    cr_expect_eq(route_cost(&route), 40 * COST_DIAGONAL);
    route_smooth(&route, grid, NULL);
    cr_expect(route_is_valid(grid, &(trip_t){.to = {40, 0}, .route = &route}, 40 * COST_STRAIGHT));
    route_free(&route);
    grid_destroy(grid);
    maze_destroy(maze);
}
