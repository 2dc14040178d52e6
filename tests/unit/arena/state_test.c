#include "data/mazes.h"
#include "tests/unit/arena/rig.h"

#include <criterion/criterion.h>
#include <stddef.h>

static arena_rig_t *busy_forum(void)
{
    arena_rig_t *rig =
        rig_create(shipped_arena("forum"), (rig_options_t){.seed = 5, .heroes = 4, .ghosts = 20});
    rig_put_hero(rig, 0, ground_centre((tile_t){28, 5})); /* near a pellet */
    return rig;
}

static void copy(arena_rig_t *to, const arena_rig_t *from)
{
    to->sim = from->sim;
    world_restore(to->world, world_state(from->world));
}

Test(state, is_the_same_after_wrong_guesses_rollbacks_and_lost_caches)
{
    arena_rig_t *straight = busy_forum(), *rolled = busy_forum();
    rng_t rng = {1, 0};
    while (straight->sim.frame < 1500) {
        rig_put_hero(rolled, 1, ground_centre((tile_t){3, 3})); /* a guess that eats a pellet */
        rig_roam(rolled, rng_below(&rng, 120));
        copy(rolled, straight);
        if (rng_below(&rng, 4) == 0) {
            ARENA_RULES.cache_destroy(rolled->world->cache);
            rolled->world->cache = ARENA_RULES.cache_create(rolled->maze);
        }
        int32_t frames = 1 + rng_below(&rng, 60);
        rig_roam(straight, frames);
        rig_roam(rolled, frames);
        cr_assert_eq(rig_hash(rolled), rig_hash(straight), "frame %d", straight->sim.frame);
        cr_assert(ARENA_RULES.is_sound(straight->world, &straight->sim));
    }
    cr_expect_gt(straight->events[EVENT_DEATH], 0);
    cr_expect_gt(rolled->events[EVENT_PELLET], 10);
    rig_destroy(rolled);
    rig_destroy(straight);
}

static int32_t nasty_number(rng_t *rng, int32_t old)
{
    const int32_t numbers[] = {INT32_MIN,
                               INT32_MAX,
                               INT32_MAX / 2,
                               -INT32_MAX / 2,
                               -2,
                               -1,
                               0,
                               1,
                               3,
                               6,
                               7,
                               31,
                               204,
                               256,
                               FIXED_ONE,
                               -FIXED_ONE,
                               57 * FIXED_ONE - 1,
                               old ^ 1 << rng_below(rng, 24)};
    return numbers[rng_below(rng, COUNT_OF(numbers))];
}

/* Among the numbers that are in use. */
static int32_t choose_number(rng_t *rng, const arena_t *arena)
{
    size_t ghosts = (size_t)arena->crowd.agent_count;
    const size_t parts[][2] = {
        {0, offsetof(arena_t, ais)},
        {offsetof(arena_t, ais), ghosts * sizeof(ghost_ai_t)},
        {offsetof(arena_t, crowd), offsetof(crowd_t, blockers) + 4 * sizeof(blocker_t)},
        {offsetof(arena_t, crowd.agents), ghosts * sizeof(agent_t)},
        {offsetof(arena_t, crowd.agents), sizeof(agent_t)},
    };
    const size_t *part = parts[rng_below(rng, COUNT_OF(parts))];
    return (int32_t)((part[0] + (size_t)rng_below(rng, (int32_t)part[1])) / sizeof(int32_t));
}

/* Changes that are accepted pile up. The sanitizers are this test's sharpest eyes. */
Test(state, that_is_accepted_is_safe_to_run)
{
    arena_rig_t *origin = busy_forum(), *rig = busy_forum();
    static nav_debug_t nav_debug;
    static throng_t throng;
    int32_t accepted = 0, refused = 0, *numbers = rig->world->state;
    rig_roam(origin, 600);
    for (rng_t rng = {0}; rng.seed < 400; rng.seed++) {
        copy(rig, origin);
        for (int32_t i = 0; i < 60; i++) {
            int32_t *number = &numbers[choose_number(&rng, origin->arena)], old = *number;
            *number = nasty_number(&rng, old);
            bool sound = ARENA_RULES.is_sound(rig->world, &rig->sim);
            *number = sound ? *number : old;
            accepted += sound;
            refused += !sound;
        }
        ARENA_RULES.capture(rig->world, &rig->sim, &throng);
        world_explain(rig->world, &rig->sim, 0, &nav_debug);
        cr_assert_lt(ARENA_RULES.ghost(&rig->map, rig->world, &rig->sim, BLINKY).dir, DIRS);
        rig_roam(rig, 14);
        for (int32_t ghost = 0; ghost < rig->arena->crowd.agent_count; ghost++) {
            vec_t at = rig->arena->crowd.agents[ghost].position;
            cr_assert(maze_contains(rig->maze, ground_tile(at)), "seed %d", (int)rng.seed);
        }
    }
    cr_expect_gt(accepted, 5000);
    cr_expect_gt(refused, 5000);
    rig_destroy(rig);
    rig_destroy(origin);
}
