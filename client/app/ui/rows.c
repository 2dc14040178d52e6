#include "client/app/ui/rows.h"

#include "base/numbers.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

enum { BAR_WIDTH = 16 };

int32_t rows_step(int32_t focus, int32_t count, ui_input_t input)
{
    return input.row != NO_ROW ? min_i32(input.row, count - 1)
                               : ring_step(min_i32(focus, count - 1), input_down(input), count);
}

int32_t rows_next_stop(const int32_t *stops, size_t count, int32_t value, int32_t step)
{
    for (size_t i = 0; i < count; i++) {
        int32_t stop = stops[step > 0 ? i : count - 1 - i];
        if (sign_i32(stop - value) == step) {
            return stop;
        }
    }
    return stops[step > 0 ? 0 : count - 1];
}

box_t rows_draw_row(ui_t *ui, box_t box, int32_t row, bool focused)
{
    bool hovered = ui_add_hotspot(ui, box, COMMAND_ACCEPT, row);
    canvas_round_box(&ui->canvas, box, 4,
                     colour_mix(COLOUR_PANEL, COLOUR_EDGE, focused ? 0.6 : hovered * 0.3));
    if (focused) {
        canvas_outline(&ui->canvas, box, 4, 1, COLOUR_ACCENT);
    }
    return box_inset(box, 8, 0);
}

/* A click moves the focus to the nearest row that is out of sight. */
static void draw_arrow(ui_t *ui, box_t box, dir_t dir, bool has_more, int32_t row)
{
    if (has_more) {
        ui_add_hotspot(ui, box, COMMAND_NONE, row);
    }
    sprite_arrow(&ui->canvas, dir, box_centre(box), 9, has_more ? COLOUR_ACCENT : COLOUR_EDGE);
}

visible_rows_t rows_scroll(ui_t *ui, box_t box, double row_height, int32_t base, int32_t count,
                           int32_t focus, int32_t *first)
{
    int32_t fit = max_i32(1, (int32_t)(box.h / row_height));
    if (focus >= base && focus < base + count) {
        *first = clamp_i32(*first, focus - base - fit + 1, focus - base);
    }
    *first = clamp_i32(*first, 0, max_i32(0, count - fit));
    int32_t end = min_i32(count, *first + fit);
    if (count > fit) {
        box_t bar = box_cut_right(&box, BAR_WIDTH);
        bar.h = fit * row_height;
        draw_arrow(ui, box_cut_top(&bar, 22), DIR_UP, *first > 0, base + *first - 1);
        draw_arrow(ui, box_cut_bottom(&bar, 22), DIR_DOWN, end < count, base + end);
        box_t thumb = {box_centre(bar).x - 1.5, bar.y + bar.h * *first / count, 3,
                       bar.h * fit / count};
        canvas_fill(&ui->canvas, thumb, COLOUR_EDGE);
    }
    return (visible_rows_t){*first, end, box};
}

void rows_draw_none(const ui_t *ui, box_t box, const char *text)
{
    canvas_outline(&ui->canvas, box, 7, 1, colour_fade(COLOUR_EDGE, 0.7));
    label_wrap(&ui->canvas, box_around(box_centre(box), box.w - 48, 40),
               style_centred(10, COLOUR_QUIET), text);
}
