#include "client/render/match/standings.h"

#include "base/text.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/score_chart.h"

enum { ROW_GAP = 5 };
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
    style_t style = {9, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN};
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
    double height = result->seats > 2 ? 42 : 52;
    for (int32_t seat = 0; seat < result->seats; seat++) {
        int32_t rank = 0;
        for (int32_t other = 0; other < result->seats; other++) {
            rank += other != seat && ranks_above(result, other, seat);
        }
        rows[seat] = (box_t){box.x, box.y + rank * (height + ROW_GAP), box.w, height};
        draw_row(ui, rows[seat], standings, seat);
    }
    box_cut_top(&box, result->seats * (height + ROW_GAP));
    if (standings->chart->point_count > 1) { /* a latecomer saw none of the match */
        score_chart_draw(&ui->canvas, box, standings->chart, result->seats);
    }
}
