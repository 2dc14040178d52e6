#include "client/app/screens/how_to.h"

#include "client/app/screens/how_to_art.h"
#include "client/native/sdl/key_names.h"

enum { PAGE_STEERING, PAGE_BATTLE, PAGE_LURES, PAGE_GHOSTS, PAGE_MODES, PAGE_WORLDS, PAGES };
enum { ENTRIES = 4, PARAGRAPH_GAP = 9 };

static const char *const HEADINGS[PAGES] = {
    "Steering",        "Taking turns",       "Lures",
    "The four ghosts", "Other ways to play", "Swarms, arenas, doors"};

static const char *const GHOST_HABITS[GHOSTS_MAX] = {
    "Comes straight for you, and speeds up when few dots are left.",
    "Aims four tiles ahead of you. Turn towards Pinky, and it often swerves away.",
    "Aims at the far side of you from Blinky, so the two of them close in like pincers.",
    "Chases you from afar, but makes for his corner once he is within eight tiles.",
};

static const int32_t OTHER_MODES[ENTRIES] = {MODE_ARCADE, MODE_COOP, MODE_VERSUS, MODE_GHOSTS};

typedef struct {
    screen_t base;
    int32_t page;
} how_to_screen_t;

static next_t take_input(void *state, ui_input_t input)
{
    how_to_screen_t *screen = state;
    int32_t step = input_across(input) + input_onward(input) + (input.command == COMMAND_ACCEPT);
    int32_t page = input.row != NO_ROW ? input.row : screen->page + step;
    if (page == PAGES && input.command == COMMAND_ACCEPT) {
        return go(MOVE_BACK);
    }
    if (page != screen->page && page >= 0 && page < PAGES) {
        screen->page = page;
        screen->base.since = screen->base.shell->ui.seconds; /* its pictures start again */
    }
    return STAY;
}

/* From the foot of the box up, which leaves the rest for a picture. */
static void draw_points(const canvas_t *canvas, box_t *box, const char *const *points,
                        int32_t count)
{
    style_t style = style_plain(10, COLOUR_TEXT);
    for (int32_t i = count - 1; i >= 0; i--) {
        double height = label_wrap_height(canvas, box->w - 16, style, points[i]) + 1;
        box_t line = box_cut_bottom(box, height);
        box_t bullet = box_cut_left(&line, 16);
        canvas_disc(canvas, (vec2f_t){bullet.x + 5, bullet.y + 8.5}, 5, COLOUR_DOT);
        label_wrap(canvas, line, style, points[i]);
        box_cut_bottom(box, PARAGRAPH_GAP);
    }
}

static void draw_steering(const canvas_t *canvas, box_t box, double seconds)
{
    phrase_t keys = phrase("Steer with %s, %s or a pad. You keep going until you meet a wall.",
                           steering_keys_in_words(1), steering_keys_in_words(0));
    const char *const points[] = {
        keys.text,
        "Hold a turn before you reach it, and you cut the corner. Ghosts cannot, so corners are "
        "how you get away. They also crawl in the tunnels.",
        "A dot is 10 points. A pellet is 50, and turns the ghosts blue for a while: eat them for "
        "200, 400, 800 and 1600.",
    };
    draw_points(canvas, &box, points, COUNT_OF(points));
    how_to_draw_cornering(canvas, box, seconds);
}

static void draw_battle(const canvas_t *canvas, box_t box, double seconds)
{
    const char *const points[] = {
        ("Two players take short turns on one board, so what you eat is gone for your rival. Each "
         "round has a fresh board, and the order swaps."),
        "You can eat only the pellets that have your shape. The others are dim.",
        "Being caught costs two seconds of your turn. The higher score wins.",
    };
    draw_points(canvas, &box, points, COUNT_OF(points));
    how_to_draw_turns(canvas, box, seconds);
}

static void draw_lures(const canvas_t *canvas, box_t box, double seconds)
{
    const char *const points[] = {
        ("In a duel you place lures while you wait. Click the maze, or aim with your steering keys "
         "and press Space. On a pad, press A."),
        ("Two seconds later the nearest ghost rushes there and guards the ring. So aim where your "
         "rival will be. A catch earns you 500 points."),
        "When it is your turn, you see each lure coming. Keep out of its ring.",
    };
    draw_points(canvas, &box, points, COUNT_OF(points));
    how_to_draw_lure(canvas, box, seconds);
}

static void draw_entry(const canvas_t *canvas, box_t row, colour_t colour, const char *title,
                       const char *words, box_t *picture)
{
    style_t style = style_plain(10, COLOUR_TEXT);
    row = box_inset(row, 0, 3);
    canvas_round_box(canvas, row, 7, COLOUR_PANEL);
    *picture = box_inset(box_cut_left(&row, fmin(190, row.w * 0.42)), 6, 5);
    canvas_round_box(canvas, *picture, 5, COLOUR_NIGHT);
    row = box_inset(row, 8, 0);
    row = box_around(box_centre(row), row.w,
                     fmin(row.h, 23 + label_wrap_height(canvas, row.w, style, words)));
    label_draw(canvas, box_cut_top(&row, 22), (style_t){12, colour, ALIGN_LEFT, WEIGHT_BOLD},
               title);
    label_wrap(canvas, row, style, words);
}

static void draw_worlds(const canvas_t *canvas, box_t box, double seconds)
{
    double height = box.h / 3;
    box_t picture;
    draw_entry(
        canvas, box_cut_top(&box, height), COLOUR_ACCENT, MODE_TITLES[MODE_SWARM],
        "Fill the bar with dots, then follow the arrow to the fruit. After a pellet, eat into a "
        "train of ghosts: each is worth more than the last, and keeps them blue.",
        &picture);
    how_to_draw_swarm(canvas, picture, seconds);
    draw_entry(
        canvas, box_cut_top(&box, height), COLOUR_ACCENT, MODE_TITLES[MODE_ARENA],
        "The same goal on open ground. Hold two keys for a diagonal. You are faster than the "
        "crowd, so lead it to a pellet. The grey blockers only push you.",
        &picture);
    how_to_draw_arena(canvas, picture, seconds);
    draw_entry(canvas, box, COLOUR_ACCENT, "Doors",
               "An orange door opens and shuts by itself. One with a letter changes when you "
               "cross the switch with that letter. It blinks red before it shuts, and never shuts "
               "on anyone.",
               &picture);
    how_to_draw_doors(canvas, picture, seconds);
}

static void draw_entries(const canvas_t *canvas, box_t box, bool ghosts, double seconds)
{
    if (ghosts) {
        phrase_t tip = phrase("Press %s in a match to see what each of them is aiming at.",
                              key_name(COMMAND_MINDS, false));
        draw_points(canvas, &box, (const char *[]){tip.text}, 1);
    }
    double height = box.h / ENTRIES;
    for (int32_t i = 0; i < ENTRIES; i++) {
        box_t picture;
        draw_entry(canvas, box_cut_top(&box, height), ghosts ? ghost_colour(i) : COLOUR_ACCENT,
                   ghosts ? GHOST_NAMES[i] : MODE_TITLES[OTHER_MODES[i]],
                   ghosts ? GHOST_HABITS[i] : MODE_BLURBS[OTHER_MODES[i]], &picture);
        (ghosts ? how_to_draw_ghost : how_to_draw_mode)(canvas, picture,
                                                        ghosts ? i : OTHER_MODES[i], seconds);
    }
}

static void draw(void *state, ui_t *ui)
{
    how_to_screen_t *screen = state;
    int32_t page = screen->page;
    double seconds = screen_age(&screen->base);
    panes_t panes = layout_panes(ui->page);
    box_t body = {panes.heading.x, panes.list.y, panes.heading.w,
                  panes.footer.y - panes.list.y - 10};
    for (int32_t i = PAGES - 1; i >= 0; i--) {
        box_t spot = box_cut_right(&panes.heading, 22);
        bool hovered = ui_add_hotspot(ui, spot, COMMAND_RIGHT, i);
        canvas_disc(&ui->canvas, box_centre(spot), i == page ? 12 : 8,
                    i == page || hovered ? COLOUR_ACCENT : COLOUR_EDGE);
    }
    widget_heading(ui, panes.heading, HEADINGS[page]);
    if (page == PAGE_WORLDS) {
        draw_worlds(&ui->canvas, body, seconds);
    } else if (page == PAGE_LURES) {
        draw_lures(&ui->canvas, body, seconds);
    } else if (page >= PAGE_GHOSTS) {
        draw_entries(&ui->canvas, body, page == PAGE_GHOSTS, seconds);
    } else {
        (page == PAGE_STEERING ? draw_steering : draw_battle)(&ui->canvas, body, seconds);
    }
    WIDGET_HINTS(ui, panes.footer, {COMMAND_RIGHT, "Page"},
                 {COMMAND_ACCEPT, page + 1 < PAGES ? "Next" : "Done"}, {COMMAND_BACK, "Back"});
}

screen_t *how_to_screen(void)
{
    return SCREEN_NEW(how_to_screen_t, .base = {.title = "how to play",
                                                .role = ROLE_PAGE,
                                                .input = take_input,
                                                .draw = draw,
                                                .on_back = MOVE_BACK});
}
