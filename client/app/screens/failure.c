#include "client/app/screens/failure.h"

#include "client/render/draw/sprites.h"

typedef struct {
    screen_t base;
    const connection_failure_t *failure;
    destination_t came_from;
} failure_screen_t;

static next_t take_input(void *state, ui_input_t input)
{
    failure_screen_t *screen = state;
    if (input.command == COMMAND_ACCEPT) {
        return go(screen->failure->offers_free_port ? MOVE_HOST_ON_FREE_PORT : MOVE_CONNECT);
    }
    return input.command == COMMAND_BACK ? go_afresh(screen->came_from) : STAY;
}

static void draw(void *state, ui_t *ui)
{
    failure_screen_t *screen = state;
    vec2f_t centre = box_centre(ui->page.box);
    sprite_blue_ghost(&ui->canvas,
                      (pose_t){{centre.x, centre.y - 150}, 56, DIR_LEFT, COLOUR_WHITE, ui->seconds},
                      false);
    const hint_t hints[] = {
        {COMMAND_ACCEPT, screen->failure->offers_free_port ? "Host on a free port" : "Try again"},
        {COMMAND_BACK, "Back"}};
    widget_dialog(ui,
                  (banner_t){screen->failure->title, screen->failure->error.text, COLOUR_DANGER, 0},
                  hints, COUNT_OF(hints));
}

screen_t *failure_screen(const connection_failure_t *failure, const match_setup_t *setup)
{
    bool chose_server = setup->via_lobby && !match_setup_has_own_server(setup);
    return SCREEN_NEW(
        failure_screen_t,
        .base = {.title = "error", .role = ROLE_PAGE, .input = take_input, .draw = draw},
        .failure = failure, .came_from = chose_server ? SCREEN_SERVERS : SCREEN_SETUP);
}
