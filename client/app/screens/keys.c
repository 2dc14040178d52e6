#include "client/app/screens/keys.h"

#include <SDL.h>

/* The wait ends by itself, because a pad has no button to spare for cancelling it. */
enum { RESET = SLOTS, WAIT_SECONDS = 6, COLUMN_GAP = 20, TITLE_HEIGHT = 20 };

typedef struct {
    screen_t base;
    bindings_t *bindings;
    int32_t focus; /* a slot, or RESET */
} keys_screen_t;

/* For the press that becomes the new binding. */
static bool waits(const keys_screen_t *screen)
{
    return screen->base.shell->ui.seconds < screen->base.bare_until;
}

static void bind_slot(keys_screen_t *screen, int32_t slot, int32_t code)
{
    bindings_t *bindings = screen->bindings;
    error_text_t error;
    if (!bindings_allow(slot, code, &error)) {
        shell_toast(screen->base.shell, COLOUR_DANGER, phrase("The key %s.", error.text).text);
        return;
    }
    int32_t other = bindings_set(bindings, slot, code);
    if (other != NO_SLOT) {
        shell_toast(screen->base.shell, COLOUR_WARNING,
                    phrase("%s was in use, so \"%s\" is now %s.",
                           bindings_label(bindings, slot).text, BINDING_SLOTS[other].label,
                           bindings_label(bindings, other).text)
                        .text);
    }
}

/* Esc, a click, or a press on the other device cancels. */
static void take_press(keys_screen_t *screen, ui_input_t input)
{
    int32_t slot = screen->focus;
    bool fits = slot_is_pad(slot)
                    ? input.command == COMMAND_BARE_BUTTON
                    : input.command == COMMAND_BARE_KEY && input.row != SDL_SCANCODE_ESCAPE;
    screen->base.bare_until = 0;
    if (fits) {
        bind_slot(screen, slot, input.row);
    }
}

static int32_t moved(int32_t focus, ui_input_t input)
{
    bool pad = slot_is_pad(focus);
    if (input_across(input)) {
        return pad ? (focus == RESET ? KEY_SLOTS - 1 : focus - KEY_SLOTS)
                   : min_i32(focus + KEY_SLOTS, RESET);
    }
    return ring_step(focus, input_down(input), RESET + 1);
}

static next_t take_input(void *state, ui_input_t input)
{
    keys_screen_t *screen = state;
    if (waits(screen)) {
        take_press(screen, input);
        return STAY;
    }
    screen->focus = input.row != NO_ROW ? input.row : moved(screen->focus, input);
    if (input.command == COMMAND_BACK) {
        return go(MOVE_BACK);
    }
    if (input.command == COMMAND_ACCEPT && screen->focus == RESET) {
        *screen->bindings = bindings_default();
        shell_toast(screen->base.shell, COLOUR_INFO,
                    "Every key and button is back to its default.");
    } else if (input.command == COMMAND_ACCEPT) {
        screen->base.bare_until = screen->base.shell->ui.seconds + WAIT_SECONDS;
    }
    return STAY;
}

static void draw_slot(keys_screen_t *screen, ui_t *ui, box_t box, int32_t slot)
{
    const bindings_t *bindings = screen->bindings;
    bool focused = slot == screen->focus;
    bool changed = bindings->codes[slot] != BINDING_SLOTS[slot].standard;
    widget_highlight(ui, box, COMMAND_ACCEPT, slot, focused);
    box = box_inset(box, 8, 0);
    box_t key = box_inset(box_cut_right(&box, box.w * 0.36), 0, 1.5);
    label_draw(&ui->canvas, box, style_plain(9, focused ? COLOUR_TEXT : COLOUR_QUIET),
               BINDING_SLOTS[slot].label);
    canvas_round_box(&ui->canvas, key, 3, focused ? COLOUR_ACCENT : COLOUR_EDGE);
    colour_t colour = focused ? COLOUR_NIGHT : changed ? COLOUR_INFO : COLOUR_TEXT;
    label_draw(&ui->canvas, box_inset(key, 2, 0),
               (style_t){9, colour, ALIGN_CENTRE, focused ? WEIGHT_BOLD : WEIGHT_PLAIN},
               bindings_label(bindings, slot).text);
}

static void draw_column(keys_screen_t *screen, ui_t *ui, box_t box, const char *title,
                        int32_t first, int32_t end)
{
    label_draw(&ui->canvas, box_inset(box_cut_top(&box, TITLE_HEIGHT), 8, 0),
               (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD}, title);
    double height = fmin(30, (box.h - 6) / KEY_SLOTS);
    for (int32_t slot = first; slot < end; slot++) {
        draw_slot(screen, ui, box_cut_top(&box, height), slot);
    }
    if (end == RESET) {
        box.y += (KEY_SLOTS - (end - first)) * height - 30;
        widget_button(ui, box_cut_top(&box, 30), "Reset all", RESET, screen->focus == RESET);
    }
}

static void draw_wait(keys_screen_t *screen, ui_t *ui)
{
    int32_t slot = screen->focus;
    phrase_t words = phrase("For \"%s\". It stays %s after %d s.", BINDING_SLOTS[slot].label,
                            bindings_label(screen->bindings, slot).text,
                            (int)ceil(screen->base.bare_until - ui->seconds));
    ui_cover(ui);
    ui->pad_names &= !slot_is_pad(slot); /* the pad's Back button would be taken as the answer */
    widget_dialog(ui,
                  (banner_t){slot_is_pad(slot) ? "Press a button" : "Press a key", words.text,
                             COLOUR_ACCENT, 0},
                  &(hint_t){COMMAND_BACK, "Cancel"}, 1);
}

static void draw(void *state, ui_t *ui)
{
    keys_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    box_t body = {panes.heading.x, panes.list.y, panes.heading.w, panes.footer.y - panes.list.y};
    int pads = SDL_NumJoysticks();
    widget_heading(ui, panes.heading, "Keys and pad");
    draw_column(screen, ui, box_cut_left(&body, (body.w - COLUMN_GAP) / 2), "Keyboard", 0,
                KEY_SLOTS);
    box_cut_left(&body, COLUMN_GAP);
    draw_column(screen, ui, body, pads > 0 ? "Pads" : "Pads (none plugged in)", KEY_SLOTS, SLOTS);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"}, {COMMAND_RIGHT, "Column"},
                 {COMMAND_ACCEPT, screen->focus == RESET ? "Reset" : "Change"},
                 {COMMAND_BACK, "Back"});
    if (waits(screen)) {
        draw_wait(screen, ui);
    }
}

screen_t *keys_screen(bindings_t *bindings)
{
    return SCREEN_NEW(
        keys_screen_t,
        .base = {.title = "keys", .role = ROLE_PAGE, .input = take_input, .draw = draw},
        .bindings = bindings);
}
