#include "client/core/dummy.h"

#include <criterion/criterion.h>

static void expect_lateness(const int32_t (*arrivals)[2], size_t count)
{
    schedule_t schedule = {0};
    for (size_t i = 0; i < count; i++) {
        micros_t late = schedule_take_arrival(&schedule, MILLISECONDS(arrivals[i][0]));
        cr_expect_eq(late, MILLISECONDS(arrivals[i][1]), "arrival %zu: %lld", i, (long long)late);
    }
}

Test(schedule, the_earliest_arrivals_set_it)
{
    const int32_t arrivals[][2] = {{1020, 0}, {1100, 0},  {1207, 7},
                                   {1300, 0}, {1460, 60}, {1500, 0}};
    expect_lateness(arrivals, COUNT_OF(arrivals));
}

Test(schedule, a_missed_tick_counts_once_and_in_full)
{
    const int32_t arrivals[][2] = {{1000, 0}, {1330, 230}, {1331, 0}, {1402, 2}};
    expect_lateness(arrivals, COUNT_OF(arrivals));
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
