/* The wait for a server's first answer. */
#include "client/app/app.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

#define UNNOTICED_SECONDS 0.25

static void take_input(app_t *app, ui_input_t input)
{
    (void)app;
    (void)input;
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    if (ui->seconds - app->screen_since < UNNOTICED_SECONDS) {
        return; /* most connections are made by then, and the words would only flicker */
    }
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 40, 170);
    vec2f_t hero = box_centre(box_cut_top(&box, 60));
    hero.x -= 45;
    for (int32_t dot = 1; dot <= 5; dot++) {
        double along = dot - fmod(ui->seconds * 3, 1);
        canvas_disc(&ui->canvas, (vec2f_t){hero.x + along * 22, hero.y}, 6,
                    colour_fade(COLOUR_DOT, 5 - along));
    }
    sprite_hero(&ui->canvas, (pose_t){hero, 36, DIR_RIGHT, COLOUR_ACCENT, ui->seconds * 3});
    label_draw(&ui->canvas, box_cut_top(&box, 40),
               (style_t){18, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_NEON}, "Connecting");
    char address[ADDRESS_TEXT_SIZE];
    address_format(&app->connection.address, address);
    label_draw(&ui->canvas, box_cut_top(&box, 24),
               (style_t){11, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN}, address);
    widget_hints(ui, box_cut_bottom(&box, 24), ALIGN_CENTRE, &(hint_t){COMMAND_BACK, "Cancel"}, 1);
}

const screen_t CONNECTING_SCREEN = {"connecting", take_input, draw};
