#include "client/app/screens/settings.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/sprites.h"

enum {
    ROW_EFFECTS,
    ROW_MUSIC,
    ROW_SOUND,
    ROW_COLOURS,
    ROW_FLASHES,
    ROW_DISPLAY,
    ROW_KEYS,
    ROW_NAMES,
    ROWS,
    FIRST_NOTCH = ROWS /* a hotspot for each level of each volume */
};
enum { ROW_HEIGHT = 42, NOTCHES = SOUND_VOLUME_MAX + 1 };

static const struct {
    const char *label, *values[2], *help;
} WORDS[ROWS] = {
    {"Effects", {0}, "How loud the game and the menus are."},
    {"Music", {0}, "How loud the tunes are."},
    {"Sound", {"on", "muted"}, "The mute key does the same on any screen."},
    {"Colours",
     {"standard", "colour-blind"},
     "The colour-blind palette also gives each hero a shape, and each ghost something to wear."},
    {"Flashes",
     {"standard", "reduced"},
     "With fewer flashes, pellets and walls hold still, and a ghost that is about to turn back "
     "shows a white rim and an exclamation mark."},
    {"Display", {"window", "full screen"}, "A window keeps its size for the next time."},
    {"Keys and pad", {0}, "Choose the keys for both players, and the buttons of the pads."},
    {"Your names", {0}, "The names that this computer holds, and how to take them to another."},
};

typedef struct {
    screen_t base;
    preferences_t *preferences;
    int32_t focus;
} settings_screen_t;

static int32_t *volume_of(preferences_t *preferences, int32_t row)
{
    return row == ROW_EFFECTS ? &preferences->effects_volume : &preferences->music_volume;
}

static bool *switch_of(preferences_t *preferences, int32_t row)
{
    return row == ROW_SOUND     ? &preferences->muted
           : row == ROW_COLOURS ? &preferences->colour_blind
           : row == ROW_FLASHES ? &preferences->reduced_flash
                                : &preferences->full_screen;
}

static next_t take_input(void *state, ui_input_t input)
{
    settings_screen_t *screen = state;
    preferences_t *preferences = screen->preferences;
    int32_t *focus = &screen->focus;
    if (input.row >= FIRST_NOTCH) {
        *focus = (input.row - FIRST_NOTCH) / NOTCHES;
        *volume_of(preferences, *focus) = (input.row - FIRST_NOTCH) % NOTCHES;
        return STAY;
    }
    *focus = input.row != NO_ROW ? input.row : ring_step(*focus, input_down(input), ROWS);
    bool accepted = input.command == COMMAND_ACCEPT;
    if (*focus <= ROW_MUSIC) {
        int32_t *volume = volume_of(preferences, *focus);
        *volume = clamp_i32(*volume + input_across(input), 0, SOUND_VOLUME_MAX);
    } else if (*focus < ROW_KEYS) {
        *switch_of(preferences, *focus) ^= accepted || input_across(input);
    } else if (accepted) {
        return go(*focus == ROW_KEYS ? SCREEN_KEYS : SCREEN_NAMES);
    }
    return STAY;
}

static void draw_volume(settings_screen_t *screen, ui_t *ui, box_t box, int32_t row, bool focused)
{
    int32_t volume = *volume_of(screen->preferences, row);
    widget_choice(ui, box, "", row, focused);
    box = box_inset(box, 24, 0);
    double step = box.w / NOTCHES;
    colour_t lit = screen->preferences->muted ? COLOUR_QUIET
                   : focused                  ? COLOUR_ACCENT
                                              : COLOUR_TEXT;
    for (int32_t level = 0; level < NOTCHES; level++) {
        box_t notch = box_cut_left(&box, step);
        ui_add_hotspot(ui, notch, COMMAND_RIGHT, FIRST_NOTCH + row * NOTCHES + level);
        double height = 3 + level * 1.5;
        canvas_fill(
            &ui->canvas,
            (box_t){notch.x + step * 0.2, box_centre(notch).y + 9 - height, step * 0.6, height},
            level <= volume ? lit : colour_mix(COLOUR_EDGE, COLOUR_QUIET, 0.15));
    }
}

static void draw_row(settings_screen_t *screen, ui_t *ui, box_t box, int32_t row)
{
    bool focused = row == screen->focus;
    box = widget_row(ui, box, box.w * 0.35, WORDS[row].label, row, focused);
    if (row <= ROW_MUSIC) {
        draw_volume(screen, ui, box, row, focused);
    } else {
        widget_choice(ui, box, WORDS[row].values[*switch_of(screen->preferences, row)], row,
                      focused);
    }
}

static vec2f_t take_place(const ui_t *ui, box_t *row, double width, const char *caption)
{
    box_t cell = box_cut_left(row, width);
    cell = box_around(box_centre(cell), width - 4, fmin(cell.h, 66));
    label_draw(&ui->canvas, box_cut_bottom(&cell, 16), style_centred(8, COLOUR_QUIET), caption);
    return (vec2f_t){box_centre(cell).x, box_centre(cell).y + 3};
}

/* Everyone as they will look on the board. */
static void draw_cast(const ui_t *ui, box_t box)
{
    const canvas_t *canvas = &ui->canvas;
    canvas_outline(canvas, box, 7, 1.3, COLOUR_EDGE);
    box = box_inset(box, 8, 8);
    double width = box.w / SEATS_MAX;
    box_t heroes = box_cut_top(&box, box.h / 3);
    box_t ghosts = box_cut_top(&box, box.h / 2);
    pose_t pose = {.size = 32, .dir = DIR_RIGHT, .cycle = ui->seconds * 1.5};
    for (int32_t i = 0; i < SEATS_MAX; i++) {
        pose.at = take_place(ui, &heroes, width, phrase("Seat %d", i + 1).text);
        pose.colour = seat_colour(i);
        sprite_hero(canvas, pose);
        pose.at = take_place(ui, &ghosts, width, GHOST_NAMES[i]);
        pose.colour = ghost_colour(i);
        sprite_ghost(canvas, pose);
    }
    pose.at = take_place(ui, &box, width, "Blue");
    sprite_blue_ghost(canvas, pose, false);
    /* Slower than in the game, since whoever comes here may be looking for the way to stop it. */
    pose.at = take_place(ui, &box, width, "Turning");
    sprite_blue_ghost(canvas, pose, accessibility_now().reduced_flash || fmod(ui->seconds, 2) < 1);
    vec2f_t pellets = take_place(ui, &box, 2 * width, "Pellets");
    for (int32_t seat = 0; seat < 2; seat++) {
        sprite_token(canvas, seat, (vec2f_t){pellets.x + (seat - 0.5) * 36, pellets.y},
                     24 * (1.1 - 0.3 * accessibility_pulse(ui->seconds)), seat_colour(seat));
    }
}

static void draw(void *state, ui_t *ui)
{
    settings_screen_t *screen = state;
    int32_t focus = screen->focus;
    panes_t panes = layout_panes(ui->page);
    widget_heading(ui, panes.heading, "Settings");
    for (int32_t row = ROWS - 1; row >= ROW_KEYS; row--) {
        widget_button(ui, box_inset(box_cut_bottom(&panes.list, 40), 0, 5), WORDS[row].label, row,
                      row == focus);
    }
    double height = fmin(ROW_HEIGHT, panes.list.h / ROW_KEYS);
    for (int32_t row = 0; row < ROW_KEYS; row++) {
        draw_row(screen, ui, box_inset(box_cut_top(&panes.list, height), 0, 3), row);
    }
    draw_cast(ui, box_inset(panes.picture, 0, 4));
    widget_help(ui, panes.help, WORDS[focus].help);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"},
                 {COMMAND_RIGHT, focus < ROW_KEYS ? "Change" : NULL},
                 {COMMAND_ACCEPT, focus < ROW_KEYS ? NULL : "Open"},
                 {COMMAND_MUTE, screen->preferences->muted ? "Unmute" : "Mute"},
                 {COMMAND_BACK, "Back"});
}

screen_t *settings_screen(preferences_t *preferences)
{
    return SCREEN_NEW(settings_screen_t,
                      .base = {.title = "settings",
                               .role = ROLE_PAGE,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_BACK,
                               .remembers = true},
                      .preferences = preferences);
}
