/* Fruit, tunnels, and what changes in mazes other than the classic one. */
#include "tests/unit/sim/rig.h"

#include "data/mazes.h"
#include "map/maze_complete.h"
#include "map/maze_generate.h"
#include "sim/board/house.h"
#include "tests/support/small_mazes.h"

TestSuite(board, .init = rig_open, .fini = rig_close);

static int32_t frames_on_show(void)
{
    int32_t frames = 0;
    for (; rig.sim.fruit_frames > 0 && frames < 999; frames++) {
        rig_run(1);
    }
    return frames;
}

Test(board, fruit_shows_after_70_and_170_dots_for_570_frames)
{
    rig_eat_dots(69);
    cr_expect_eq(frames_on_show(), 0);
    rig_eat_dots(1);
    cr_expect_eq(frames_on_show(), 570);
    rig_eat_dots(99);
    cr_expect_eq(frames_on_show(), 0);
    rig_eat_pellet();
    cr_expect_eq(frames_on_show(), 570);
    rig_eat_dots(70);
    cr_expect_eq(frames_on_show(), 0);
}

Test(board, fruit_is_taken_on_its_exact_pixel)
{
    rig_start(3);
    rig_eat_dots(70);
    rig_put_hero(13, 17, DIR_RIGHT);
    for (int32_t frame = 0; frame < 20; frame++) {
        cr_expect_eq(rig.score, HERO.at.x < 111 ? 700 : 700 + 500, "at x %d", HERO.at.x);
        rig_run(1);
    }
    cr_expect(rig.counts[EVENT_FRUIT] == 1 && rig.sim.fruit_frames == 0);
}

Test(board, fruit_lost_to_a_death_does_not_return)
{
    rig_eat_dots(70);
    BOARD_RULES.start_life(&rig.map, &rig.sim);
    rig_eat_dots(5);
    cr_expect_eq(frames_on_show(), 0);
}

Test(board, tunnel_wraps_between_minus_16_and_239)
{
    rig_put_hero(-2, 14, DIR_LEFT);
    rig_run(3);
    EXPECT_AT(HERO.at, -16, 116);
    rig_run(1);
    EXPECT_AT(HERO.at, 239, 116);
    rig.input.sticks[0] = DIR_RIGHT;
    rig_run(1);
    EXPECT_AT(HERO.at, -16, 116);
}

Test(board, with_tunnels_off_the_hero_stops_and_ghosts_turn_back)
{
    maze_t *sealed = shipped_maze("classic");
    maze_seal(sealed);
    rig_use_maze(sealed);
    rig_put_hero(26, 14, DIR_RIGHT);
    rig_put_ghost(BLINKY, 1, 14, DIR_LEFT);
    rig_run(30);
    EXPECT_AT(HERO.at, 27 * 8 + 3, 116);
    cr_expect_eq(GHOSTS[BLINKY].dir, DIR_RIGHT);
    cr_expect_eq(GHOSTS[BLINKY].at.x, 3 + 7);
}

Test(board, house_limits_shrink_with_the_maze_but_never_grow)
{
    rig_use_maze(small_maze("crossings"));
    cr_assert_lt(rig.map.dots, 122);
    cr_expect_eq(house_dot_limit(&rig.map, &rig.sim, CLYDE), 60 * rig.map.dots / 244);
    BOARD_RULES.start_life(&rig.map, &rig.sim);
    cr_expect_eq(house_dot_limit(&rig.map, &rig.sim, CLYDE), 32 * rig.map.dots / 244);
    error_text_t error;
    rig_use_maze(maze_generate(1, 64, 64, &error));
    cr_expect_eq(house_dot_limit(&rig.map, &rig.sim, CLYDE), 60);
}

Test(board, without_a_house_a_ghost_is_harmless_for_a_second)
{
    rig_use_maze(small_maze("torus"));
    HERO.at = rig.maze->homes[BLINKY];
    rig_hold_hero();
    rig.input.skip_hits = false;
    rig_run(60);
    cr_expect(!HERO.dead);
    rig_run(1);
    cr_expect(HERO.dead);
}

/* Only a maze that a peer has made up can let a hero come this near to the inside of a house. */
Test(board, ghost_eaten_indoors_stays_indoors)
{
    rig_eat_pellet();
    HERO.at = GHOSTS[INKY].at;
    rig.input.skip_hits = false;
    rig_run_until_state(INKY, GHOST_EATEN);
    rig_put_hero(1, 1, DIR_UP);
    rig_hold_hero();
    cr_expect_lt(rig_run_until_state(INKY, GHOST_WAITING), 70);
}
