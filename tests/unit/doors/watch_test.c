#include "tests/unit/doors/watch.h"

#include "tests/support/script.h"

#include <criterion/criterion.h>

Test(doors_watched, nobody_is_in_a_shut_door_and_no_ghost_stalls_under_any_brain)
{
    watch_t watch = {0};
    for (int32_t run = 0; run < 4 * SCRIPT_SETUPS; run++) {
        watch_run(&watch, run, 30 * FRAMES_PER_SECOND);
        cr_assert_eq(watch.trespasses, 0, "run %d", run);
        cr_assert_eq(watch.stalls, 0, "run %d", run);
    }
    cr_expect_gt(watch.shuttings, 1000);
    cr_expect_gt(watch.holds, 1000);
    cr_expect_gt(watch.passages, 1000);
    cr_expect_gt(watch.switchings, 50);
    cr_expect_gt(watch.blocked_routes, 50);
}

Test(doors_watched, the_watch_catches_ghosts_that_stand_still)
{
    watch_t watch = {.pins_ghosts = true};
    watch_run(&watch, 0, 5 * FRAMES_PER_SECOND);
    cr_expect_gt(watch.stalls, 0);
}
