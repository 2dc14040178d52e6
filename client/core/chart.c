#include "client/core/chart.h"

#include "base/numbers.h"

#include <string.h>

/* Longer than any match. It keeps times from overflowing, whatever frames a server sends. */
enum { TIME_MAX = 1 << 29 };

static void add_turn(chart_t *chart, const view_t *view)
{
    chart->turn = view->turn;
    chart->turn_time =
        chart->point_count ? chart->points[chart->point_count - 1].time + 1 : -view->frame;
    if (chart->turns_seen++ % (1 << chart->turn_halvings) != 0) {
        return;
    }
    if (chart->turn_count == CHART_TURNS_MAX) {
        chart->turn_count /= 2;
        chart->turn_halvings++;
        for (int32_t i = 0; i < chart->turn_count; i++) {
            chart->turns[i] = chart->turns[2 * i];
        }
    }
    chart->turns[chart->turn_count++] = (chart_turn_t){
        .time = max_i32(chart->turn_time, 0),
        .seat = view->heroes == 1 ? view->actors[0].seat : NO_SEAT,
    };
}

/* Time is cut into equal slots, and each keeps its first point. */
static bool share_slot(const chart_t *chart, int32_t a, int32_t b)
{
    return chart->points[a].time >> chart->point_halvings ==
           chart->points[b].time >> chart->point_halvings;
}

static void thin_points(chart_t *chart)
{
    chart->point_halvings++;
    int32_t kept = 1;
    for (int32_t i = 1; i < chart->point_count; i++) {
        if (!share_slot(chart, kept - 1, i)) {
            chart->points[kept++] = chart->points[i];
        }
    }
    chart->point_count = kept;
}

void chart_add(chart_t *chart, const view_t *view)
{
    if (view->turn < chart->turn ||
        (view->turn == chart->turn && chart->turn_time + view->frame < 0)) {
        *chart = (chart_t){0};
    }
    if (chart_duration(chart) > TIME_MAX) {
        return;
    }
    if (chart->point_count == 0 || view->turn != chart->turn) {
        add_turn(chart, view);
    }
    int32_t time = chart->turn_time + view->frame;
    int32_t count = chart->point_count;
    while (count > 0 && chart->points[count - 1].time >= time) {
        count--;
    }
    chart->point_count = count - (count >= 2 && share_slot(chart, count - 2, count - 1));
    while (chart->point_count == CHART_POINTS_MAX) {
        thin_points(chart);
    }
    chart_point_t *point = &chart->points[chart->point_count++];
    point->time = time;
    memcpy(point->scores, view->scores, sizeof point->scores);
}

void chart_finish(chart_t *chart, const result_t *result)
{
    for (int32_t seat = 0; seat < result->seats && chart->point_count > 0; seat++) {
        chart->points[chart->point_count - 1].scores[seat] = result->standings[seat].score;
    }
}

int32_t chart_duration(const chart_t *chart)
{
    return max_i32(1, chart->point_count ? chart->points[chart->point_count - 1].time : 0);
}

int32_t chart_top_score(const chart_t *chart)
{
    int32_t top = 1;
    for (int32_t i = 0; i < chart->point_count; i++) {
        for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
            top = max_i32(top, chart->points[i].scores[seat]);
        }
    }
    return top;
}
