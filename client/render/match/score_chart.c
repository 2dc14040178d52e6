#include "client/render/match/score_chart.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/match_text.h"

enum { STEPS_MAX = 4 };
#define LINE_THICKNESS 1.8

typedef struct {
    box_t box;
    double duration, top;
} axes_t;

int32_t score_chart_step(int32_t top_score)
{
    int64_t step = 100;
    for (int32_t i = 0; step * STEPS_MAX < top_score; i++) {
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    }
    return (int32_t)step;
}

static vec2f_t place(axes_t axes, double time, double score)
{
    return (vec2f_t){axes.box.x + axes.box.w * time / axes.duration,
                     axes.box.y + axes.box.h * (1 - score / axes.top)};
}

/* Each turn is a band, tinted for whoever had it. */
static void draw_turns(const canvas_t *canvas, axes_t axes, const chart_t *chart)
{
    for (int32_t i = 0; i < chart->turn_count; i++) {
        const chart_turn_t *turn = &chart->turns[i];
        double end = i + 1 < chart->turn_count ? turn[1].time : axes.duration;
        double left = place(axes, turn->time, 0).x;
        bool tinted = turn->seat != NO_SEAT && chart->turn_halvings == 0;
        canvas_fill(
            canvas,
            (box_t){left, axes.box.y, fmax(0, place(axes, end, 0).x - left - 1), axes.box.h},
            colour_mix(COLOUR_PANEL, tinted ? seat_colour(turn->seat) : COLOUR_QUIET, 0.08));
    }
}

/* In steps, as a score grows. */
static void draw_line(const canvas_t *canvas, axes_t axes, const chart_t *chart, int32_t seat)
{
    vec2f_t from = place(axes, chart->points[0].time, chart->points[0].scores[seat]);
    for (int32_t i = 1; i < chart->point_count; i++) {
        vec2f_t to = place(axes, chart->points[i].time, chart->points[i].scores[seat]);
        vec2f_t corner = {to.x, from.y};
        canvas_bar(canvas, from, corner, LINE_THICKNESS, seat_colour(seat));
        canvas_bar(canvas, corner, to, LINE_THICKNESS, seat_colour(seat));
        from = to;
    }
    sprite_token(canvas, seat, from, 11, seat_colour(seat));
}

void score_chart_draw(const canvas_t *canvas, box_t box, const chart_t *chart, int32_t seats)
{
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 6, 3);
    box_cut_top(&box, 8);
    box_cut_right(&box, 8);
    box_t scale = box_cut_left(&box, 42);
    box_t foot = box_cut_bottom(&box, 13);
    box_cut_bottom(&box, 5);
    int32_t step = score_chart_step(chart_top_score(chart));
    int32_t steps = (chart_top_score(chart) - 1) / step + 1;
    axes_t axes = {box, chart_duration(chart), (double)step * steps};
    style_t style = {7.5, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN};

    draw_turns(canvas, axes, chart);
    for (int32_t i = 0; i <= steps; i++) {
        double y = place(axes, 0, (double)i * step).y;
        canvas_fill(canvas, (box_t){box.x, y, box.w, 0.7}, COLOUR_EDGE);
        label_printf(canvas, (box_t){scale.x, y - 6, scale.w - 5, 12}, style, "%.0f",
                     (double)i * step);
    }
    label_draw(canvas, foot, style, match_text_clock(chart_duration(chart)).text);
    style.align = ALIGN_LEFT;
    label_draw(canvas, foot, style, "Score over time");
    for (int32_t seat = 0; chart->point_count > 0 && seat < seats; seat++) {
        draw_line(canvas, axes, chart, seat);
    }
}
