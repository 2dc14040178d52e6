#include "client/core/stick.h"

#include <criterion/criterion.h>

static stick_t stick;

static void rest(void)
{
    stick = stick_at_rest();
}

TestSuite(stick, .init = rest);

static void key(dir_t dir, bool down, int32_t ms)
{
    stick_read(&stick, MILLISECONDS(ms));
    stick_key(&stick, dir, down, MILLISECONDS(ms));
    stick_read(&stick, MILLISECONDS(ms));
}

static dir_t at(int32_t ms)
{
    return stick_read(&stick, MILLISECONDS(ms));
}

Test(stick, a_tap_between_two_reads_is_kept_for_a_quarter_second)
{
    stick_key(&stick, DIR_UP, true, 0);
    stick_key(&stick, DIR_UP, false, 0);
    cr_expect_eq(at(0), DIR_UP);
    cr_expect_eq(at(249), DIR_UP);
    cr_expect_eq(at(250), DIR_NONE);
}

Test(stick, a_turn_let_go_early_is_kept_from_its_release)
{
    key(DIR_UP, true, 0);
    cr_expect_eq(at(0), DIR_UP);
    key(DIR_UP, false, 900);
    cr_expect_eq(at(1149), DIR_UP);
    cr_expect_eq(at(1150), DIR_NONE);
}

Test(stick, two_taps_at_once_are_both_felt_in_order)
{
    stick_key(&stick, DIR_UP, true, 0);
    stick_key(&stick, DIR_UP, false, 0);
    stick_key(&stick, DIR_LEFT, true, 0);
    stick_key(&stick, DIR_LEFT, false, 0);
    cr_expect_eq(at(0), DIR_UP);
    cr_expect_eq(at(49), DIR_UP);
    cr_expect_eq(at(50), DIR_LEFT);
    cr_expect_eq(at(299), DIR_LEFT);
}

Test(stick, a_held_key_takes_over_after_a_tap)
{
    key(DIR_LEFT, true, 0);
    key(DIR_UP, true, 500);
    key(DIR_UP, false, 500);
    cr_expect_eq(at(749), DIR_UP);
    cr_expect_eq(at(750), DIR_LEFT);
    cr_expect_eq(at(5000), DIR_LEFT);
}

Test(stick, after_a_burst_of_presses_the_last_one_stands)
{
    for (int32_t i = 0; i < 50; i++) {
        stick_key(&stick, (dir_t)(i % DIRS), true, 0);
    }
    for (int32_t ms = 0; ms < 200; ms += 10) {
        at(ms);
    }
    cr_expect_eq(at(200), 49 % DIRS);
}

Test(stick, on_open_ground_keys_combine_and_only_a_tap_lingers)
{
    stick = stick_at_rest();
    stick_key(&stick, DIR_LEFT, true, 0);
    stick_key(&stick, DIR_DOWN, true, 0);
    cr_expect_eq(stick_read_freely(&stick, 0), DIR_DOWN_LEFT);
    stick_key(&stick, DIR_RIGHT, true, SECONDS(1));
    cr_expect_eq(stick_read_freely(&stick, SECONDS(1)), DIR_DOWN_RIGHT);
    stick_key(&stick, DIR_RIGHT, false, SECONDS(2));
    stick_key(&stick, DIR_DOWN, false, SECONDS(2));
    cr_expect_eq(stick_read_freely(&stick, SECONDS(2)), DIR_LEFT);
    stick_key(&stick, DIR_LEFT, false, SECONDS(3));
    stick_key(&stick, DIR_UP, true, SECONDS(3));
    stick_key(&stick, DIR_UP, false, SECONDS(3));
    cr_expect_eq(stick_read_freely(&stick, SECONDS(3)), DIR_UP);
    cr_expect_eq(stick_read_freely(&stick, SECONDS(3) + STICK_PRESS_TIME), DIR_NONE);
}
