#include "tests/unit/sim/rig.h"

TestSuite(hits, .init = rig_open, .fini = rig_close);

static int32_t eat_ghost(int32_t ghost)
{
    int32_t before = rig.score;
    rig_meet(ghost);
    rig_run(60);
    return rig.score - before;
}

Test(hits, ghost_in_the_same_tile_kills_and_the_beat_stops)
{
    rig_put_hero(12, 17, DIR_LEFT);
    HERO.at.x += 4;
    rig_put_ghost(BLINKY, 12, 17, DIR_RIGHT);
    GHOSTS[BLINKY].at.x -= 3;
    rig.input.skip_hits = false;
    rig_run(1);
    cr_expect(HERO.dead);
    cr_expect_eq(rig.counts[EVENT_DEATH], 1);
    cr_expect_eq(GHOSTS[BLINKY].cursors[GHOST_PACE_NORMAL], 0);
}

/* They face each other across the edge of a tile. */
static bool survives_head_on(int32_t ghost_cursor)
{
    rig_start(1);
    rig_put_hero(12, 17, DIR_RIGHT);
    HERO.at.x += 4;
    HERO.cursors[HERO_PACE_NORMAL] = 1;
    rig_put_ghost(BLINKY, 12, 17, DIR_LEFT);
    GHOSTS[BLINKY].at.x += 5;
    GHOSTS[BLINKY].cursors[GHOST_PACE_NORMAL] = ghost_cursor;
    rig.input.skip_hits = false;
    rig_run(10);
    return !HERO.dead;
}

Test(hits, two_who_swap_tiles_in_one_beat_pass_through)
{
    cr_expect(survives_head_on(2));
    cr_expect_gt(HERO.at.x, GHOSTS[BLINKY].at.x + 8);
    cr_expect(!survives_head_on(1), "a beat later, the ghost is still in its tile");
}

static bool hits_from(pixel_t hero, int32_t dx, int32_t dy)
{
    HERO.at = hero;
    rig_hold_hero();
    rig_put_ghost(BLINKY, 6, 5, DIR_RIGHT);
    GHOSTS[BLINKY].at = (pixel_t){hero.x - dx, hero.y + dy};
    GHOSTS[BLINKY].cursors[GHOST_PACE_NORMAL] = GHOSTS[BLINKY].cursors[GHOST_PACE_FRIGHT] = 0;
    rig.input.skip_hits = false;
    rig_run(1);
    return HERO.dead || rig.counts[EVENT_GHOST_EATEN] > 0;
}

Test(hits, fright_adds_a_lopsided_test_by_pixels)
{
    static const pixel_t corners[] = {{48, 40}, {55, 40}, {48, 47}, {55, 47}};
    for (int32_t i = 0; i < 4 * 11 * 11; i++) {
        pixel_t hero = corners[i % 4];
        int32_t dx = i / 4 % 11 - 5, dy = i / 44 - 5;
        bool same_tile = (hero.x - dx) / 8 == 6 && (hero.y + dy) / 8 == 5;
        bool near = dx >= 0 && dx <= 3 && dy >= 0 && dy <= 3;
        rig_start(1);
        cr_expect_eq(hits_from(hero, dx, dy), same_tile);
        rig_start(1);
        rig_eat_pellet();
        GHOSTS[BLINKY].blue = i % 3 != 0; /* it holds for a revived ghost too */
        cr_expect_eq(hits_from(hero, dx, dy), same_tile || near, "%d,%d", dx, dy);
    }
}

Test(hits, only_the_first_from_clyde_down_counts)
{
    rig_eat_pellet();
    GHOSTS[PINKY].blue = false;
    rig_put_ghost(PINKY, 10, 29, DIR_LEFT);
    rig_meet(INKY);
    cr_expect(GHOSTS[INKY].state == GHOST_EATEN && !HERO.dead);

    rig_start(1);
    rig_eat_pellet();
    GHOSTS[INKY].blue = false;
    rig_put_ghost(PINKY, 10, 29, DIR_LEFT);
    rig_meet(INKY);
    cr_expect(GHOSTS[PINKY].state == GHOST_OUTSIDE && HERO.dead);
}

Test(hits, shared_tile_comes_before_near_pixels)
{
    rig_eat_pellet();
    rig_put_ghost(CLYDE, 5, 5, DIR_RIGHT);
    GHOSTS[CLYDE].at.x = 47;
    cr_expect(hits_from((pixel_t){48, 44}, -5, 0));
    cr_expect_eq(GHOSTS[BLINKY].state, GHOST_EATEN);
    cr_expect_eq(GHOSTS[CLYDE].state, GHOST_OUTSIDE);
}

Test(hits, ghosts_double_in_worth_until_the_next_pellet)
{
    rig_eat_pellet();
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        cr_expect_eq(eat_ghost(ghost), 200 << ghost);
    }
    rig_run_until_state(BLINKY, GHOST_OUTSIDE);
    rig_eat_pellet();
    cr_expect_eq(eat_ghost(BLINKY), 200);
}

Test(hits, freeze_stops_all_but_eyes_the_idle_timer_and_fruit)
{
    rig_eat_pellet();
    eat_ghost(PINKY);
    rig.sim.fruit_frames = 100;
    rig.sim.idle_held = false;
    rig_put_ghost(INKY, 6, 5, DIR_RIGHT);
    sim_t before = rig.sim;
    rig_meet(BLINKY);
    HERO.pause_beats = 0;
    rig_run(59);
    cr_expect_eq(GHOSTS[BLINKY].state, GHOST_EATEN);
    EXPECT_AT(HERO.at, 83, 236);
    EXPECT_AT(GHOSTS[BLINKY].at, 83, 236);
    cr_expect(pixel_equal(GHOSTS[INKY].at, before.ghosts[INKY].at));
    cr_expect(pixel_equal(GHOSTS[CLYDE].at, before.ghosts[CLYDE].at));
    cr_expect_eq(rig.sim.fright_beats, before.fright_beats);
    cr_expect_eq(rig.sim.unfrozen_frames, before.unfrozen_frames);
    cr_expect(!pixel_equal(GHOSTS[PINKY].at, before.ghosts[PINKY].at));
    cr_expect_eq(rig.sim.fruit_frames, 100 - 60);
    cr_expect_eq(rig.sim.idle_frames, before.idle_frames + 60);
    rig_run(1);
    cr_expect_eq(GHOSTS[BLINKY].state, GHOST_EYES);
    cr_expect_eq(rig.sim.fright_beats, before.fright_beats - 1);
}

Test(hits, eyes_are_harmless_and_never_blue_and_step_on_every_beat)
{
    rig_eat_pellet();
    eat_ghost(BLINKY);
    rig_put_ghost(BLINKY, 0, 14, DIR_RIGHT);
    GHOSTS[BLINKY].state = GHOST_EYES;
    rig_put_hero(2, 14, DIR_LEFT);
    rig_hold_hero();
    rig.input.skip_hits = false;
    cr_expect_eq(rig_count_steps(&GHOSTS[BLINKY].at), 32);
    cr_expect(!HERO.dead && rig.counts[EVENT_GHOST_EATEN] == 1);
    rig_eat_pellet();
    cr_expect(!GHOSTS[BLINKY].blue && GHOSTS[BLINKY].must_reverse);
}

Test(hits, eyes_drop_slide_and_revive)
{
    static const int32_t beds_x[GHOSTS_MAX] = {111, 111, 95, 127};
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        rig_start(1);
        rig_eat_pellet();
        rig.sim.shared_count_on = true; /* so that Pinky has something to wait for */
        rig_put_ghost(ghost, 13, 11, DIR_RIGHT);
        GHOSTS[ghost].state = GHOST_EYES;
        GHOSTS[ghost].blue = false;
        cr_expect_eq(rig_run_until_state(ghost, GHOST_ENTERING), 2);
        cr_expect(pixel_equal(GHOSTS[ghost].at, DOORSTEP));
        rig_run(13);
        EXPECT_AT(GHOSTS[ghost].at, 111, 118);
        rig.sim.unfrozen_frames = 0; /* so that the frame of revival has no bob */
        rig_run(ghost < INKY ? 1 : 9);
        EXPECT_AT(GHOSTS[ghost].at, beds_x[ghost], 120);
        cr_expect_eq(GHOSTS[ghost].state, ghost == BLINKY ? GHOST_LEAVING : GHOST_WAITING);
        cr_expect(!GHOSTS[ghost].blue && rig.sim.fright_beats > 0);
    }
}

static void wait_on_the_doorstep(void)
{
    HERO.at = DOORSTEP;
    rig_hold_hero();
    rig_put_ghost(BLINKY, 3, 29, DIR_RIGHT);
    rig.input.skip_hits = false;
}

Test(hits, leaving_ghost_hits_only_after_its_first_step_outside)
{
    wait_on_the_doorstep();
    rig_run_until_state(PINKY, GHOST_OUTSIDE);
    rig_run(1); /* its speed starts 0, 0, 1 */
    cr_expect(!HERO.dead && pixel_equal(GHOSTS[PINKY].at, DOORSTEP));
    rig_run(1);
    cr_expect(HERO.dead);
}

Test(hits, ghost_eaten_in_the_doorway_goes_straight_back_down)
{
    rig_eat_pellet();
    wait_on_the_doorstep();
    rig_run_until_state(PINKY, GHOST_EATEN);
    EXPECT_AT(GHOSTS[PINKY].at, 111, 95);
    rig_run(65);
    cr_expect_eq(GHOSTS[PINKY].state, GHOST_ENTERING);
    EXPECT_AT(GHOSTS[PINKY].at, 111, 95 + 11);
}
