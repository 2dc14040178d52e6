#include "tests/unit/sim/rig.h"

#include "sim/board/brain.h"

#include <stdlib.h>

TestSuite(brain, .init = rig_open, .fini = rig_close);

static uint32_t exits_ever_chosen(int32_t x, int32_t y, dir_t heading)
{
    uint32_t chosen = 0;
    for (rig.sim.frame = 0; rig.sim.frame < 200; rig.sim.frame++) {
        chosen |= dir_bit(rig_decide(BLINKY, x, y, heading));
    }
    return chosen;
}

Test(brain, no_up_tiles_bar_hunters_but_not_blue_ghosts)
{
    static const tile_t tiles[] = {{12, 11}, {15, 11}, {12, 23}, {15, 23}};
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        GHOSTS[BLINKY].blue = false;
        cr_expect_eq(exits_ever_chosen(tiles[i].x, tiles[i].y, DIR_LEFT), dir_bit(DIR_LEFT));
        GHOSTS[BLINKY].blue = true;
        cr_expect(exits_ever_chosen(tiles[i].x, tiles[i].y, DIR_LEFT) & dir_bit(DIR_UP));
    }
}

Test(brain, no_up_tiles_do_not_bar_eyes)
{
    GHOSTS[BLINKY].state = GHOST_EYES;
    cr_expect_eq(rig_decide(BLINKY, 12, 23, DIR_RIGHT), DIR_UP);
    cr_expect_eq(rig_decide(BLINKY, 15, 23, DIR_LEFT), DIR_UP);
}

Test(brain, eyes_in_the_classic_maze_aim_and_do_not_search)
{
    GHOSTS[BLINKY].state = GHOST_EYES;
    cr_expect_eq(rig_decide(BLINKY, 9, 11, DIR_LEFT), DIR_DOWN, "a search would turn back");
}

Test(brain, decision_requested_while_blue_is_random_though_fright_has_ended)
{
    uint32_t chosen = 0;
    for (int32_t seed = 0; seed < 50; seed++) {
        rig_start(17);
        rig.sim.setup.seed = seed;
        rig_put_ghost(BLINKY, 5, 5, DIR_LEFT);
        GHOSTS[BLINKY].cursors[GHOST_PACE_FRIGHT] = 2; /* it steps in its one blue beat */
        rig_eat_pellet();
        cr_assert(!GHOSTS[BLINKY].blue && GHOSTS[BLINKY].dir == DIR_RIGHT);
        chosen |= dir_bit(GHOSTS[BLINKY].plan);
    }
    cr_expect_eq(chosen, dir_bit(DIR_UP) | dir_bit(DIR_DOWN) | dir_bit(DIR_RIGHT));
}

static tile_t chase_target(int32_t ghost)
{
    rig.sim.mode_phase = 1;
    ghost_context_t context = brain_context(&rig.sim, ghost);
    return brain_target(rig.maze, &context);
}

Test(brain, overflow_bug_can_be_turned_off)
{
    rig_put_hero(6, 20, DIR_UP);
    rig_put_ghost(BLINKY, 9, 23, DIR_LEFT);
    EXPECT_AT(chase_target(PINKY), 2, 16);
    EXPECT_AT(chase_target(INKY), -1, 13);
    rig.sim.setup.overflow_bug = false;
    EXPECT_AT(chase_target(PINKY), 6, 16);
    EXPECT_AT(chase_target(INKY), 3, 13);
}

Test(brain, inkys_target_runs_over_past_column_59)
{
    rig_put_hero(29, 14, DIR_RIGHT);
    rig_put_ghost(BLINKY, 3, 14, DIR_LEFT);
    EXPECT_AT(chase_target(INKY), 59, 14);
    rig_put_ghost(BLINKY, 2, 14, DIR_LEFT);
    EXPECT_AT(chase_target(INKY), 60 - 256, 14);
    rig.sim.setup.overflow_bug = false;
    EXPECT_AT(chase_target(INKY), 60, 14);
}

Test(brain, look_ahead_wraps_later_than_the_pixel)
{
    rig_hold_hero();
    rig_put_ghost(BLINKY, -2, 14, DIR_LEFT);
    rig_run(7);
    cr_assert_gt(GHOSTS[BLINKY].at.x, 235);
    cr_expect_eq(GHOSTS[BLINKY].ahead.x, -3);
    rig_run(4);
    cr_expect_eq(GHOSTS[BLINKY].ahead.x, 28);
}

Test(brain, each_ghost_hunts_the_nearest_living_hero)
{
    rig.sim.setup.heroes = 2;
    rig_put_hero(1, 1, DIR_LEFT);
    rig.sim.heroes[1].at = tile_centre((tile_t){26, 29});
    rig_put_ghost(BLINKY, 6, 5, DIR_LEFT);
    EXPECT_AT(chase_target(BLINKY), 1, 1);
    rig_put_ghost(BLINKY, 21, 23, DIR_LEFT);
    EXPECT_AT(chase_target(BLINKY), 26, 29);
    rig.sim.heroes[1].dead = true;
    EXPECT_AT(chase_target(BLINKY), 1, 1);
}

Test(brain, random_brain_takes_any_way_but_back_evenly)
{
    rig.sim.setup.brain = BRAIN_RANDOM;
    int32_t counts[DIRS] = {0};
    for (rig.sim.frame = 0; rig.sim.frame < 30000; rig.sim.frame++) {
        counts[rig_decide(BLINKY, 6, 5, DIR_RIGHT)]++;
    }
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        cr_expect(dir == DIR_LEFT ? counts[dir] == 0 : abs(counts[dir] - 10000) < 300);
    }
    cr_expect_eq(exits_ever_chosen(12, 11, DIR_LEFT), dir_bit(DIR_LEFT) | dir_bit(DIR_UP));
}

Test(brain, random_brain_has_no_modes_and_no_elroy)
{
    rig.sim.setup.brain = BRAIN_RANDOM;
    rig_eat_dots(240);
    rig_run(500);
    cr_expect(rig.sim.mode_phase == 0 && rig.sim.elroy == 0);
}

Test(brain, steered_ghost_follows_the_stick_but_never_back)
{
    rig.sim.setup.steered = 1 << BLINKY;
    rig_hold_hero();
    for (dir_t stick = 0; stick <= DIR_NONE; stick++) {
        rig_put_ghost(BLINKY, 5, 5, DIR_RIGHT);
        rig.input.sticks[FIRST_GHOST + BLINKY] = stick;
        rig_run(12);
        dir_t expected = stick == DIR_LEFT || stick == DIR_NONE ? DIR_RIGHT : stick;
        cr_expect_eq(GHOSTS[BLINKY].dir, (int32_t)expected, "%s", DIR_NAMES[stick]);
    }
}
