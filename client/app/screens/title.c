#include "client/app/screens/title.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/screens/title_animation.h"

enum { ITEM_HEIGHT = 33, COLUMN_WIDTH = 236 };

/* In two columns: the ways to play, and then the rest. */
static const struct {
    const char *text, *help;
    destination_t to;
    purpose_t purpose; /* for SCREEN_SETUP */
} MENU[] = {
    {"Play a bot", "A battle, or any other mode, against the computer.", SCREEN_SETUP, PURPOSE_BOT},
    {"Play online", "Quick matches, rooms, live games and scores on a server.", SCREEN_SERVERS, 0},
    {"Play solo", "The arcade game, a swarm in a huge maze, or an open arena.", SCREEN_SETUP,
     PURPOSE_SOLO},
    {"Daily", "One minute in a new maze every day. Keep your streak going.", MOVE_TO_DAILY, 0},
    {"Two on this keyboard", "Half of the keyboard or a pad each.", SCREEN_SETUP, PURPOSE_PAIR},
    {"Host a game", "Run a game on this computer for friends to join.", SCREEN_SETUP, PURPOSE_HOST},
    {"Join a game", "Go straight to the room of a friend who is hosting.", SCREEN_SETUP,
     PURPOSE_JOIN},

    {"Watch a game", "Follow a room's match live, and see the ghosts think.", SCREEN_SETUP,
     PURPOSE_WATCH},
    {"Replays", "Your own results and personal bests, and every match to watch again.",
     SCREEN_REPLAYS, 0},
    {"Quiz", "Ten questions on the game and its ghosts.", SCREEN_QUIZ, 0},
    {"How to play", "Steering, lures, the ghosts and the modes, in six pages.", SCREEN_HOW_TO, 0},
    {"Settings", "Sound, keys, colours, flashes and your names.", SCREEN_SETTINGS, 0},
    {"Quit", "", MOVE_QUIT, 0},
};

enum { ITEMS = COUNT_OF(MENU), ROWS = (ITEMS + 1) / 2 };

typedef struct {
    screen_t base;
    match_setup_t *setup;
    int32_t focus;
} title_screen_t;

static next_t take_input(void *state, ui_input_t input)
{
    title_screen_t *screen = state;
    int32_t focus = ring_step(screen->focus, input_down(input), ITEMS);
    if (input_across(input)) {
        focus = focus < ROWS ? min_i32(focus + ROWS, ITEMS - 1) : focus - ROWS;
    }
    screen->focus = input.row != NO_ROW ? input.row : focus;
    if (input.command == COMMAND_BACK) {
        screen->focus = ITEMS - 1;
    } else if (input.command == COMMAND_ACCEPT) {
        if (MENU[screen->focus].to == SCREEN_SETUP) {
            match_setup_set_purpose(screen->setup, MENU[screen->focus].purpose);
        }
        return go(MENU[screen->focus].to);
    }
    return STAY;
}

static void draw(void *state, ui_t *ui)
{
    title_screen_t *screen = state;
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
        widget_button(ui, box_inset(cell, 5, 3), MENU[item].text, item, item == screen->focus);
    }
    label_draw(&ui->canvas, box_inset(page, 12, 0), style_centred(10, COLOUR_QUIET),
               MENU[screen->focus].help);

    WIDGET_HINTS(ui, footer, {COMMAND_DOWN, "Move"}, {COMMAND_ACCEPT, "Choose"},
                 {COMMAND_FULL_SCREEN, "Full screen"});
    label_draw(&ui->canvas, footer, style_right(8, COLOUR_EDGE), PRODUCT_VERSION);
}

screen_t *title_screen(match_setup_t *setup)
{
    return SCREEN_NEW(
        title_screen_t,
        .base = {.title = "menu", .role = ROLE_TITLE, .input = take_input, .draw = draw},
        .setup = setup);
}
