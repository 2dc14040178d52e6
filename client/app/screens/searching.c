/* The wait for a quick match. */
#include "client/app/app.h"
#include "client/app/lobby_text.h"
#include "client/app/screens/title_animation.h"
#include "client/render/draw/palette.h"

enum { BOT_OFFER_SECONDS = 10 };

static int32_t waited_seconds(const app_t *app)
{
    return (int32_t)(app->ui.seconds - app->screen_since);
}

static void take_input(app_t *app, ui_input_t input)
{
    bool offered = waited_seconds(app) >= BOT_OFFER_SECONDS;
    if (input.command == COMMAND_BOTS || (input.command == COMMAND_ACCEPT && offered)) {
        server_connection_start_with_bots(&app->connection);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const room_info_t *room = &app->connection.scene.room;
    const style_t quiet = {10, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN};
    int32_t waited = waited_seconds(app);
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 32, 400);
    label_draw(&ui->canvas, box_cut_top(&box, 56),
               (style_t){22, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_NEON}, "Looking for an opponent");
    label_printf(&ui->canvas, box_cut_top(&box, 52),
                 (style_t){24, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_BOLD}, "%d:%02d", waited / 60,
                 waited % 60);
    title_animation_draw(ui, (box_t){0, box_cut_top(&box, 84).y + 14, ui->page.box.w, 46});
    label_draw(&ui->canvas, box_cut_top(&box, 26),
               (style_t){13, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_BOLD},
               describe_company(room).text);
    label_printf(&ui->canvas, box_cut_top(&box, 24), quiet, "%s · %s",
                 match_text_settings(&room->settings).text, match_text_stakes(room).text);
    bool offered = waited >= BOT_OFFER_SECONDS;
    const hint_t hints[] = {{COMMAND_ACCEPT, offered ? "Play a bot" : NULL},
                            {COMMAND_BACK, "Cancel"}};
    widget_hints(ui, box_cut_bottom(&box, 24), ALIGN_CENTRE, hints, COUNT_OF(hints));
    if (offered) {
        box_cut_top(&box, 24);
        label_draw(&ui->canvas, box_cut_top(&box, 24), quiet,
                   "Nobody yet. Keep waiting, or play unrated now.");
        widget_button(ui, box_around(box_centre(box_cut_top(&box, 44)), 250, 30),
                      "Play a bot instead", NO_ROW, true);
    }
}

const screen_t SEARCHING_SCREEN = {"searching", take_input, draw};
