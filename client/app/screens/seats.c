#include "client/app/screens/seats.h"

#include "client/app/lobby_text.h"
#include "client/app/ui/cards.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

enum { SEAT_HEIGHT = 128, SEAT_WIDTH_MAX = 220, HERO_SIZE = 48 };

static void draw_occupant(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t seat)
{
    const seat_info_t *info = &scene->room.seats[seat];
    bool ready = info->state == SEAT_BOT || (info->state == SEAT_PRESENT && info->wants_rematch);
    bool own = match_text_local_player(scene, seat) != NOT_LOCAL;
    label_draw(canvas, box_cut_top(&box, 26),
               (style_t){box.w > 120 ? 16 : 12, seat_colour(seat), ALIGN_CENTRE, WEIGHT_BOLD},
               info->name);
    label_printf(canvas, box_cut_top(&box, 16), style_centred(9, COLOUR_QUIET), "%s%s",
                 own ? "you, " : "", describe_occupant(info).text);
    box_t badge = box_around(box_centre(box), 74, 16);
    colour_t colour = ready ? COLOUR_INFO : COLOUR_WARNING;
    canvas_round_box(canvas, badge, 8, colour_mix(COLOUR_PANEL, colour, 0.2));
    label_draw(canvas, badge, style_centred(8, colour),
               info->state == SEAT_AWAY ? "Away"
               : ready                  ? "Ready"
                                        : "Not ready");
}

static void draw_seat(const ui_t *ui, box_t box, const scene_t *scene, int32_t seat)
{
    const canvas_t *canvas = &ui->canvas;
    int32_t state = scene->room.seats[seat].state;
    bool taken = state != SEAT_EMPTY && state != SEAT_LEFT;
    colour_t colour = taken ? seat_colour(seat) : COLOUR_EDGE;
    dir_t facing = 2 * seat < scene->room.seat_count ? DIR_RIGHT : DIR_LEFT;
    canvas_panel(canvas, box, taken ? COLOUR_PANEL : COLOUR_NIGHT, colour);
    box = box_inset(box, 5, 5);
    sprite_hero(canvas, (pose_t){box_centre(box_cut_top(&box, HERO_SIZE + 6)), HERO_SIZE, facing,
                                 colour, taken ? ui->seconds * 1.5 : 0.35});
    if (taken) {
        draw_occupant(canvas, box, scene, seat);
    } else {
        label_draw(canvas, box_cut_top(&box, 26), style_centred(12, COLOUR_QUIET), "Free seat");
        colour = colour_fade(COLOUR_QUIET, 0.5 + 0.5 * pulse(ui->seconds / 2));
        label_draw(canvas, box_cut_top(&box, 16), style_centred(9, colour), "Waiting…");
    }
}

void seats_draw(const ui_t *ui, box_t *box, const scene_t *scene)
{
    int32_t count = scene->room.seat_count;
    box_t row = box_cut_top(box, SEAT_HEIGHT);
    row = box_around(box_centre(row), fmin(row.w, count * SEAT_WIDTH_MAX), row.h);
    for (int32_t seat = 0; seat < count; seat++) {
        draw_seat(ui, card_cell(row, seat, count, count), scene, seat);
    }
    box_cut_top(box, 8);
}
