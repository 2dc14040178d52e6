#include "client/app/ui/widgets.h"
#include "base/numbers.h"

#include "client/native/sdl/key_names.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

#include <stdio.h>

enum { KEY_PADDING = 4, HINT_GAP = 12 };

void widget_heading(const ui_t *ui, box_t box, const char *text)
{
    label_draw(&ui->canvas, box, (style_t){20, COLOUR_INFO, ALIGN_LEFT, WEIGHT_NEON}, text);
}

void widget_button(ui_t *ui, box_t box, const char *text, int32_t row, bool focused)
{
    bool hovered = ui_add_hotspot(ui, box, COMMAND_ACCEPT, row);
    canvas_round_box(&ui->canvas, box, box.h / 2, focused ? COLOUR_ACCENT : COLOUR_PANEL);
    if (!focused) {
        canvas_outline(&ui->canvas, box, box.h / 2, 1.3, hovered ? COLOUR_ACCENT : COLOUR_EDGE);
    }
    label_draw(&ui->canvas, box_inset(box, 12, 0),
               (style_t){box.h > 40 ? 17 : 12, focused ? COLOUR_NIGHT : COLOUR_TEXT, ALIGN_CENTRE,
                         focused ? WEIGHT_BOLD : WEIGHT_PLAIN},
               text);
}

void widget_highlight(ui_t *ui, box_t box, command_t command, int32_t row, bool focused)
{
    if (ui_add_hotspot(ui, box, command, row) || focused) {
        canvas_round_box(&ui->canvas, box, 5,
                         colour_mix(COLOUR_PANEL, COLOUR_EDGE, focused ? 0.55 : 0));
    }
}

box_t widget_row(ui_t *ui, box_t box, double indent, const char *label, int32_t row, bool focused)
{
    widget_highlight(ui, box, COMMAND_NONE, row, focused);
    box_cut_left(&box, 8);
    label_draw(&ui->canvas, box_cut_left(&box, indent),
               style_plain(10, focused ? COLOUR_TEXT : COLOUR_QUIET), label);
    return box;
}

void widget_choice(ui_t *ui, box_t box, const char *text, int32_t row, bool focused)
{
    for (int32_t right = 0; right < 2; right++) {
        box_t arrow = right ? box_cut_right(&box, 22) : box_cut_left(&box, 22);
        bool hovered = ui_add_hotspot(ui, arrow, right ? COMMAND_RIGHT : COMMAND_LEFT, row);
        sprite_arrow(&ui->canvas, right ? DIR_RIGHT : DIR_LEFT, box_centre(arrow), 9,
                     focused || hovered ? COLOUR_ACCENT : COLOUR_EDGE);
    }
    ui_add_hotspot(ui, box, COMMAND_RIGHT, row);
    label_draw(&ui->canvas, box, style_centred(10, focused ? COLOUR_ACCENT : COLOUR_TEXT), text);
}

/* Scrolls the text so that the caret stays in sight. */
static void draw_edited(const ui_t *ui, box_t box, style_t style, const char *text, caret_t caret)
{
    char head[LABEL_SIZE];
    snprintf(head, sizeof head, "%.*s", (int)caret.at, text);
    double caret_x = label_width(&ui->canvas, style, head);
    box_t line = box_inset(box, 4, 3);
    line.x -= fmax(0, caret_x + 2 - line.w);
    line.w = label_width(&ui->canvas, style, text) + 2;
    canvas_clip(&ui->canvas, &box);
    if (caret.selected) {
        canvas_fill(&ui->canvas, (box_t){line.x - 1, line.y, line.w, line.h}, COLOUR_WALL);
    } else if (fmod(ui->seconds, 1) < 0.65) {
        canvas_fill(&ui->canvas, (box_t){line.x + caret_x + 0.5, line.y, 1.2, line.h},
                    COLOUR_ACCENT);
    }
    label_draw(&ui->canvas, line, style, text);
    canvas_clip(&ui->canvas, NULL);
}

void widget_entry(ui_t *ui, box_t box, const char *text, const char *placeholder, int32_t row,
                  const caret_t *caret)
{
    ui_add_hotspot(ui, box, COMMAND_NONE, row);
    canvas_round_box(&ui->canvas, box, 4, COLOUR_NIGHT);
    canvas_outline(&ui->canvas, box, 4, 1, caret ? COLOUR_ACCENT : COLOUR_EDGE);
    box = box_inset(box, 2, 0);
    style_t style = style_plain(10, COLOUR_TEXT);
    if (!text[0]) {
        label_draw(&ui->canvas, box_inset(box, 7, 0),
                   style_plain(9, colour_fade(COLOUR_QUIET, 0.6)), placeholder);
    }
    if (caret) {
        draw_edited(ui, box, style, text, *caret);
    } else {
        label_draw(&ui->canvas, box_inset(box, 4, 0), style, text);
    }
}

box_t widget_maze(const ui_t *ui, box_t box, const maze_t *maze)
{
    canvas_outline(&ui->canvas, box, 7, 1.3, COLOUR_EDGE);
    box = box_inset(box, 8, 6);
    box_t caption = box_cut_bottom(&box, 22);
    if (maze) {
        maze_art_preview(&ui->canvas, box, maze);
    }
    return caption;
}

/* Each module takes a whole number of pixels, since uneven ones are hard to scan. */
void widget_qr_code(const canvas_t *canvas, box_t box, const qr_code_t *code)
{
    double pixels = fmin(box.w, box.h) * canvas->unit;
    canvas_t modules = *canvas;
    modules.unit = fmax(1, floor(pixels / code->side));
    gfx_point_t centre = canvas_pixel(canvas, box_centre(box));
    double half = floor(modules.unit * code->side / 2);
    modules.origin = (vec2f_t){centre.x - half, centre.y - half};
    canvas_fill(&modules, (box_t){0, 0, code->side, code->side}, COLOUR_WHITE);
    for (int32_t row = 0; row < code->side; row++) {
        for (int32_t column = 0; column < code->side; column++) {
            int32_t run = qr_code_run(code, row, column);
            if (run > 0) {
                canvas_fill(&modules, (box_t){column, row, run, 1}, COLOUR_NIGHT);
            }
            column += run;
        }
    }
}

static double hint_width(const ui_t *ui, style_t style, hint_t hint)
{
    return hint.text ? label_width(&ui->canvas, style, key_name(hint.command, ui->pad_names)) +
                           3 * KEY_PADDING + label_width(&ui->canvas, style, hint.text) + HINT_GAP
                     : 0;
}

static double hints_width(const ui_t *ui, style_t style, const hint_t *hints, size_t count)
{
    double width = -HINT_GAP;
    for (size_t i = 0; i < count; i++) {
        width += hint_width(ui, style, hints[i]);
    }
    return width;
}

void widget_hints(ui_t *ui, box_t box, align_t align, const hint_t *hints, size_t count)
{
    style_t style = style_centred(box.h * 0.4, COLOUR_TEXT);
    while (style.size > 6 && hints_width(ui, style, hints, count) > box.w) {
        style.size -= 0.5;
    }
    box_cut_left(&box, (box.w - hints_width(ui, style, hints, count)) * align / 2);
    for (const hint_t *hint = hints; hint < hints + count; hint++) {
        if (!hint->text) {
            continue;
        }
        box_t place = box_cut_left(&box, hint_width(ui, style, *hint));
        bool hovered = ui_add_hotspot(ui, place, hint->command, NO_ROW);
        const char *name = key_name(hint->command, ui->pad_names);
        box_t key = box_cut_left(&place, label_width(&ui->canvas, style, name) + 2 * KEY_PADDING);
        canvas_round_box(&ui->canvas, box_inset(key, 0, key.h * 0.14), 3, COLOUR_EDGE);
        label_draw(&ui->canvas, key, style, name);
        box_cut_left(&place, KEY_PADDING);
        label_draw(&ui->canvas, place,
                   style_plain(style.size, hovered ? COLOUR_ACCENT : COLOUR_QUIET), hint->text);
    }
}

void widget_dialog(ui_t *ui, banner_t words, const hint_t *hints, size_t count)
{
    style_t body = style_centred(11, COLOUR_TEXT);
    double width = fmin(ui->page.box.w - 24, 460);
    double height = label_wrap_height(&ui->canvas, width - 40, body, words.detail) + 1;
    box_t box = box_around(box_centre(ui->page.box), width, height + 116);
    canvas_panel(&ui->canvas, box, COLOUR_PANEL, words.colour);
    box = box_inset(box, 20, 14);
    label_draw(&ui->canvas, box_cut_top(&box, 40),
               (style_t){19, words.colour, ALIGN_CENTRE, WEIGHT_NEON}, words.title);
    box_cut_top(&box, 6);
    label_wrap(&ui->canvas, box_cut_top(&box, height), body, words.detail);
    widget_hints(ui, box_cut_bottom(&box, 26), ALIGN_CENTRE, hints, count);
}

static double covered_area(const ui_t *ui, box_t box)
{
    double area = 0;
    for (int32_t i = 0; i < ui->hotspot_count; i++) {
        box_t spot = ui->hotspots[i].box;
        area += fmax(0, fmin(box.x + box.w, spot.x + spot.w) - fmax(box.x, spot.x)) *
                fmax(0, fmin(box.y + box.h, spot.y + spot.h) - fmax(box.y, spot.y));
    }
    return area;
}

box_t widget_notice_box(const ui_t *ui, const char *text)
{
    box_t page = ui->page.box;
    style_t style = style_centred(10, COLOUR_TEXT);
    double width = fmin(label_width(&ui->canvas, style, text) + 2, fmin(page.w - 20, 600) - 28);
    double height = label_wrap_height(&ui->canvas, width, style, text) + 15;
    box_t top = {box_centre(page).x - width / 2 - 14, 4, width + 28, height};
    box_t bottom = {top.x, page.h - FOOTER_HEIGHT - 12 - height, top.w, height};
    return covered_area(ui, top) < covered_area(ui, bottom) ? top : bottom;
}

void widget_notice(const ui_t *ui, double opacity, colour_t colour, const char *text)
{
    canvas_t faded = canvas_faded(&ui->canvas, opacity);
    box_t box = widget_notice_box(ui, text);
    canvas_panel(&faded, box, colour_mix(COLOUR_PANEL, colour, 0.12), colour);
    label_wrap(&faded, box_inset(box, 14, 7), style_centred(10, COLOUR_TEXT), text);
}

void widget_help(const ui_t *ui, box_t box, const char *text)
{
    label_wrap(&ui->canvas, box, style_plain(10, COLOUR_TEXT), text);
}

void widget_question(ui_t *ui, const char *title, const char *detail, const char *yes,
                     const char *no)
{
    const hint_t hints[] = {{COMMAND_ACCEPT, yes}, {COMMAND_BACK, no}};
    ui_cover(ui);
    widget_dialog(ui, (banner_t){title, detail, COLOUR_WARNING, 0}, hints, COUNT_OF(hints));
}
