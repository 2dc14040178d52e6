#include "client/app/screens/title.h"

#include "base/product.h"
#include "base/text.h"
#include "client/app/screens/title_animation.h"
#include "client/app/ui/cards.h"
#include "client/native/ladder_progress.h"

#include <assert.h>

enum { ENTRIES_MAX = 6, ROWS = 2, CARD_WIDTH = 190, CARD_HEIGHT = 118, LOW_CARD_HEIGHT = 78 };

typedef struct {
    const char *text, *help;
    int32_t picture;
    destination_t to;
    purpose_t purpose; /* for SCREEN_SETUP and MOVE_CONNECT */
} entry_t;

/* A wide window shows each menu in columns of two, from the left. */
static const entry_t MAIN_MENU[] = {
    {"Play", "A duel with a bot, the arcade game, or any other mode.", MODE_BATTLE, SCREEN_SETUP,
     PURPOSE_BOT},
    {"Play online", "Quick matches, rooms, live games and scores on a server.", PICTURE_ONLINE,
     SCREEN_SERVERS, 0},
    {"Friends", "Share this keyboard, host a game, or join a friend's.", PICTURE_FRIENDS,
     SCREEN_FRIENDS, 0},
    {"Ladder", "New here? A one-minute lesson, and then ten bots to beat in turn.", PICTURE_LADDER,
     SCREEN_LADDER, 0},
    {"Daily", "One minute in a new maze every day. Keep your streak going.", PICTURE_DAILY,
     MOVE_TO_DAILY, 0},
    {"More", "How to play, your replays, the quiz and the settings.", PICTURE_MORE, SCREEN_MORE, 0},
};

static const entry_t FRIENDS_MENU[] = {
    {"Two on this keyboard", "Half of the keyboard or a pad each.", MODE_COOP, SCREEN_SETUP,
     PURPOSE_PAIR},
    {"Host a game", "Run a game on this computer for friends to join.", PICTURE_HOST, SCREEN_SETUP,
     PURPOSE_HOST},
    {"Join a game", "Go straight to the room of a friend who is hosting.", PICTURE_JOIN,
     SCREEN_SETUP, PURPOSE_JOIN},
    {"Watch a game", "Follow a room's match live, and see the ghosts think.", PICTURE_WATCH,
     SCREEN_SETUP, PURPOSE_WATCH},
    {"Host a tournament", "A club night on this computer, which people join with their phones.",
     PICTURE_TOURNAMENT, MOVE_CONNECT, PURPOSE_HOST},
};

static const entry_t MORE_MENU[] = {
    {"How to play", "Steering, lures, the ghosts and the modes, in six pages.", PICTURE_LESSON,
     SCREEN_HOW_TO, 0},
    {"Replays", "Your own results and personal bests, and every match to watch again.",
     PICTURE_REPLAYS, SCREEN_REPLAYS, 0},
    {"Quiz", "Ten questions on the game and its ghosts.", PICTURE_QUIZ, SCREEN_QUIZ, 0},
    {"Settings", "Sound, keys, colours, flashes and your names.", PICTURE_SETTINGS, SCREEN_SETTINGS,
     0},
};

typedef struct {
    const char *heading, *title;
    const entry_t *entries;
    int32_t count;
} menu_t;

static const menu_t MENUS[DESTINATIONS] = {
    [SCREEN_TITLE] = {PRODUCT_NAME, "menu", MAIN_MENU, COUNT_OF(MAIN_MENU)},
    [SCREEN_FRIENDS] = {"Friends", "friends", FRIENDS_MENU, COUNT_OF(FRIENDS_MENU)},
    [SCREEN_MORE] = {"More", "more", MORE_MENU, COUNT_OF(MORE_MENU)},
};

typedef struct {
    screen_t base;
    const menu_t *menu;
    match_setup_t *setup;
    int32_t focus;
    bool asks_to_quit;
} title_screen_t;

static next_t take_input(void *state, ui_input_t input)
{
    title_screen_t *screen = state;
    int32_t count = screen->menu->count;
    if (input.command == COMMAND_BACK) { /* the other two menus close instead */
        screen->asks_to_quit = !screen->asks_to_quit;
    }
    if (screen->asks_to_quit) {
        return go(input.command == COMMAND_ACCEPT ? MOVE_QUIT : MOVE_NONE);
    }
    int32_t focus = ring_step(screen->focus, input_down(input), count);
    if (!screen->base.shell->ui.page.tall) {
        int32_t column = ring_step(focus / ROWS, input_across(input), (count + ROWS - 1) / ROWS);
        focus = min_i32(column * ROWS + focus % ROWS, count - 1);
    }
    screen->focus = input.row != NO_ROW ? input.row : focus;
    if (input.command != COMMAND_ACCEPT) {
        return STAY;
    }
    const entry_t *entry = &screen->menu->entries[screen->focus];
    match_setup_t *setup = screen->setup;
    if (entry->to == MOVE_CONNECT) {
        match_setup_set_purpose(setup, entry->purpose);
        setup->entrance = JOIN_BROWSE;
        setup->via_lobby = setup->hosts_tournament = true;
    } else if (entry->to == SCREEN_SETUP) {
        setup->ladder_level = ladder_progress_next_level();
        match_setup_set_purpose(setup, entry->purpose == PURPOSE_BOT
                                           ? match_setup_purpose_alone(setup->settings.mode)
                                           : entry->purpose);
    }
    return go(entry->to);
}

static void draw_cards(const title_screen_t *screen, ui_t *ui, box_t box)
{
    int32_t count = screen->menu->count;
    int32_t columns = ui->page.tall ? 1 : (count + ROWS - 1) / ROWS;
    box = box_around(box_centre(box), ui->page.tall ? 2 * CARD_WIDTH : columns * CARD_WIDTH, box.h);
    for (int32_t i = 0; i < count; i++) {
        const entry_t *entry = &screen->menu->entries[i];
        int32_t place = ui->page.tall ? i : i % ROWS * columns + i / ROWS;
        bool focused = i == screen->focus;
        card_draw(ui, card_cell(box, place, count, columns),
                  (card_t){entry->picture, entry->text, COMMAND_ACCEPT, i, focused, focused});
    }
}

static void draw(void *state, ui_t *ui)
{
    title_screen_t *screen = state;
    bool is_main = screen->base.role == ROLE_TITLE;
    double cards = ui->page.tall ? screen->menu->count * LOW_CARD_HEIGHT : ROWS * CARD_HEIGHT;
    box_t page = ui->page.box;
    box_t footer = box_inset(box_cut_bottom(&page, FOOTER_HEIGHT + 6), 12, 2);
    page = box_around(box_centre(page), page.w, cards + 206);

    phrase_t heading = phrase("%s", screen->menu->heading);
    text_to_upper(heading.text);
    label_draw(&ui->canvas, box_inset(box_cut_top(&page, 88), 20, 0),
               (style_t){is_main ? 54 : 36, is_main ? COLOUR_ACCENT : COLOUR_INFO, ALIGN_CENTRE,
                         WEIGHT_NEON},
               heading.text);
    box_cut_top(&page, 8);
    title_animation_draw(ui, box_cut_top(&page, 46));
    box_cut_top(&page, 24);
    draw_cards(screen, ui, box_cut_top(&page, cards));
    label_draw(&ui->canvas, box_inset(page, 12, 0), style_centred(10, COLOUR_QUIET),
               screen->menu->entries[screen->focus].help);

    WIDGET_HINTS(ui, footer, {COMMAND_ACCEPT, "Choose"}, {COMMAND_FULL_SCREEN, "Full screen"},
                 {COMMAND_BACK, is_main ? "Quit" : "Back"});
    label_draw(&ui->canvas, footer, style_right(8, COLOUR_EDGE), PRODUCT_VERSION);
    if (screen->asks_to_quit) {
        widget_question(ui, "Quit?", "The ghosts will wait for you.", "Quit", "Stay");
    }
}

screen_t *title_screen(destination_t id, match_setup_t *setup)
{
    const menu_t *menu = &MENUS[id];
    assert(menu->count > 0 && menu->count <= ENTRIES_MAX);
    return SCREEN_NEW(title_screen_t,
                      .base = {.title = menu->title,
                               .role = id == SCREEN_TITLE ? ROLE_TITLE : ROLE_PAGE,
                               .input = take_input,
                               .draw = draw,
                               .on_back = id == SCREEN_TITLE ? MOVE_NONE : MOVE_BACK},
                      .menu = menu, .setup = setup);
}
