/* An entrant's wait for a server that has gone away. */
#include "client/app/app.h"
#include "client/app/screens/title_animation.h"
#include "client/render/draw/palette.h"

static void take_input(app_t *app, ui_input_t input)
{
    if (input.command == COMMAND_BACK) {
        app_disconnect(app);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    title_animation_draw(ui, (box_t){0, box_centre(ui->page.box).y - 170, ui->page.box.w, 46});
    widget_dialog(
        ui,
        (banner_t){"Waiting for the server",
                   "It is out of reach, and may be restarting. You will be let back in as "
                   "soon as it answers. A match that it broke off is played again.",
                   COLOUR_WARNING, 0},
        &(hint_t){COMMAND_BACK, "Give up"}, 1);
}

const screen_t SERVER_DOWN_SCREEN = {"waiting for the server", take_input, draw};
