#include "nav/walk_search.h"
#include "tests/unit/nav/grids.h"

#include <criterion/criterion.h>
#include <string.h>

static int32_t tolls_asked;

static int32_t toll_of(const void *tolls, int32_t cell)
{
    tolls_asked++;
    return tolls ? ((const uint8_t *)tolls)[cell] : 0;
}

/* By relaxing every cell and heading until nothing changes. */
static int32_t least_cost(const walk_t *walk, const walk_trip_t *trip)
{
    static int32_t costs[WALK_CELLS_MAX][DIRS];
    memset(costs, 0x3F, (size_t)walk_cell_count(walk) * sizeof costs[0]);
    costs[walk_cell(walk, trip->from)][trip->heading] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t i = 0; i < walk_cell_count(walk) * DIRS; i++) {
            for (uint32_t exits = walk_onward(walk, i / DIRS, i % DIRS); exits;
                 exits &= exits - 1) {
                int32_t dir = __builtin_ctz(exits), next = walk_next(walk, i / DIRS, dir);
                int32_t cost = costs[i / DIRS][i % DIRS] + 1 + toll_of(trip->context, next);
                changed |= cost < costs[next][dir];
                costs[next][dir] = min_i32(costs[next][dir], cost);
            }
        }
    }
    const int32_t *ends = costs[walk_cell(walk, trip->to)];
    int32_t least = min_i32(min_i32(ends[0], ends[1]), min_i32(ends[2], ends[3]));
    return least < 0x3F3F3F3F ? least : -1;
}

/* -1 if the route ends elsewhere. */
static int32_t cost_of_following(const walk_t *walk, const walk_trip_t *trip, walk_route_t route)
{
    int32_t cost = 0;
    for (dir_t heading = trip->heading; route.length > 0;) {
        uint32_t onward = walk_onward(walk, walk_cell(walk, route.from), heading);
        heading = walk_route_step(&route, 0);
        cr_assert(onward & dir_bit(heading));
        walk_route_advance(walk, &route);
        cost += 1 + toll_of(trip->context, walk_cell(walk, route.from));
    }
    return tile_equal(route.from, trip->to) ? cost : -1;
}

Test(walk_search, finds_the_cheapest_way_through_tunnels_without_turning_back)
{
    int32_t reached = 0;
    for (int32_t seed = 0; seed < 400; seed++) {
        rng_t rng = {.seed = seed};
        maze_t *maze = maze_create(12, 10);
        uint8_t tolls[WALK_CELLS_MAX] = {0};
        maze->sealed = seed % 2;
        for (int32_t i = 0; i < 120; i++) {
            maze->tiles[i] = rng_below(&rng, 3) ? TILE_FLOOR : TILE_WALL;
            tolls[2 * i] = (uint8_t)rng_below(&rng, 5);
        }
        walk_t walk = walk_of_maze(maze);
        walk_trip_t trip = {{seed % 12, seed % 7},
                            {seed % 11, seed % 10},
                            rng_below(&rng, DIRS),
                            WALK_SEARCH_WORK_MAX,
                            toll_of,
                            tolls};
        walk_route_t route;
        int32_t steps = walk_search(&walk, &trip, &route), least = least_cost(&walk, &trip);
        cr_assert_eq(cost_of_following(&walk, &trip, route), least, "seed %d", seed);
        cr_assert(least < 0 ? steps > route.length : steps == route.length);
        reached += least > 0;
        walk_free(&walk);
        maze_destroy(maze);
    }
    cr_expect(reached > 100 && reached < 350);
}

Test(walk_search, leads_as_near_as_its_work_allows)
{
    maze_t *maze = maze_create(MAZE_PLAY_SIDE_MAX, MAZE_PLAY_SIDE_MAX);
    memset(maze->tiles, TILE_FLOOR, MAZE_PLAY_TILES_MAX);
    maze->sealed = true;
    maze->tiles[maze_index(maze, (tile_t){60, 1})] = TILE_WALL;
    walk_t walk = walk_of_maze(maze);
    walk_trip_t trip = {{1, 1}, {60, 1}, DIR_RIGHT, 11, toll_of, NULL};
    walk_route_t route;
    cr_expect_eq(walk_search(&walk, &trip, &route), 59);
    cr_expect_eq(route.length, 10);
    trip.work = INT32_MAX;
    cr_expect_eq(walk_search(&walk, &trip, &route), 59);
    cr_expect_eq(route.length, WALK_ROUTE_MAX);
    cr_expect_leq(tolls_asked, 3 * (11 + WALK_SEARCH_WORK_MAX));
    walk_free(&walk);
    maze_destroy(maze);
}
