#include "client/app/screens/ladder.h"

#include "client/app/ui/cards.h"
#include "client/native/ladder_progress.h"
#include "client/render/training/opponents.h"

enum { COLUMNS = 5, TILES_HEIGHT = 204, PANEL_HEIGHT = 170, PORTRAIT_SIDE = 150, WIDTH_MAX = 600 };

/* The steps' rows count from 0. */
enum { PLAY_ROW = LADDER_STEPS };

typedef struct {
    screen_t base;
    int32_t climbed, focus;
    bool owes_lesson;
} ladder_screen_t;

static next_t update(void *state)
{
    ladder_screen_t *screen = state;
    bool owes_lesson = screen->owes_lesson;
    screen->owes_lesson = false;
    screen->base.action = OPPONENTS[screen->focus].name;
    return go(owes_lesson ? SCREEN_LESSON : MOVE_NONE);
}

static void open_screen(void *state)
{
    ladder_screen_t *screen = state;
    ladder_progress_t progress;
    error_text_t error;
    if (!ladder_progress_load(&progress, &error)) {
        shell_toast(screen->base.shell, COLOUR_WARNING, error.text);
    }
    screen->climbed = progress.climbed;
    screen->focus = bot_ladder_current(progress.climbed);
    screen->owes_lesson &= !progress.had_lesson && progress.climbed == 0;
}

static next_t take_input(void *state, ui_input_t input)
{
    ladder_screen_t *screen = state;
    if (input.command == COMMAND_SCORES || input.command == COMMAND_NEXT) { /* L, or RB */
        return go(SCREEN_LESSON);
    }
    if (input.row != NO_ROW && input.row != PLAY_ROW && input.row != screen->focus) {
        screen->focus = input.row; /* the first click only introduces them */
        return STAY;
    }
    screen->focus =
        (screen->focus + input_across(input) + COLUMNS * input_down(input) + LADDER_STEPS) %
        LADDER_STEPS;
    if (input.command != COMMAND_ACCEPT || screen->focus > screen->climbed) {
        return STAY;
    }
    return (next_t){.to = MOVE_TO_STEP, .step = screen->focus};
}

static void draw_tick(const canvas_t *canvas, vec2f_t at)
{
    vec2f_t foot = {at.x - 1, at.y + 3};
    canvas_disc(canvas, at, 16, seat_colour(1));
    canvas_dotted_line(canvas, (vec2f_t){at.x - 4, at.y}, foot, 2.4, 0.4, COLOUR_NIGHT);
    canvas_dotted_line(canvas, foot, (vec2f_t){at.x + 4, at.y - 3}, 2.4, 0.4, COLOUR_NIGHT);
}

static void draw_tile(const ladder_screen_t *screen, ui_t *ui, box_t box, int32_t step)
{
    const canvas_t *canvas = &ui->canvas;
    bool is_open = step <= screen->climbed;
    bool is_lit = ui_add_hotspot(ui, box, COMMAND_ACCEPT, step) || step == screen->focus;
    canvas_panel(canvas, box, COLOUR_PANEL, is_lit ? COLOUR_ACCENT : COLOUR_EDGE);
    box = box_inset(box, 6, 5);
    label_printf(canvas, (box_t){box.x, box.y, 20, 14}, style_plain(8, COLOUR_QUIET), "%d",
                 step + 1);
    label_draw(canvas, box_cut_bottom(&box, 18),
               style_centred(10, is_open ? OPPONENTS[step].colour : COLOUR_QUIET),
               OPPONENTS[step].name);
    opponent_draw(canvas, step, box_centre(box), fmin(box.w, box.h), is_open);
    if (step < screen->climbed) {
        draw_tick(canvas, (vec2f_t){box.x + box.w - 7, box.y + 8});
    }
}

static void draw_opponent(const ladder_screen_t *screen, ui_t *ui, box_t box)
{
    const canvas_t *canvas = &ui->canvas;
    int32_t step = screen->focus;
    const opponent_t *opponent = &OPPONENTS[step];
    bool is_open = step <= screen->climbed;
    colour_t colour = is_open ? opponent->colour : COLOUR_QUIET;
    canvas_panel(canvas, box, colour_mix(COLOUR_NIGHT, colour, 0.1), colour);
    box = box_inset(box, 12, 10);
    box_t portrait = box_cut_right(&box, ui->page.tall ? 0.8 * PORTRAIT_SIDE : PORTRAIT_SIDE);
    vec2f_t at = box_centre(portrait);
    at.y += is_open ? 4 * pulse(ui->seconds / 2) : 0;
    opponent_draw(canvas, step, at, portrait.w, is_open);

    box = box_inset(box, 6, 0);
    label_draw(canvas, box_cut_top(&box, 40), (style_t){26, colour, ALIGN_LEFT, WEIGHT_NEON},
               opponent->name);
    label_printf(canvas, box_cut_top(&box, 26), style_plain(12, COLOUR_TEXT), "\"%s\"",
                 opponent->boast);
    box_t foot = box_cut_bottom(&box, 42);
    label_wrap(canvas, box, style_plain(10, COLOUR_QUIET), opponent->hint);
    if (is_open) {
        widget_button(ui, box_cut_left(&foot, 190), step < screen->climbed ? "Play again" : "Play",
                      PLAY_ROW, true);
    } else {
        label_printf(canvas, foot, style_plain(11, COLOUR_WARNING), "Beat %s first.",
                     OPPONENTS[step - 1].name);
    }
}

static void draw(void *state, ui_t *ui)
{
    ladder_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    widget_heading(ui, panes.heading, "The ladder of bots");
    label_printf(&ui->canvas, panes.heading, style_right(10, COLOUR_INFO), "%d of %d beaten",
                 screen->climbed, LADDER_STEPS);
    box_t body = {panes.heading.x, panes.list.y, panes.heading.w, panes.footer.y - panes.list.y};
    body = box_around(box_centre(body), fmin(body.w, WIDTH_MAX), PANEL_HEIGHT + 8 + TILES_HEIGHT);
    draw_opponent(screen, ui, box_inset(box_cut_top(&body, PANEL_HEIGHT), 4, 0));
    box_cut_top(&body, 8);
    for (int32_t step = 0; step < LADDER_STEPS; step++) {
        draw_tile(screen, ui, card_cell(body, step, LADDER_STEPS, COLUMNS), step);
    }
    WIDGET_HINTS(ui, panes.footer, {COMMAND_RIGHT, "Move"},
                 {COMMAND_ACCEPT, screen->focus <= screen->climbed ? "Play" : NULL},
                 {ui->pad_names ? COMMAND_NEXT : COMMAND_SCORES, "Lesson"}, {COMMAND_BACK, "Back"});
}

screen_t *ladder_screen(void)
{
    return SCREEN_NEW(ladder_screen_t,
                      .base = {.title = "ladder",
                               .role = ROLE_PAGE,
                               .open = open_screen,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_BACK},
                      .owes_lesson = true);
}
