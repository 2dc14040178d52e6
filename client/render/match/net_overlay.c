#include "client/render/match/net_overlay.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/match/match_text.h"

enum { ROW_HEIGHT = 14, WIDTH = 180, PADDING = 7 };

static phrase_t traffic(int32_t per_second, int64_t total)
{
    return phrase("%d B/s, %.1f kB", per_second, (double)total / 1000);
}

void net_overlay_draw(const canvas_t *canvas, box_t within, const scene_t *scene)
{
    const net_stats_t *net = &scene->net;
    const struct {
        const char *name;
        phrase_t value;
    } rows[] = {
        {"Round trip", phrase("%d ms", net->round_trip_ms)},
        {"Buffer", phrase("%d ms", net->buffer_ms)},
        {"Prediction", phrase("%s", scene->predicted ? "on" : "off")},
        {"Corrections", phrase("%d (%d own)", net->corrections, net->own_corrections)},
        {"Repairs", phrase("%d", net->repairs)},
        {"Stutters", phrase("%d", net->stutters)},
        {"In", traffic(net->bytes_in_per_second, net->bytes_in)},
        {"Out", traffic(net->bytes_out_per_second, net->bytes_out)},
    };
    const int32_t count = COUNT_OF(rows);
    box_t box = box_cut_bottom(&within, count * ROW_HEIGHT + 2 * PADDING);
    box.w = WIDTH;
    canvas_panel(canvas, box, colour_fade(COLOUR_PANEL, 0.9),
                 net->poor ? COLOUR_WARNING : COLOUR_EDGE);
    box = box_inset(box, PADDING, PADDING);
    for (int32_t i = 0; i < count; i++) {
        box_t row = box_cut_top(&box, ROW_HEIGHT);
        label_draw(canvas, row, style_plain(8, COLOUR_QUIET), rows[i].name);
        label_draw(canvas, row, (style_t){8, COLOUR_TEXT, ALIGN_RIGHT, WEIGHT_PLAIN},
                   rows[i].value.text);
    }
}
