/* What every search of a grid promises. */
#include "tests/support/scenario.h"
#include "tests/support/searches.h"
#include "tests/support/skip.h"
#include "tests/unit/nav/grids.h"

#include <criterion/criterion.h>

static void check_trip(pathfinder_t *const *finders, const grid_t *grid, trip_t trip, int32_t seed)
{
    path_cost_t known = pathfinder_find(finders[PATHFINDER_DIJKSTRA], &trip);
    for (pathfinder_kind_t kind = 0; kind < PATHFINDER_KINDS; kind++) {
        work_t work = {INT32_MAX};
        trip.work = &work;
        path_cost_t cost = pathfinder_find(finders[kind], &trip);
        bool near = kind == PATHFINDER_HPA && known > 0 && cost > known && cost < known * 3 / 2;
        cr_assert((cost == known || near) && route_is_valid(grid, &trip, cost),
                  "%s, seed %d, %d,%d to %d,%d", PATHFINDER_NAMES[kind], seed, trip.from.x,
                  trip.from.y, trip.to.x, trip.to.y);
        if (known == COST_NO_PATH) {
            cr_assert_eq(work.left, INT32_MAX, "%s searched in vain", PATHFINDER_NAMES[kind]);
        }
    }
}

Test(pathfinder, all_agree_with_dijkstra_on_random_grids)
{
    route_t route = {0};
    for (int32_t seed = 0; seed < 200; seed++) {
        rng_t rng = {.seed = seed};
        maze_t *maze = random_maze(&rng);
        grid_t *grid = grid_create(maze, seed % 2);
        pathfinder_t *finders[PATHFINDER_KINDS];
        for (pathfinder_kind_t kind = 0; kind < PATHFINDER_KINDS; kind++) {
            finders[kind] = pathfinder_create(kind, maze, seed % 2);
        }
        for (int32_t i = 0; i < 30; i++) {
            tile_t from = random_tile(&rng, grid);
            check_trip(finders, grid, (trip_t){from, random_tile(&rng, grid), NULL, &route}, seed);
        }
        for (pathfinder_kind_t kind = 0; kind < PATHFINDER_KINDS; kind++) {
            pathfinder_destroy(finders[kind]);
        }
        grid_destroy(grid);
        maze_destroy(maze);
    }
    route_free(&route);
}

Test(pathfinder, each_keeps_within_its_work_and_is_unharmed_by_stopping)
{
    maze_t *maze = maze_create(60, 60);
    for (int32_t i = 0; i < 60 * 60; i++) {
        bool wall = i / 60 % 4 == 3 && i % 60 != (i / 240 % 2 ? 0 : 59);
        maze->tiles[i] = wall ? TILE_WALL : TILE_FLOOR;
    }
    grid_t *grid = grid_create(maze, true);
    route_t route = {0};
    for (pathfinder_kind_t kind = 0; kind < PATHFINDER_KINDS; kind++) {
        pathfinder_t *pathfinder = pathfinder_create(kind, maze, true);
        trip_t trip = {{1, 1}, {30, 57}, NULL, &route};
        path_cost_t unbounded = pathfinder_find(pathfinder, &trip), cost = COST_OUT_OF_WORK;
        int64_t allowed = 0;
        for (; cost == COST_OUT_OF_WORK; allowed = 2 * allowed + 1) {
            work_t work = {allowed};
            trip.work = &work;
            cost = pathfinder_find(pathfinder, &trip);
            cr_assert(work.left >= 0 && route_is_valid(grid, &trip, cost));
            cr_assert(cost >= unbounded || (cost == COST_OUT_OF_WORK && work.left == 0));
        }
        cr_expect_gt(allowed, 20, "%s did its work for nothing", PATHFINDER_NAMES[kind]);
        trip.work = NULL;
        cr_expect_eq(pathfinder_find(pathfinder, &trip), unbounded);
        pathfinder_destroy(pathfinder);
    }
    route_free(&route);
    grid_destroy(grid);
    maze_destroy(maze);
}

/* Every `stride`th query, which keeps the large maps quick. The benchmark checks them all. */
static void check_scenario(const map_scenario_t *scenario, pathfinder_kind_t kind, int32_t stride)
{
    pathfinder_t *pathfinder = pathfinder_create(kind, scenario->maze, true);
    double excess = 0;
    int32_t count = 0;
    for (int32_t i = stride / 2; i < scenario->count; i += stride, count++) {
        const scenario_query_t *query = &scenario->queries[i];
        path_cost_t cost =
            pathfinder_find(pathfinder, &(trip_t){.from = query->from, .to = query->to});
        excess += scenario_excess(query, cost);
        cr_expect(scenario_agrees(query, cost) ||
                      (kind == PATHFINDER_HPA && scenario_excess(query, cost) > 0),
                  "%s on %s, query %d", PATHFINDER_NAMES[kind], scenario->maze->name, i);
    }
    cr_expect_leq(excess / count, 0.02, "on %s", scenario->maze->name);
    pathfinder_destroy(pathfinder);
}

Test(pathfinder, all_match_the_moving_ai_scenarios)
{
    static const int32_t strides[PATHFINDER_KINDS] = {
        [PATHFINDER_ASTAR] = 60, [PATHFINDER_DIJKSTRA] = 300, [PATHFINDER_FAST] = 10,
        [PATHFINDER_HPA] = 15,   [PATHFINDER_FIELD] = 150,
    };
    static map_scenario_t scenario;
    for (int32_t i = 0; i < SCENARIOS; i++) {
        if (!scenario_load(&scenario, SCENARIO_NAMES[i])) {
            SKIP_TEST("%s is not in the shared folder", SCENARIO_NAMES[i]);
        }
        cr_assert_geq(scenario.count, 160);
        for (pathfinder_kind_t kind = 0; kind < PATHFINDER_KINDS; kind++) {
            check_scenario(&scenario, kind, i == 0 ? 1 : strides[kind]);
        }
        maze_destroy(scenario.maze);
    }
}
