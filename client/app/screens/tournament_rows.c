#include "client/app/screens/tournament_rows.h"

#include "base/numbers.h"
#include "client/app/tournament_text.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"

#include <string.h>

static style_t plain(double size, colour_t colour, align_t align)
{
    return (style_t){size, colour, align, WEIGHT_PLAIN};
}

void tournament_draw_standing(const canvas_t *canvas, box_t box, const tournament_model_t *model,
                              const tournament_row_t *row, colour_t colour)
{
    style_t right = plain(row ? 9 : 8, colour, ALIGN_RIGHT);
    bool by_round = model->summary.terms.format == FORMAT_KNOCKOUT;
    if (model->summary.rounds > 0 && row) {
        label_printf(canvas, box_cut_right(&box, 48), right, "%d",
                     by_round ? min_i32(row->reached, model->summary.rounds) : row->points);
        label_printf(canvas, box_cut_right(&box, 52), right, "%d-%d-%d", row->wins, row->draws,
                     row->losses);
    } else if (model->summary.rounds > 0) {
        label_draw(canvas, box_cut_right(&box, 48), right, by_round ? "Round" : "Points");
        label_draw(canvas, box_cut_right(&box, 52), right, "W-D-L");
    }
    right.align = ALIGN_LEFT;
    if (row) {
        label_printf(canvas, box_cut_left(&box, 28), right, "%d", (int32_t)(row - model->rows) + 1);
        label_printf(canvas, box, right, "%s%s", row->name, row->withdrawn ? " (withdrew)" : "");
    } else {
        label_draw(canvas, box, right, model->summary.rounds ? "Standings" : "Entrants");
    }
}

void tournament_draw_fixture(const canvas_t *canvas, box_t box, const tournament_fixture_t *fixture,
                             const tournament_row_t *own)
{
    label_printf(canvas, box_cut_left(&box, 24), plain(8, COLOUR_QUIET, ALIGN_LEFT), "R%d",
                 fixture->round);
    double width = (box.w - 84) / 2;
    box_t sides[2] = {box_cut_left(&box, width)};
    sides[1] = box_cut_right(&box, width);
    for (int32_t side = 0; side < 2; side++) {
        bool has_won = describe_fixture_winner(fixture) == side;
        colour_t colour = own && strcmp(own->name, fixture->names[side]) == 0 ? COLOUR_ACCENT
                          : has_won || fixture->state != FIXTURE_DECIDED      ? COLOUR_TEXT
                                                                              : COLOUR_QUIET;
        label_draw(canvas, sides[side],
                   (style_t){9, colour, side ? ALIGN_LEFT : ALIGN_RIGHT,
                             has_won ? WEIGHT_BOLD : WEIGHT_PLAIN},
                   fixture->names[side]);
    }
    label_draw(canvas, box_inset(box, 4, 0),
               plain(8, fixture->room[0] ? COLOUR_INFO : COLOUR_QUIET, ALIGN_CENTRE),
               describe_fixture(fixture).text);
}
