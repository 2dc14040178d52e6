/* Why a visit could not begin or go on, and what to do about it. */
#include "client/app/app.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"

static void take_input(app_t *app, ui_input_t input)
{
    if (input.command == COMMAND_ACCEPT) {
        int32_t port = app->setup.port;
        app->setup.port = app->failure.offers_free_port ? 0 : port;
        app_start(app);
        app->setup.port = port;
    } else if (input.command == COMMAND_BACK && app->setup.via_lobby &&
               !match_setup_has_own_server(&app->setup)) {
        servers_open(app);
    } else if (input.command == COMMAND_BACK) {
        app_show_form(app);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    vec2f_t centre = box_centre(ui->page.box);
    sprite_blue_ghost(&ui->canvas,
                      (pose_t){{centre.x, centre.y - 150}, 56, DIR_LEFT, COLOUR_WHITE, ui->seconds},
                      false);
    const hint_t hints[] = {
        {COMMAND_ACCEPT, app->failure.offers_free_port ? "Host on a free port" : "Try again"},
        {COMMAND_BACK, "Back"}};
    widget_dialog(ui, (banner_t){app->failure.title, app->failure.error.text, COLOUR_DANGER, 0},
                  hints, COUNT_OF(hints));
}

const screen_t FAILURE_SCREEN = {"error", take_input, draw};
