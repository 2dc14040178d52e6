#include "client/render/ui/ui.h"

#include "client/render/draw/palette.h"

enum { BANNER_WIDTH_MAX = 380 };

bool ui_add_hotspot(ui_t *ui, box_t box, command_t command, int32_t row)
{
    if (ui->hotspot_count < HOTSPOTS_MAX) {
        ui->hotspots[ui->hotspot_count++] = (hotspot_t){box, {.command = command, .row = row}};
    }
    return box_holds(box, ui->pointer);
}

ui_input_t ui_click(const ui_t *ui)
{
    for (int32_t i = ui->hotspot_count - 1; i >= 0; i--) {
        if (box_holds(ui->hotspots[i].box, ui->pointer)) {
            return ui->hotspots[i].input;
        }
    }
    return (ui_input_t){.row = NO_ROW};
}

void ui_cover(ui_t *ui)
{
    canvas_fill(&ui->canvas, ui->page.box, colour_fade(COLOUR_NIGHT, 0.72));
    ui->hotspot_count = 0;
}

void widget_banner(const canvas_t *canvas, vec2f_t centre, banner_t banner)
{
    style_t title = {22, banner.colour, ALIGN_CENTRE, WEIGHT_NEON};
    style_t detail = {10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN};
    double count_width = banner.count ? 52 : 0;
    double words =
        fmax(label_width(canvas, title, banner.title), label_width(canvas, detail, banner.detail));
    box_t box = box_around(centre, fmin(words + 38 + count_width, BANNER_WIDTH_MAX),
                           banner.detail[0] ? 68 : 50);
    canvas_panel(canvas, box, colour_fade(COLOUR_NIGHT, 0.93), banner.colour);
    box = box_inset(box, 18, 8);
    if (banner.count) {
        label_printf(canvas, box_cut_right(&box, count_width),
                     (style_t){box.h * 0.72, COLOUR_TEXT, ALIGN_RIGHT, WEIGHT_BOLD}, "%d",
                     banner.count);
    }
    label_draw(canvas, box_cut_top(&box, 34), title, banner.title);
    label_draw(canvas, box, detail, banner.detail);
}
