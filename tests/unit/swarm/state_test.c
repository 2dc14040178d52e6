/* What prediction and the wire rely on. */
#include "base/alloc.h"
#include "tests/support/allocations.h"
#include "tests/unit/swarm/rig.h"

#include <criterion/criterion.h>

enum { FRAMES = 1500, ROLLBACK_MAX = 120 };

typedef struct {
    sim_t sim;
    swarm_state_t state;
} moment_t;

static void go_to(swarm_rig_t *rig, const moment_t *moment)
{
    rig->sim = moment->sim;
    *rig->state = moment->state;
}

static moment_t *record(swarm_rig_t *rig)
{
    moment_t *moments = alloc_zeroed(FRAMES + 1, sizeof *moments);
    for (int32_t frame = 0; frame <= FRAMES; frame++) {
        moments[frame] = (moment_t){rig->sim, *rig->state};
        cr_assert(SWARM_RULES.is_sound(rig->world, &rig->sim), "frame %d", frame);
        swarm_rig_step(rig, swarm_rig_wander(rig, false));
    }
    return moments;
}

Test(swarm_state, neither_jumps_nor_wrong_guesses_nor_a_new_cache_change_the_outcome)
{
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){1, .side = 100, .heroes = 3, .ghosts = 300});
    moment_t *moments = record(rig);
    rng_t rng = {.seed = 1};
    static nav_debug_t nav_debug;
    for (int32_t trial = 0; trial < 150; trial++) {
        int32_t from = rng_below(&rng, FRAMES - ROLLBACK_MAX);
        go_to(rig, &moments[from]);
        for (int32_t guesses = rng_below(&rng, 40); guesses > 0; guesses--) {
            swarm_rig_step(rig, swarm_rig_stand(true));
        }
        world_explain(rig->world, &rig->sim, 0, &nav_debug);
        if (trial % 10 == 0) {
            SWARM_RULES.cache_destroy(rig->world->cache);
            rig->world->cache = SWARM_RULES.cache_create(rig->maze);
        }
        go_to(rig, &moments[from]);
        for (int32_t end = from + 1 + rng_below(&rng, ROLLBACK_MAX); rig->sim.frame < end;) {
            swarm_rig_step(rig, swarm_rig_wander(rig, false));
        }
        uint64_t hash = swarm_rig_hash(rig);
        go_to(rig, &moments[rig->sim.frame]);
        cr_assert_eq(hash, swarm_rig_hash(rig), "trial %d", trial);
    }
    free(moments);
    swarm_rig_destroy(rig);
}

Test(swarm_state, a_rollback_of_two_seconds_builds_no_field_again)
{
    swarm_plan_t plan = {2, .side = 64, .heroes = 2};
    swarm_rig_t *straight = swarm_rig_create(plan), *rig = swarm_rig_create(plan);
    moment_t *moments = record(straight);
    for (int32_t end = 1; end <= FRAMES; end += FRAMES_PER_TICK) {
        go_to(rig, &moments[max_i32(0, end - ROLLBACK_MAX)]);
        while (rig->sim.frame < end) {
            swarm_rig_step(rig, swarm_rig_wander(rig, false));
        }
    }
    cr_expect_leq(swarm_of(rig->world, &rig->sim).flow_fields->fields_begun,
                  swarm_of(straight->world, &straight->sim).flow_fields->fields_begun);
    free(moments);
    swarm_rig_destroy(rig);
    swarm_rig_destroy(straight);
}

Test(swarm_state, a_step_allocates_nothing)
{
    swarm_rig_t *rig =
        swarm_rig_create((swarm_plan_t){3, .side = 256, .heroes = 4, .ghosts = 1000});
    cr_assert_gt(allocations_take_count(), 0);
    while (rig->sim.frame < 2 * FRAMES) {
        swarm_rig_step(rig, swarm_rig_wander(rig, false));
    }
    cr_expect_eq(allocations_take_count(), 0);
    swarm_rig_destroy(rig);
}

static void expect_safe_run(swarm_rig_t *rig, int32_t frames, int32_t trial)
{
    static nav_debug_t nav_debug;
    static throng_t throng;
    for (int32_t frame = 0; frame < frames; frame++) {
        swarm_rig_step(rig, swarm_rig_wander(rig, false));
    }
    world_explain(rig->world, &rig->sim, 0, &nav_debug);
    SWARM_RULES.capture(rig->world, &rig->sim, &throng);
    cr_assert(SWARM_RULES.is_sound(rig->world, &rig->sim), "trial %d", trial);
}

Test(swarm_state, a_mutated_state_is_refused_or_runs_and_stays_sound)
{
    static const int32_t extremes[] = {INT32_MIN, -1, 0, 1, 4, 255, 1000, 1001, INT32_MAX};
    enum { GHOSTS = 30, NUMBERS = offsetof(swarm_state_t, smalls) / sizeof(int32_t) + GHOSTS + 5 };
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){4, .heroes = 2, .ghosts = GHOSTS});
    moment_t *moments = record(rig);
    rng_t rng = {.seed = 4};
    int32_t refused = 0, trials = 2500;
    for (int32_t trial = 0; trial < trials; trial++) {
        go_to(rig, &moments[rng_below(&rng, FRAMES)]);
        int32_t *number = (int32_t *)rig->world->state + trial % NUMBERS;
        number = trial % 16 == 0 ? &rig->sim.heroes[0].at.x : number;
        *number = rng_below(&rng, 2) ? extremes[rng_below(&rng, COUNT_OF(extremes))]
                                     : *number ^ 1 << rng_below(&rng, trial % 2 ? 5 : 31);
        if (SWARM_RULES.is_sound(rig->world, &rig->sim)) {
            expect_safe_run(rig, 2 * STRIDE_FRAMES, trial);
        } else {
            refused++;
        }
    }
    cr_expect(refused > trials / 5 && refused < trials * 4 / 5, "%d", refused);
    free(moments);
    swarm_rig_destroy(rig);
}

static tile_t open_up(maze_t *maze, rng_t *rng)
{
    tile_t tile = {.x = rng_below(rng, maze->width)};
    tile.y = rng_below(rng, maze->height);
    maze->tiles[maze_index(maze, tile)] = TILE_DOT;
    return tile;
}

/* With pockets, open edges, stray bits of a house, and doors that share a tile. */
static maze_t *rubble(rng_t *rng)
{
    int32_t width = 1 + rng_below(rng, 40), walls = rng_below(rng, 80);
    maze_t *maze = maze_create(width, 1 + rng_below(rng, 40));
    maze->sealed = true;
    maze->terrain = TERRAIN_LABYRINTH;
    maze->ghosts = 1 + rng_below(rng, GHOSTS_MAX);
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        maze->tiles[i] = rng_below(rng, 100) < walls ? TILE_WALL : 1 + rng_below(rng, TILE_HOUSE);
    }
    for (int32_t i = 0; i < HEROES_MAX; i++) {
        maze->team_starts[i] = tile_centre(open_up(maze, rng));
        maze->homes[i] = tile_centre(open_up(maze, rng));
    }
    maze->door_count = rng_below(rng, DOORS_MAX + 1);
    for (int32_t i = 0; i < maze->door_count; i++) {
        door_t *door = &maze->doors[i];
        door->tile = i % 5 == 4 ? door[-1].tile : open_up(maze, rng);
        door->starts_shut = rng_below(rng, 2);
        door->open_seconds = door->shut_seconds = rng_below(rng, 3);
        door->switch_tile = open_up(maze, rng);
    }
    return maze;
}

Test(swarm_state, any_maze_that_passes_the_check_is_safe)
{
    int32_t played = 0;
    for (int32_t trial = 0; trial < 150; trial++) {
        maze_t *maze = rubble(&(rng_t){.seed = (uint64_t)trial});
        error_text_t error;
        if (!SWARM_RULES.check_maze(maze, &error)) {
            maze_destroy(maze);
            continue;
        }
        swarm_rig_t *rig =
            swarm_rig_on(maze, (swarm_plan_t){.heroes = 1 + trial % 4, .ghosts = 45});
        allocations_take_count();
        expect_safe_run(rig, 500, trial);
        cr_expect_eq(allocations_take_count(), 0, "trial %d", trial);
        swarm_rig_destroy(rig);
        played++;
    }
    cr_expect_gt(played, 40);
}
