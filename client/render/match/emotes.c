#include "client/render/match/emotes.h"

#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/match_text.h"

#define BUBBLE_SECONDS 3.0
#define OPEN_SECONDS 6.0

enum { CHOICES = EMOTES - 1, CHIP_WIDTH_MAX = 104, BUBBLE_HEIGHT = 20, TAIL = 4 };

void emotes_update(emotes_t *emotes, const scene_t *scene, double now)
{
    for (int32_t seat = 0; seat < SEATS_MAX; seat++) {
        if (emotes->serials[seat] != scene->emotes[seat].serial) {
            emotes->serials[seat] = scene->emotes[seat].serial;
            emotes->shown_until[seat] = now + BUBBLE_SECONDS;
        }
    }
}

bool emotes_input(emotes_t *emotes, ui_input_t input, double now, emote_kind_t *picked)
{
    *picked = EMOTE_NONE;
    int32_t choice = input.command == COMMAND_ACCEPT ? emotes->focus : input_number(input);
    if (!emotes_are_open(emotes, now)) {
        emotes->open_until = input.command == COMMAND_EMOTE ? now + OPEN_SECONDS : 0;
        return input.command == COMMAND_EMOTE;
    }
    if (input_onward(input)) {
        emotes->focus = ring_step(emotes->focus, input_onward(input), CHOICES);
        emotes->open_until = now + OPEN_SECONDS;
        return true;
    }
    if (choice == NO_ROW && input.command != COMMAND_EMOTE && input.command != COMMAND_BACK) {
        return false;
    }
    *picked = choice == NO_ROW ? EMOTE_NONE : (emote_kind_t)(choice + 1);
    emotes->open_until = 0;
    return true;
}

void emotes_draw_list(const emotes_t *emotes, ui_t *ui, box_t box)
{
    box = box_around(box_centre(box), fmin(box.w, (CHOICES + 0.5) * CHIP_WIDTH_MAX), FOOTER_HEIGHT);
    style_t style = {8, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN};
    if (ui->pad_names) {
        label_draw(&ui->canvas, box_cut_left(&box, 20), style, "LB");
        label_draw(&ui->canvas, box_cut_right(&box, 20), style, "RB");
    }
    double width = box.w / CHOICES;
    for (int32_t i = 0; i < CHOICES; i++) {
        box_t chip = box_inset(box_cut_left(&box, width), 1.5, 1.5);
        bool hovered = ui_add_hotspot(ui, chip, (command_t)(COMMAND_FIRST_NUMBER + i), NO_ROW);
        bool focused = i == emotes->focus;
        canvas_round_box(&ui->canvas, chip, chip.h / 2, focused ? COLOUR_ACCENT : COLOUR_EDGE);
        style.colour = focused ? COLOUR_NIGHT : hovered ? COLOUR_ACCENT : COLOUR_TEXT;
        phrase_t number = ui->pad_names ? NO_PHRASE : phrase("%d  ", i + 1);
        label_printf(&ui->canvas, box_inset(chip, 3, 0), style, "%s%s", number.text,
                     EMOTE_TEXTS[i + 1]);
    }
}

void emotes_draw_bubble(const emotes_t *emotes, const ui_t *ui, const scene_t *scene, int32_t seat,
                        vec2f_t point, double width)
{
    double left = emotes->shown_until[seat] - ui->seconds;
    if (left <= 0) {
        return;
    }
    canvas_t canvas = canvas_faded(&ui->canvas, left * 4);
    const char *text = EMOTE_TEXTS[scene->emotes[seat].kind];
    style_t style = {9, COLOUR_NIGHT, ALIGN_CENTRE, WEIGHT_BOLD};
    box_t box = {point.x - width / 2, point.y + TAIL, width, BUBBLE_HEIGHT};
    sprite_arrow(&canvas, DIR_UP, (vec2f_t){point.x, point.y + TAIL - 1}, 2.5 * TAIL,
                 seat_colour(seat));
    canvas_round_box(&canvas, box, 7, seat_colour(seat));
    label_draw(&canvas, box_inset(box, 5, 0), style, text);
}
