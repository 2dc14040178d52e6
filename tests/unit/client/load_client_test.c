#include "client/tool/load/load_client.h"

#include <criterion/criterion.h>

static void expect_lateness(const int32_t (*arrivals)[2], size_t count)
{
    schedule_t schedule = {.start = NEVER};
    for (size_t i = 0; i < count; i++) {
        micros_t late =
            schedule_take_arrival(&schedule, FRAMES_PER_TICK, MILLISECONDS(arrivals[i][0]));
        cr_expect_eq(late, MILLISECONDS(arrivals[i][1]), "arrival %zu: %lld", i, (long long)late);
    }
}

Test(schedule, the_earliest_arrivals_set_it)
{
    const int32_t arrivals[][2] = {{1020, 0}, {1100, 0},  {1207, 7},
                                   {1300, 0}, {1460, 60}, {1500, 0}};
    expect_lateness(arrivals, COUNT_OF(arrivals));
}

Test(schedule, every_tick_of_a_stall_counts_in_full)
{
    const int32_t arrivals[][2] = {{1000, 0}, {1330, 230}, {1330, 130}, {1331, 31}, {1402, 2}};
    expect_lateness(arrivals, COUNT_OF(arrivals));
}

Test(schedule, a_late_first_snapshot_is_not_held_against_the_rest)
{
    const int32_t arrivals[][2] = {{1064, 0}, {1100, 0}, {1200, 0}, {1303, 3}};
    expect_lateness(arrivals, COUNT_OF(arrivals));
}

Test(schedule, a_short_snapshot_is_due_at_its_tick_like_any_other)
{
    schedule_t schedule = {.frame = 60, .start = NEVER};
    schedule_take_arrival(&schedule, FRAMES_PER_TICK, MILLISECONDS(1000));
    cr_expect_eq(schedule_take_arrival(&schedule, 2, MILLISECONDS(1105)), MILLISECONDS(5));
}

Test(schedule, a_lasting_delay_carries_over_to_the_next_turn)
{
    const int32_t delays[][2] = {{80, 80}, {0, 0}, {-4, 0}};
    for (size_t i = 0; i < COUNT_OF(delays); i++) {
        schedule_t schedule = {.frame = 1200, .start = SECONDS(1)};
        micros_t arrival = SECONDS(21) + MILLISECONDS(delays[i][0]);
        schedule_begin_turn(&schedule, arrival);
        cr_expect_eq(schedule_take_arrival(&schedule, FRAMES_PER_TICK, arrival + TICK_MICROS),
                     MILLISECONDS(delays[i][1]));
    }
}

Test(schedule, a_server_that_runs_slow_falls_further_behind)
{
    const int32_t arrivals[][2] = {{1000, 0}, {1130, 30}, {1260, 60}, {1390, 90}, {1520, 120}};
    expect_lateness(arrivals, COUNT_OF(arrivals));
}

Test(lateness, a_percentile_covers_its_share)
{
    static lateness_t lateness = {.count = 200, .by_ms = {[1] = 100, [4] = 98, [300] = 2}};
    cr_expect_eq(lateness_percentile_ms(&lateness, 50), 1);
    cr_expect_eq(lateness_percentile_ms(&lateness, 99), 4);
    cr_expect_eq(lateness_percentile_ms(&lateness, 100), 300);
}
