#include "client/render/match/standings.h"

#include "base/text.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

/* The chart of each seat's score over the match's time */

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

static void draw_chart(const canvas_t *canvas, box_t box, const chart_t *chart, int32_t seats)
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

/* The rows */

enum { ROW_GAP = 5, MOMENT_HEIGHT = 14, CHART_HEIGHT_MIN = 64 };
#define COUNT_UP_SECONDS 0.7

static phrase_t remark(const result_t *result, int32_t seat)
{
    const standing_t *standing = &result->standings[seat];
    int64_t total = 0;
    for (int32_t other = 0; other < result->seats; other++) {
        total += result->standings[other].score;
    }
    phrase_t share =
        result->ending == ENDED_TOGETHER && result->seats > 1 && total > 0
            ? phrase("%.0f%% of the points · ", 100.0 * standing->score / (double)total)
            : NO_PHRASE;
    return phrase("%s%d death%s%s", share.text, COUNTED(standing->deaths),
                  standing->forfeited ? " · forfeited" : "");
}

static void draw_rating(const canvas_t *canvas, box_t *line, const standing_t *standing)
{
    style_t style = style_plain(9, COLOUR_TEXT);
    box_cut_left(line, label_printf(canvas, *line, style, "Rating %d", standing->rating) + 6);
    style.colour = standing->rating_change < 0 ? COLOUR_WARNING : COLOUR_INFO;
    style.weight = WEIGHT_BOLD;
    box_cut_left(line, label_printf(canvas, *line, style, "%+d", standing->rating_change) + 12);
}

static void draw_row(const ui_t *ui, box_t box, const standings_t *standings, int32_t seat)
{
    const canvas_t *canvas = &ui->canvas;
    const result_t *result = standings->result;
    const standing_t *standing = &result->standings[seat];
    colour_t colour = seat_colour(seat);
    bool won = seat == result->winner;
    canvas_panel(canvas, box, colour_mix(COLOUR_PANEL, colour, won ? 0.1 : 0),
                 won ? colour : COLOUR_EDGE);
    phrase_t moment = match_text_moment(standings->best_moments[seat], result->mode);
    if (moment.text[0]) {
        box_t strip = box_cut_bottom(&box, MOMENT_HEIGHT);
        label_printf(canvas, (box_t){strip.x + 52, strip.y - 4, strip.w - 64, strip.h},
                     style_plain(9, COLOUR_TEXT), "Best moment: %s", moment.text);
    }
    box = box_around(box_centre(box), box.w - 24, fmin(box.h - 4, 40));
    sprite_hero(canvas, (pose_t){box_centre(box_cut_left(&box, 28)), 28, DIR_RIGHT, colour,
                                 won ? ui->seconds * 2.5 : 0.3});
    box_cut_left(&box, 12);
    box_t right = box_cut_right(&box, 120);
    if (standings->news[seat]) {
        label_draw(canvas, box_cut_bottom(&right, 14),
                   (style_t){9, COLOUR_INFO, ALIGN_RIGHT, WEIGHT_PLAIN}, standings->news[seat]);
    }
    label_printf(canvas, right,
                 (style_t){right.h < 26 ? 16 : 19, COLOUR_TEXT, ALIGN_RIGHT, WEIGHT_BOLD}, "%.0f",
                 standing->score * fmin(1, standings->age / COUNT_UP_SECONDS));
    box_t line = box_cut_bottom(&box, 16);
    if (result->rated && standing->rating > 0) { /* an erased or banned name has none */
        draw_rating(canvas, &line, standing);
    }
    label_draw(canvas, line, style_plain(9, COLOUR_QUIET), remark(result, seat).text);
    box_cut_left(&box, 17);
    sprite_token(canvas, seat, (vec2f_t){box.x - 12, box_centre(box).y}, 11, colour);
    label_draw(canvas, box, (style_t){13, colour, ALIGN_LEFT, WEIGHT_BOLD}, standing->name);
}

static bool ranks_above(const result_t *result, int32_t a, int32_t b)
{
    const standing_t *first = &result->standings[a];
    const standing_t *second = &result->standings[b];
    return a == result->winner || b == result->winner ? a == result->winner
           : first->forfeited != second->forfeited    ? second->forfeited
           : first->score != second->score            ? first->score > second->score
                                                      : a < b;
}

void standings_draw(const ui_t *ui, box_t box, const standings_t *standings, box_t rows[SEATS_MAX])
{
    const result_t *result = standings->result;
    const headline_t *verdict = &standings->verdict;
    label_draw(&ui->canvas, box_cut_top(&box, 54),
               (style_t){34, verdict->seat == NO_SEAT ? COLOUR_INFO : seat_colour(verdict->seat),
                         ALIGN_CENTRE, WEIGHT_NEON},
               verdict->title.text);
    label_draw(&ui->canvas, box_cut_top(&box, 20),
               (style_t){12, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN}, verdict->detail.text);
    box_cut_top(&box, 10);
    double height = (result->seats > 2 ? 40 : 50) + MOMENT_HEIGHT;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        int32_t rank = 0;
        for (int32_t other = 0; other < result->seats; other++) {
            rank += other != seat && ranks_above(result, other, seat);
        }
        rows[seat] = (box_t){box.x, box.y + rank * (height + ROW_GAP), box.w, height};
        draw_row(ui, rows[seat], standings, seat);
    }
    box_cut_top(&box, result->seats * (height + ROW_GAP));
    /* A latecomer saw none of the match. */
    if (standings->chart->point_count > 1 && box.h >= CHART_HEIGHT_MIN) {
        draw_chart(&ui->canvas, box, standings->chart, result->seats);
    }
}
