#include "tests/unit/sim/rig.h"

#include "sim/board/fright.h"

#include <stdlib.h>

TestSuite(fright, .init = rig_open, .fini = rig_close);

/* Blinky, one pixel past a centre of the bottom corridor. */
static void send_blinky_right(void)
{
    rig_put_ghost(BLINKY, 3, 29, DIR_RIGHT);
    GHOSTS[BLINKY].at.x++;
    GHOSTS[BLINKY].ahead.x++;
}

static int32_t run_until_blinky_turns_back(void)
{
    int32_t furthest = 0;
    for (int32_t frame = 0; frame < 40 && GHOSTS[BLINKY].dir == DIR_RIGHT; frame++) {
        furthest = GHOSTS[BLINKY].at.x;
        rig_run(1);
    }
    return furthest;
}

Test(fright, pellet_turns_all_blue_and_flags_all_wherever_they_are)
{
    rig_eat_pellet();
    cr_expect_eq(rig.score, 50);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        cr_expect(GHOSTS[ghost].blue && GHOSTS[ghost].must_reverse);
    }
    cr_expect_eq(GHOSTS[CLYDE].state, GHOST_WAITING);
}

Test(fright, reversal_waits_for_the_next_centre)
{
    send_blinky_right();
    rig_eat_pellet();
    cr_expect_eq(run_until_blinky_turns_back(), 4 * 8 + 3);
    cr_expect_eq(GHOSTS[BLINKY].dir, DIR_LEFT);
}

Test(fright, two_signals_give_one_reversal)
{
    send_blinky_right();
    rig_eat_pellet();
    rig_eat_pellet();
    run_until_blinky_turns_back();
    rig_run(20);
    cr_expect_eq(GHOSTS[BLINKY].dir, DIR_LEFT);
    cr_expect_lt(GHOSTS[BLINKY].at.x, 3 * 8 + 3);
}

Test(fright, its_end_reverses_nobody)
{
    rig_eat_pellet();
    rig_run(358);
    send_blinky_right();
    rig_run(30);
    cr_expect(!GHOSTS[BLINKY].blue);
    cr_expect_gt(GHOSTS[BLINKY].at.x, 6 * 8);
}

Test(fright, ghost_flagged_indoors_turns_right_at_the_first_centre)
{
    rig_eat_pellet();
    rig_run_until_state(PINKY, GHOST_OUTSIDE);
    cr_expect(pixel_equal(GHOSTS[PINKY].at, DOORSTEP));
    for (int32_t frame = 0; frame < 20 && GHOSTS[PINKY].dir == DIR_LEFT; frame++) {
        rig_run(1);
    }
    cr_expect_eq(GHOSTS[PINKY].dir, DIR_RIGHT);
    EXPECT_AT(GHOSTS[PINKY].at, 108, 92);
}

Test(fright, pellet_pauses_the_hero_for_seven_beats)
{
    rig_put_hero(1, 3, DIR_DOWN);
    rig_run(1);
    cr_assert_eq(rig.counts[EVENT_PELLET], 1);
    rig_run(4);
    EXPECT_AT(HERO.at, 11, 29);
    cr_expect_eq(HERO.cursors[HERO_PACE_FRIGHT], 1);
    cr_expect_eq(HERO.cursors[HERO_PACE_NORMAL], 2);
}

Test(fright, changes_speeds_but_not_in_the_tunnel)
{
    rig_eat_pellet();
    rig_put_hero(18, 17, DIR_LEFT);
    cr_expect_eq(rig_count_steps(&HERO.at), 90 / 5);
    rig_hold_hero();
    rig_put_ghost(BLINKY, 3, 29, DIR_RIGHT);
    cr_expect_eq(rig_count_steps(&GHOSTS[BLINKY].at), 50 / 5);
    rig_put_ghost(BLINKY, 4, 14, DIR_LEFT);
    cr_expect_eq(rig_count_steps(&GHOSTS[BLINKY].at), 40 / 5);
    rig.sim.elroy = 2;
    rig_put_ghost(BLINKY, 3, 29, DIR_RIGHT);
    cr_expect_eq(rig_count_steps(&GHOSTS[BLINKY].at), 50 / 5, "blue comes before Elroy");
}

Test(fright, stops_the_mode_timer)
{
    rig_run(10);
    rig_eat_pellet();
    rig_run(359);
    cr_expect_eq(rig.sim.mode_frames, 10);
    rig_run(1);
    cr_expect_eq(rig.sim.mode_frames, 11);
}

Test(fright, without_seconds_a_pellet_only_reverses)
{
    rig_start(17);
    send_blinky_right();
    rig_eat_pellet();
    cr_expect(!GHOSTS[BLINKY].blue && GHOSTS[BLINKY].must_reverse);
    cr_expect_eq(GHOSTS[BLINKY].cursors[GHOST_PACE_FRIGHT], 1, "blue for one beat");
    cr_expect_eq(GHOSTS[BLINKY].cursors[GHOST_PACE_NORMAL], 1);
    cr_expect_eq(rig.sim.mode_frames, 1, "the mode timer loses no frame");
    rig_meet(BLINKY);
    cr_expect(HERO.dead);
}

Test(fright, ends_early_once_no_ghost_is_blue_or_eyes)
{
    rig_eat_pellet();
    GHOSTS[PINKY].blue = GHOSTS[INKY].blue = GHOSTS[CLYDE].blue = false;
    rig_meet(BLINKY);
    rig_run_until_state(BLINKY, GHOST_ENTERING);
    cr_expect_gt(rig.sim.fright_beats, 200);
    rig_run_until_state(BLINKY, GHOST_LEAVING);
    cr_expect_eq(rig.sim.fright_beats, 0);
}

/* The way back is no candidate, so its odds pass to the next direction clockwise. */
Test(fright, blue_ghosts_turn_at_the_arcades_odds)
{
    enum { DRAWS = 10 * 8192, SLACK = 450 };
    static const int32_t odds[DIRS] = {
        [DIR_RIGHT] = 2064, [DIR_DOWN] = 2338, [DIR_LEFT] = 2452, [DIR_UP] = 1338};
    static const dir_t clockwise[DIRS] = {
        [DIR_UP] = DIR_RIGHT, [DIR_RIGHT] = DIR_DOWN, [DIR_DOWN] = DIR_LEFT, [DIR_LEFT] = DIR_UP};
    GHOSTS[BLINKY].blue = true;
    for (dir_t back = 0; back < DIR_NONE; back++) {
        int32_t counts[DIRS] = {0};
        for (int32_t draw = 0; draw < DRAWS; draw++) {
            rig.sim.frame++;
            counts[rig_decide(BLINKY, 6, 5, dir_opposite(back))]++;
        }
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            int32_t share = dir == back ? 0 : odds[dir] + (dir == clockwise[back]) * odds[back];
            cr_expect_leq(abs(counts[dir] - 10 * share), share ? SLACK : 0, "%s: %d",
                          DIR_NAMES[dir], counts[dir]);
        }
    }
}

static pixel_t flee_for_a_while(void)
{
    fright_begin(&rig.map, &rig.sim, 0);
    rig_hold_hero();
    rig_run(350);
    return GHOSTS[BLINKY].at;
}

Test(fright, chance_restarts_with_each_life_and_follows_the_seed)
{
    pixel_t first = flee_for_a_while();
    BOARD_RULES.start_life(&rig.map, &rig.sim);
    cr_expect(pixel_equal(flee_for_a_while(), first));
    int32_t others = 0;
    for (int32_t seed = 1; seed <= 10; seed++) {
        rig_start(1);
        rig.sim.setup.seed = seed;
        others += !pixel_equal(flee_for_a_while(), first);
    }
    cr_expect_geq(others, 5);
}
