#include "client/app/screens/lesson.h"

#include "client/native/ladder_progress.h"
#include "client/render/training/lesson_view.h"
#include "platform/system.h"

typedef struct {
    screen_t base;
    lesson_t *lesson;
    scene_t scene;
    effects_t effects;
    match_layout_t layout; /* as last drawn */
    vec2f_t pointer;       /* as in the last frame */
} lesson_screen_t;

static next_t finish(const lesson_screen_t *screen)
{
    error_text_t error;
    if (!ladder_progress_note_lesson(&error)) {
        shell_toast(screen->base.shell, COLOUR_WARNING, error.text);
    }
    return go(MOVE_BACK);
}

static next_t update(void *state)
{
    lesson_screen_t *screen = state;
    vec2f_t pointer = screen->base.shell->ui.pointer;
    if (screen->scene.can_place_lure && vec_length(vec_minus(pointer, screen->pointer)) > 0) {
        lesson_aim_lure(screen->lesson, layout_tile_at(&screen->layout, pointer));
    }
    screen->pointer = pointer;
    lesson_scene(screen->lesson, system_now(), &screen->scene);
    effects_update(&screen->effects, &screen->scene);
    return lesson_status(screen->lesson).stage == LESSON_OVER ? finish(screen) : STAY;
}

static void open_screen(void *state)
{
    lesson_screen_t *screen = state;
    screen->base.heard = &screen->scene;
    update(screen);
}

static void take_direction(void *state, dir_t dir, bool down)
{
    lesson_key(((lesson_screen_t *)state)->lesson, dir, down, system_now());
}

static next_t take_input(void *state, ui_input_t input)
{
    lesson_screen_t *screen = state;
    if (input.command == COMMAND_ACCEPT) {
        lesson_place_aimed_lure(screen->lesson);
    } else if (input.command == COMMAND_LURE) {
        lesson_place_lure(screen->lesson,
                          layout_tile_at(&screen->layout, screen->base.shell->ui.pointer));
    }
    return input.command == COMMAND_BACK ? finish(screen) : STAY;
}

static void draw(void *state, ui_t *ui)
{
    lesson_screen_t *screen = state;
    screen->layout =
        lesson_view_draw(ui, lesson_status(screen->lesson), &screen->scene, &screen->effects);
    if (screen->scene.can_place_lure) {
        ui_add_hotspot(ui, screen->layout.board, COMMAND_LURE, NO_ROW);
    }
    WIDGET_HINTS(ui, screen->layout.footer, {COMMAND_BACK, "Skip the lesson"});
}

static void close_screen(void *state)
{
    lesson_screen_t *screen = state;
    lesson_destroy(screen->lesson);
    scene_free(&screen->scene);
}

screen_t *lesson_screen(void)
{
    return SCREEN_NEW(lesson_screen_t,
                      .base = {.title = "lesson",
                               .role = ROLE_PAGE,
                               .open = open_screen,
                               .update = update,
                               .input = take_input,
                               .take_direction = take_direction,
                               .draw = draw,
                               .close = close_screen,
                               .steers = true,
                               .is_lively = true},
                      .lesson = lesson_create());
}
