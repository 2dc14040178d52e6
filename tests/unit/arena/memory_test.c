#include "data/mazes.h"
#include "tests/support/allocations.h"
#include "tests/unit/arena/rig.h"

#include <criterion/criterion.h>

Test(memory, a_step_allocates_nothing_as_doors_move_and_pellets_go)
{
    for (int32_t i = 0; i <= shipped_arena_count(); i++) {
        maze_t *chosen = i < shipped_arena_count() ? shipped_arena(shipped_arena_name(i)) : NULL;
        arena_rig_t *rig = rig_create(chosen, (rig_options_t){.heroes = 2});
        const nav_cache_t *nav = rig->world->cache;
        rig_mesh(rig);
        cr_assert_gt(allocations_take_count(), 0);
        rig->input.skip_hits = true;
        for (int32_t pellet = 0; pellet < nav->pellet_count; pellet++) {
            rig_put_hero(rig, 0, ground_centre(nav->pellets[pellet]));
            rig->sim.doors.flipped ^= (1 << rig->maze->door_count) - 1;
            rig_roam(rig, 200);
        }
        cr_expect_eq(nav->guarded_pellets, 0);
        cr_expect_eq(allocations_take_count(), 0, "%s", rig->maze->name);
        rig_destroy(rig);
    }
}
