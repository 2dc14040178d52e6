#include "client/app/screens/seats.h"

#include "client/app/lobby_text.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

enum { SEAT_HEIGHT = 34 };

static void draw_occupant(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t seat)
{
    const seat_info_t *info = &scene->room.seats[seat];
    bool ready = info->state == SEAT_BOT || (info->state == SEAT_PRESENT && info->wants_rematch);
    bool own = match_text_local_player(scene, seat) != NOT_LOCAL;
    box_t tags = box_inset(box_cut_right(&box, 86), 0, 3);
    label_printf(canvas, box_cut_top(&tags, tags.h / 2), style_right(9, COLOUR_TEXT), "%s%s",
                 own ? "you, " : "", describe_occupant(info).text);
    label_draw(canvas, tags, style_right(8, ready ? COLOUR_INFO : COLOUR_WARNING),
               ready                      ? "ready"
               : info->state == SEAT_AWAY ? "away"
                                          : "not ready");
    label_draw(canvas, box, (style_t){12, seat_colour(seat), ALIGN_LEFT, WEIGHT_BOLD}, info->name);
}

static void draw_seat(const ui_t *ui, box_t box, const scene_t *scene, int32_t seat)
{
    const canvas_t *canvas = &ui->canvas;
    int32_t state = scene->room.seats[seat].state;
    bool taken = state != SEAT_EMPTY && state != SEAT_LEFT;
    colour_t colour = taken ? seat_colour(seat) : COLOUR_EDGE;
    canvas_panel(canvas, box, taken ? COLOUR_PANEL : COLOUR_NIGHT, colour);
    box = box_inset(box, 10, 0);
    sprite_hero(canvas, (pose_t){box_centre(box_cut_left(&box, 20)), 20, DIR_RIGHT, colour,
                                 taken ? ui->seconds * 1.5 : 0.35});
    box_cut_left(&box, 10);
    if (taken) {
        draw_occupant(canvas, box, scene, seat);
    } else {
        colour = colour_fade(COLOUR_QUIET, 0.5 + 0.5 * pulse(ui->seconds / 2));
        label_draw(canvas, box, style_plain(10, colour), "Waiting for a player…");
    }
}

void seats_draw(const ui_t *ui, box_t *box, const scene_t *scene)
{
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        draw_seat(ui, box_cut_top(box, SEAT_HEIGHT), scene, seat);
        box_cut_top(box, 5);
    }
}
