#include "nav/field.h"
#include "tests/unit/swarm/rig.h"

#include <criterion/criterion.h>

Test(barred_field, used_again_it_equals_a_new_field_on_a_grid_with_those_walls)
{
    enum { BARS = 6 };
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){.seed = 1});
    grid_t *grid = grid_create(rig->maze, false), *walled = grid_create(rig->maze, false);
    distance_field_t *field = field_create(grid);
    rng_t rng = {.seed = 1};
    for (int32_t trial = 0; trial < 40; trial++) {
        tile_t goal = pixel_tile(rig->maze->homes[trial % GHOSTS_MAX]), bars[BARS];
        if (trial % 4 == 3) {
            tile_t changed = grid_tile(grid, rng_below(&rng, grid_size(grid)));
            grid_set_open(grid, changed, !grid_is_open(grid, changed));
            grid_set_open(walled, changed, grid_is_open(grid, changed));
        }
        for (int32_t i = 0; i < BARS; i++) {
            bars[i] = grid_tile(grid, rng_below(&rng, grid_size(grid)));
            grid_set_open(walled, bars[i], false);
        }
        distance_field_t *fresh = field_create(walled);
        field_begin(fresh, &goal, 1);
        field_begin_barred(field, &goal, 1, bars, BARS);
        int32_t work = rng_below(&rng, 600), wrong = 0;
        field_advance(fresh, &(work_t){work});
        field_advance(field, &(work_t){work});
        for (int32_t i = 0; i < grid_size(grid); i++) {
            tile_t tile = grid_tile(grid, i);
            wrong += max_i64(field_cost(field, tile), -1) != max_i64(field_cost(fresh, tile), -1);
        }
        cr_assert_eq(wrong, 0, "trial %d", trial);
        for (int32_t i = 0; i < BARS; i++) {
            grid_set_open(walled, bars[i], grid_is_open(grid, bars[i]));
        }
        field_destroy(fresh);
    }
    field_destroy(field);
    grid_destroy(walled);
    grid_destroy(grid);
    swarm_rig_destroy(rig);
}
