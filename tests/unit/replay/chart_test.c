#include "client/core/chart.h"

#include <criterion/criterion.h>

static void add(chart_t *chart, int32_t turn, int32_t frame, int32_t score)
{
    chart_add(chart, &(view_t){.turn = turn, .frame = frame, .scores = {0, score}});
}

Test(chart, a_long_game_stays_evenly_covered)
{
    enum { TURNS = 300, FRAMES = 1000 };
    chart_t chart = {0};
    for (int32_t time = 0; time < TURNS * FRAMES; time++) {
        add(&chart, 1 + time / FRAMES, time % FRAMES, time);
    }
    cr_expect(chart_duration(&chart) == TURNS * FRAMES - 1 && chart.points[0].time == 0);
    cr_expect_eq(chart_top_score(&chart), TURNS * FRAMES - 1);
    for (int32_t i = 1; i < chart.point_count; i++) {
        int32_t gap = chart.points[i].time - chart.points[i - 1].time;
        cr_assert(gap > 0 && gap <= 2 * TURNS * FRAMES / CHART_POINTS_MAX);
        cr_assert_eq(chart.points[i].scores[1], chart.points[i].time);
    }
    cr_expect_geq(chart.turn_count, CHART_TURNS_MAX / 2);
    for (int32_t i = 0; i < chart.turn_count; i++) {
        cr_assert_eq(chart.turns[i].time, 8 * i * FRAMES);
    }
}

Test(chart, begins_anywhere_and_forgets_what_was_taken_back)
{
    chart_t chart = {0};
    add(&chart, 3, 500, 10);
    add(&chart, 3, 510, 999);
    add(&chart, 3, 505, 20);
    add(&chart, 3, 505, 20);
    add(&chart, 4, 0, 70);
    add(&chart, 4, 0, 70);
    cr_expect(chart.point_count == 3 && chart_duration(&chart) == 6);
    cr_expect(chart.turn_count == 2 && chart.turns[0].time == 0 && chart.turns[1].time == 6);
    cr_expect_eq(chart_top_score(&chart), 70);
    add(&chart, 1, 9, 5);
    add(&chart, 1, 2, 0);
    cr_expect(chart.point_count == 1 && chart.turn_count == 1 && chart.points[0].time == 0);
}
