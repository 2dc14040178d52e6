#include "tests/unit/sim/rig.h"

#include "sim/board/brain.h"

TestSuite(house, .init = rig_open, .fini = rig_close);

static bool waits(int32_t ghost)
{
    return GHOSTS[ghost].state == GHOST_WAITING;
}

static void expect_release_after(int32_t ghost, int32_t dots)
{
    rig_eat_dots(dots - 1);
    cr_expect(waits(ghost), "ghost %d left early", ghost);
    rig_eat_dots(1);
    cr_expect(!waits(ghost), "ghost %d is late", ghost);
}

static void die(void)
{
    BOARD_RULES.start_life(&rig.map, &rig.sim);
}

static void send_indoors(int32_t ghost)
{
    GHOSTS[ghost].state = GHOST_WAITING;
    GHOSTS[ghost].at = rig.maze->homes[ghost];
}

Test(house, own_counters_run_one_after_another)
{
    rig_run(1);
    cr_expect(!waits(PINKY));
    expect_release_after(INKY, 30);
    expect_release_after(CLYDE, 60);
    rig_start(2);
    rig_run(1);
    cr_expect(!waits(INKY));
    expect_release_after(CLYDE, 50);
}

Test(house, dots_count_only_while_clyde_waits)
{
    rig_run(1);
    rig_put_ghost(CLYDE, 3, 29, DIR_RIGHT);
    rig_eat_dots(40);
    cr_expect(waits(INKY));
    cr_expect_eq(GHOSTS[INKY].house_dots, 0);
}

Test(house, death_starts_the_shared_counter_and_keeps_the_own_ones)
{
    rig_run(1);
    rig_eat_dots(30 + 25);
    die();
    expect_release_after(PINKY, 7);
    expect_release_after(INKY, 17 - 7);
    rig_eat_dots(31 - 17);
    cr_expect(rig.sim.shared_count_on);
    rig_eat_dots(1);
    cr_expect(!rig.sim.shared_count_on && waits(CLYDE));
    expect_release_after(CLYDE, 60 - 25);
}

Test(house, shared_counter_releases_only_while_it_equals_the_limit)
{
    die();
    rig_eat_dots(7);
    send_indoors(PINKY);
    rig_run(1);
    cr_expect(!waits(PINKY));
    rig_eat_dots(1);
    send_indoors(PINKY);
    rig_eat_dots(5);
    cr_expect(waits(PINKY));
}

Test(house, shared_counter_stays_on_if_clyde_is_out_at_32)
{
    die();
    rig_put_ghost(CLYDE, 3, 29, DIR_RIGHT);
    rig_eat_dots(33);
    send_indoors(CLYDE);
    rig_eat_dots(100);
    cr_expect(rig.sim.shared_count_on && waits(CLYDE));
}

Test(house, idle_timer_lets_out_one_ghost_at_a_time)
{
    for (int32_t level = 4; level <= 5; level++) {
        rig_start(level);
        die();
        rig_hold_hero();
        rig_run(500);
        cr_expect(waits(PINKY), "a restart holds the timer until the hero steps");
        rig_put_hero(9, 17, DIR_LEFT);
        for (int32_t ghost = PINKY; ghost <= CLYDE; ghost++) {
            cr_expect_eq(rig_run_until_state(ghost, GHOST_LEAVING), level == 4 ? 240 : 180);
        }
    }
}

Test(house, dot_holds_the_idle_timer_at_zero_until_the_next_step)
{
    rig_put_hero(9, 17, DIR_LEFT);
    rig_run(200);
    rig_eat_dots(1);
    rig_run(300);
    rig_put_hero(9, 17, DIR_LEFT);
    cr_expect_eq(rig_run_until_state(INKY, GHOST_LEAVING), 240);
}

Test(house, elroy_starts_at_his_counts_and_ignores_scatter)
{
    rig_eat_dots(244 - 21);
    cr_expect_eq(rig.sim.elroy, 0);
    rig_eat_dots(1);
    cr_expect_eq(rig.sim.elroy, 1);
    rig_eat_dots(9);
    cr_expect_eq(rig.sim.elroy, 1);
    rig_eat_dots(1);
    cr_expect_eq(rig.sim.elroy, 2);
    ghost_context_t context = brain_context(&rig.sim, BLINKY);
    cr_assert(!context.chasing);
    cr_expect(tile_equal(brain_target(rig.maze, &context), pixel_tile(HERO.at)));
}

Test(house, after_a_death_elroy_waits_until_clyde_starts_to_leave)
{
    rig_eat_dots(244 - 10);
    die();
    rig_put_hero(9, 17, DIR_LEFT);
    rig_run_until_state(CLYDE, GHOST_LEAVING);
    cr_expect_eq(rig.sim.elroy, 0);
    rig_run(1);
    cr_expect_eq(rig.sim.elroy, 2);
    send_indoors(CLYDE);
    rig_put_ghost(BLINKY, 3, 29, DIR_RIGHT);
    cr_expect_eq(rig_count_steps(&GHOSTS[BLINKY].at), 85 / 5, "a stage holds once it is reached");
}

Test(house, new_life_resets_all_but_the_dots)
{
    sim_t fresh = rig.sim;
    rig_eat_dots(70);
    rig_run(400);
    rig_eat_pellet();
    die();
    cr_expect_eq(rig.sim.dots_left, 244 - 71);
    cr_expect(rig.sim.mode_phase == 0 && rig.sim.mode_frames == 0);
    cr_expect(rig.sim.fright_beats == 0 && rig.sim.fruit_frames == 0);
    cr_expect_arr_eq(&HERO, &fresh.heroes[0], sizeof HERO);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        fresh.ghosts[ghost].house_dots = GHOSTS[ghost].house_dots;
        cr_expect_arr_eq(&GHOSTS[ghost], &fresh.ghosts[ghost], sizeof(ghost_t));
    }
}
