#include "tests/unit/sim/rig.h"

#include "base/hash.h"
#include "sim/board/hunter.h"

#include <string.h>

#define HUNTERS (rig.sim.hunters)

static void open_with_hunters(void)
{
    rig_open();
    rig.sim.setup.brain = BRAIN_HUNTER;
}

TestSuite(hunter, .init = open_with_hunters, .fini = rig_close);

/* The hero stands still, and only the first ghosts may be out. */
static void run(int32_t frames, int32_t ghosts)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        for (int32_t ghost = ghosts; ghost < GHOSTS_MAX; ghost++) {
            GHOSTS[ghost] = (ghost_t){.at = rig.maze->homes[ghost]};
        }
        rig_hold_hero();
        rig_run(1);
    }
}

static bool run_until_task(int32_t ghost, hunter_task_t task, int32_t frames)
{
    for (; frames > 0 && HUNTERS[ghost].task != (int32_t)task; frames--) {
        run(1, ghost + 1);
    }
    return HUNTERS[ghost].task == (int32_t)task;
}

static bool run_until_at(tile_t tile, int32_t frames)
{
    for (; frames > 0 && !tile_equal(pixel_tile(GHOSTS[BLINKY].at), tile); frames--) {
        run(1, 1);
    }
    return frames > 0;
}

static bool route_crosses(int32_t ghost, tile_t tile)
{
    int32_t cells[WALK_ROUTE_MAX];
    for (int32_t i = walk_route_cells(&rig.map.walk, &HUNTERS[ghost].route, cells); i-- > 0;) {
        if (cells[i] == walk_cell(&rig.map.walk, tile)) {
            return true;
        }
    }
    return false;
}

static void block(tile_t tile)
{
    walk_t *walk = &rig.map.walk;
    walk->exits[walk_cell(walk, tile)] = 0;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        walk->exits[walk_cell(walk, tile_step(tile, dir, 1))] &= ~dir_bit(dir_opposite(dir));
    }
}

/* With the hero out of sight, it searches for him there. */
static void send_to(int32_t ghost, tile_t tile)
{
    HERO.shield_frames = INT32_MAX;
    HUNTERS[ghost] = (hunter_t){.clue = CLUE_OLD, .seen = tile, .memory_frames = INT32_MAX};
}

static clue_t clue_with_hero_at(int32_t x, int32_t y)
{
    rig_put_ghost(BLINKY, 6, 5, DIR_RIGHT);
    rig_put_hero(x, y, DIR_LEFT);
    HUNTERS[BLINKY] = (hunter_t){0};
    hunters_look(&rig.map, &rig.sim);
    return HUNTERS[BLINKY].clue;
}

Test(hunter, sees_down_corridors_and_senses_only_what_is_near_through_walls)
{
    cr_expect_eq(clue_with_hero_at(6 + HUNTER_SIGHT_TILES, 5), CLUE_SEEN);
    cr_expect_eq(clue_with_hero_at(7 + HUNTER_SIGHT_TILES, 5), CLUE_NONE);
    cr_expect_eq(clue_with_hero_at(9, 6), CLUE_SEEN);
    cr_expect_eq(clue_with_hero_at(9, 7), CLUE_NONE);
    block((tile_t){10, 5});
    cr_expect_eq(clue_with_hero_at(12, 5), CLUE_NONE);
    HERO.shield_frames = 1;
    cr_expect_eq(clue_with_hero_at(7, 5), CLUE_NONE);
}

Test(hunter, patrols_the_same_way_wherever_an_unseen_hero_is)
{
    const sim_t start = rig.sim;
    pixel_t ends[2];
    for (int32_t i = 0; i < 2; i++) {
        rig.sim = start;
        rig_put_hero(i ? 1 : 26, 29, DIR_LEFT);
        run(120, 1);
        cr_expect(HUNTERS[BLINKY].task == TASK_PATROL && HUNTERS[BLINKY].clue == CLUE_NONE);
        cr_expect(dots_at(&rig.sim.dots, rig.maze, HUNTERS[BLINKY].goal));
        ends[i] = GHOSTS[BLINKY].at;
    }
    cr_expect(pixel_equal(ends[0], ends[1]));
}

Test(hunter, chases_then_searches_then_looks_around_then_forgets)
{
    rig_put_ghost(BLINKY, 6, 5, DIR_RIGHT);
    rig_put_hero(15, 5, DIR_UP);
    cr_assert(run_until_task(BLINKY, TASK_CHASE, 5));
    EXPECT_AT(HUNTERS[BLINKY].goal, 15, 5);
    rig_put_hero(1, 29, DIR_LEFT);
    cr_assert(run_until_task(BLINKY, TASK_SEARCH, 15));
    EXPECT_AT(HUNTERS[BLINKY].goal, 15, 5);
    cr_assert(run_until_task(BLINKY, TASK_SWEEP, 90));
    EXPECT_AT(GHOSTS[BLINKY].ahead, 15, 5);
    cr_expect_not(run_until_task(BLINKY, TASK_PATROL, HUNTER_MEMORY_FRAMES / 2));
    cr_expect(run_until_task(BLINKY, TASK_PATROL, HUNTER_MEMORY_FRAMES / 2));
}

Test(hunter, a_second_one_keeps_off_the_first_ones_route)
{
    rig_put_hero(6, 17, DIR_UP);
    rig_put_ghost(BLINKY, 6, 6, DIR_DOWN);
    rig_put_ghost(PINKY, 6, 3, DIR_DOWN);
    run(3, 2);
    cr_expect(HUNTERS[BLINKY].task == TASK_CHASE && route_crosses(BLINKY, (tile_t){6, 10}));
    cr_expect(HUNTERS[PINKY].task == TASK_FLANK && HUNTERS[PINKY].clue == CLUE_CALLED);
    cr_expect_not(route_crosses(PINKY, (tile_t){6, 10}));

    rig_put_ghost(PINKY, 6, 3, DIR_DOWN);
    HUNTERS[PINKY].route.length = HUNTERS[BLINKY].route.length = 0;
    hunter_find_way(&rig.map, &rig.sim, PINKY);
    cr_expect(route_crosses(PINKY, (tile_t){6, 10}), "which is its shortest way");
}

Test(hunter, goes_round_a_pellet_until_it_is_eaten)
{
    for (int32_t eaten = 0; eaten < 2; eaten++) {

        GHOSTS[BLINKY].ahead = (tile_t){6, 1};
        GHOSTS[BLINKY].dir = DIR_LEFT;
        HUNTERS[BLINKY] = (hunter_t){.task = TASK_PATROL, .goal = {1, 8}};
        hunter_find_way(&rig.map, &rig.sim, BLINKY);
        cr_expect_eq(route_crosses(BLINKY, (tile_t){1, 3}), eaten);
        dots_flip(&rig.sim.dots, maze_index(rig.maze, (tile_t){1, 3}));
    }
}

Test(hunter, only_blinky_goes_for_a_hero_beside_a_pellet)
{
    rig_put_hero(1, 5, DIR_UP);
    rig_put_ghost(BLINKY, 11, 5, DIR_LEFT);
    rig_put_ghost(PINKY, 13, 5, DIR_LEFT);
    run(3, 2);
    cr_expect(HUNTERS[BLINKY].task == TASK_CHASE && HUNTERS[PINKY].task == TASK_KEEP_OFF);
}

Test(hunter, flees_while_blue)
{
    rig_eat_pellet();
    rig_put_hero(6, 5, DIR_RIGHT);
    rig_put_ghost(BLINKY, 10, 5, DIR_LEFT);
    GHOSTS[BLINKY].blue = true;
    GHOSTS[BLINKY].must_reverse = false;
    cr_assert(run_until_task(BLINKY, TASK_FLEE, 20));
    for (int32_t frame = 0; frame < 240; frame++) {
        run(1, 1);
        cr_assert_geq(tile_distance_squared(pixel_tile(GHOSTS[BLINKY].at), (tile_t){6, 5}), 9);
    }
    cr_expect_gt(tile_distance_squared(pixel_tile(GHOSTS[BLINKY].at), (tile_t){6, 5}), 100);
}

Test(hunter, plans_again_when_its_route_is_blocked)
{
    rig_put_ghost(BLINKY, 6, 2, DIR_DOWN);
    send_to(BLINKY, (tile_t){6, 20});
    run(3, 1);
    cr_assert(route_crosses(BLINKY, (tile_t){6, 12}));
    block((tile_t){6, 12});
    run(12, 1);
    cr_expect(route_crosses(BLINKY, (tile_t){6, 20}));
    cr_expect(run_until_at((tile_t){6, 20}, 300));
}

Test(hunter, gives_up_an_unreachable_goal_and_keeps_moving)
{
    rig_put_ghost(BLINKY, 6, 2, DIR_DOWN);
    send_to(BLINKY, (tile_t){6, 12});
    block((tile_t){6, 11});
    block((tile_t){6, 13});
    cr_assert(run_until_task(BLINKY, TASK_RECOVER, 300));
    for (int32_t i = 0; i < 100; i++) {
        pixel_t before = GHOSTS[BLINKY].at;
        run(2, 1);
        cr_assert_not(pixel_equal(before, GHOSTS[BLINKY].at));
    }
}

static tile_t draw_floor(rng_t *rng)
{
    for (;;) {
        int32_t index = rng_below(rng, rig.maze->width * rig.maze->height);
        if ((rig.maze->tiles[index] & TILE_KIND_MASK) == TILE_DOT) {
            return (tile_t){index % rig.maze->width, index / rig.maze->width};
        }
    }
}

/* Not where the ghost is about to be, and not if that would leave it no way to its goal. */
static bool try_to_block(tile_t tile, tile_t goal)
{
    walk_t *walk = &rig.map.walk;
    uint8_t exits[WALK_CELLS_MAX];
    memcpy(exits, walk->exits, (size_t)walk_cell_count(walk));
    block(tile);
    uint16_t distances[WALK_CELLS_MAX];
    walk_distances(walk, goal, distances);
    if (tile_distance_squared(tile, GHOSTS[BLINKY].ahead) > 2 &&
        distances[walk_cell(walk, GHOSTS[BLINKY].ahead)] != WALK_UNREACHABLE) {
        return true;
    }
    memcpy(walk->exits, exits, (size_t)walk_cell_count(walk));
    return false;
}

Test(hunter, reaches_its_goal_past_blockers_and_never_stalls_for_three_seconds)
{
    const sim_t start = rig.sim;
    uint8_t exits[WALK_CELLS_MAX];
    memcpy(exits, rig.map.walk.exits, (size_t)walk_cell_count(&rig.map.walk));
    int32_t blocked = 0;
    for (int32_t seed = 0; seed < 1000; seed++) {
        rng_t rng = {.seed = seed};
        rig.sim = start;
        memcpy(rig.map.walk.exits, exits, (size_t)walk_cell_count(&rig.map.walk));
        tile_t goal = draw_floor(&rng);
        send_to(BLINKY, goal);
        for (int32_t frame = 1, stalled = 0; HUNTERS[BLINKY].clue != CLUE_SPENT; frame++) {
            int32_t steps = HUNTERS[BLINKY].steps_left;
            blocked += frame % 20 == 0 && frame < 200 && try_to_block(draw_floor(&rng), goal);
            run(1, 1);
            stalled = HUNTERS[BLINKY].steps_left < steps ? 0 : stalled + 1;
            if (stalled >= 3 * FRAMES_PER_SECOND || frame > 60 * FRAMES_PER_SECOND) {
                cr_assert_fail("seed %d, frame %d", seed, frame);
            }
        }
    }
    cr_expect_gt(blocked, 5000);
}

Test(hunter, forgets_all_when_eaten)
{
    rig_put_ghost(BLINKY, 6, 5, DIR_RIGHT);
    rig_put_hero(15, 5, DIR_UP);
    cr_assert(run_until_task(BLINKY, TASK_CHASE, 5));
    GHOSTS[BLINKY].state = GHOST_EYES;
    run(1, 1);
    cr_expect_arr_eq(&HUNTERS[BLINKY], &(hunter_t){0}, sizeof(hunter_t));
}
