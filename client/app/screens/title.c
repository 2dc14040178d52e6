/* The menu that the program opens on. */
#include "base/product.h"
#include "base/text.h"
#include "client/app/app.h"
#include "client/app/screens/title_animation.h"
#include "client/render/draw/palette.h"

enum { ITEM_HEIGHT = 33, COLUMN_WIDTH = 236 };

static void set_up(app_t *app, purpose_t purpose)
{
    match_setup_set_purpose(&app->setup, purpose);
    app_show_form(app);
}

static void play_bot(app_t *app)
{
    set_up(app, PURPOSE_BOT);
}

static void play_solo(app_t *app)
{
    set_up(app, PURPOSE_SOLO);
}

static void play_pair(app_t *app)
{
    set_up(app, PURPOSE_PAIR);
}

static void host(app_t *app)
{
    set_up(app, PURPOSE_HOST);
}

static void join(app_t *app)
{
    set_up(app, PURPOSE_JOIN);
}

static void watch(app_t *app)
{
    set_up(app, PURPOSE_WATCH);
}

static void play_online(app_t *app)
{
    lobby_flow_with_name(app, servers_open);
}

static void quit(app_t *app)
{
    app->done = true;
}

/* In two columns: the ways to play, and then the rest. */
static const struct {
    const char *text, *help;
    void (*open)(app_t *app);
} MENU[] = {
    {"Play a bot", "A battle, or any other mode, against the computer.", play_bot},
    {"Play online", "Quick matches, rooms, live games and scores on a server.", play_online},
    {"Play solo", "The arcade game, a swarm in a huge maze, or an open arena.", play_solo},
    {"Two on this keyboard", "Half of the keyboard or a pad each.", play_pair},
    {"Host a game", "Run a game on this computer for friends to join.", host},
    {"Join a game", "Go straight to the room of a friend who is hosting.", join},

    {"Watch a game", "Follow a room's match live, and see the ghosts think.", watch},
    {"Replays", "Your own results and personal bests, and every match to watch again.",
     replays_open},
    {"Quiz", "Ten questions on the game and its ghosts.", quiz_screen_open},
    {"How to play", "Steering, battles, the ghosts and the modes, in five pages.", how_to_open},
    {"Settings", "Sound, keys, colours, flashes and your names.", settings_screen_open},
    {"Quit", "", quit},
};

enum { ITEMS = COUNT_OF(MENU), ROWS = (ITEMS + 1) / 2 };

static void take_input(app_t *app, ui_input_t input)
{
    int32_t focus = ring_step(app->title_focus, input_down(input), ITEMS);
    if (input_across(input)) {
        focus = focus < ROWS ? min_i32(focus + ROWS, ITEMS - 1) : focus - ROWS;
    }
    app->title_focus = input.row != NO_ROW ? input.row : focus;
    if (input.command == COMMAND_BACK) {
        app->title_focus = ITEMS - 1;
    } else if (input.command == COMMAND_ACCEPT) {
        MENU[app->title_focus].open(app);
    }
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    box_t page = ui->page.box;
    box_t footer = box_inset(box_cut_bottom(&page, FOOTER_HEIGHT + 6), 12, 2);
    page = box_around(box_centre(page), page.w, 440);

    char name[] = PRODUCT_NAME;
    text_to_upper(name);
    label_draw(&ui->canvas, box_inset(box_cut_top(&page, 88), 20, 0),
               (style_t){54, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}, name);
    box_cut_top(&page, 8);
    title_animation_draw(ui, box_cut_top(&page, 46));
    box_cut_top(&page, 30);
    box_t menu = box_cut_top(&page, ROWS * ITEM_HEIGHT);
    double width = fmin(COLUMN_WIDTH, menu.w / 2 - 4);
    for (int32_t item = 0; item < ITEMS; item++) {
        box_t cell = {box_centre(menu).x - (item < ROWS ? width : 0),
                      menu.y + (item % ROWS) * ITEM_HEIGHT, width, ITEM_HEIGHT};
        widget_button(ui, box_inset(cell, 5, 3), MENU[item].text, item, item == app->title_focus);
    }
    label_draw(&ui->canvas, box_inset(page, 12, 0),
               (style_t){10, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN},
               MENU[app->title_focus].help);

    const hint_t hints[] = {
        {COMMAND_DOWN, "Move"}, {COMMAND_ACCEPT, "Choose"}, {COMMAND_FULL_SCREEN, "Full screen"}};
    widget_hints(ui, footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
    label_draw(&ui->canvas, footer, (style_t){8, COLOUR_EDGE, ALIGN_RIGHT, WEIGHT_PLAIN},
               PRODUCT_VERSION);
}

const screen_t TITLE_SCREEN = {"menu", take_input, draw};
