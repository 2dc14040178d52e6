#include "nav/field.h"
#include "tests/support/searches.h"
#include "tests/unit/nav/grids.h"

#include <criterion/criterion.h>

enum { GOALS = 3, WORK_A_FRAME = 97 };

static path_cost_t cost_to_nearest(grid_search_t *search, tile_t from, const tile_t goals[GOALS])
{
    path_cost_t nearest = COST_NO_PATH;
    for (int32_t i = 0; i < GOALS; i++) {
        path_cost_t cost = grid_search_cost(search, SEARCH_ASTAR, from, goals[i]);
        nearest = nearest < 0 || (cost >= 0 && cost < nearest) ? cost : nearest;
    }
    return nearest;
}

/* Whatever it tells of a tile on the way is already final. */
static void build_by_frames(distance_field_t *field, const distance_field_t *whole,
                            const grid_t *grid, rng_t *rng)
{
    for (work_t work = {WORK_A_FRAME}; !field_advance(field, &work); work.left = WORK_A_FRAME) {
        cr_assert_eq(work.left, 0);
        for (int32_t i = 0; i < 20; i++) {
            tile_t tile = random_tile(rng, grid);
            path_cost_t cost = field_cost(field, tile);
            if (cost != COST_OUT_OF_WORK) {
                cr_assert(cost == field_cost(whole, tile) &&
                          tile_equal(field_next(field, tile), field_next(whole, tile)));
            }
        }
    }
}

Test(field, leads_everyone_to_the_nearest_goal_when_built_over_frames)
{
    for (int32_t seed = 0; seed < 60; seed++) {
        rng_t rng = {.seed = seed};
        maze_t *maze = random_maze(&rng);
        grid_t *grid = grid_create(maze, seed % 2);
        grid_search_t *search = grid_search_over(grid);
        distance_field_t *field = field_create(grid), *whole = field_create(grid);
        tile_t goals[GOALS];
        for (int32_t i = 0; i < GOALS; i++) {
            goals[i] = i > 0 && seed % 5 == 0 ? goals[0] : random_tile(&rng, grid);
        }
        field_begin(whole, goals, GOALS);
        cr_assert(field_advance(whole, NULL));
        field_begin(field, goals, GOALS);
        build_by_frames(field, whole, grid, &rng);
        for (int32_t agent = 0; agent < 20; agent++) {
            tile_t tile = random_tile(&rng, grid);
            path_cost_t cost = field_cost(field, tile);
            cr_assert_eq(cost, cost_to_nearest(search, tile, goals), "seed %d", seed);
            for (tile_t next; !tile_equal(next = field_next(field, tile), tile); tile = next) {
                cost -= grid_estimate(grid, tile, next);
            }
            cr_assert(cost == field_cost(field, tile) && cost <= 0, "seed %d", seed);
        }
        field_destroy(whole);
        field_destroy(field);
        grid_search_destroy(search);
        grid_destroy(grid);
        maze_destroy(maze);
    }
}
