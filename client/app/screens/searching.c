#include "client/app/screens/searching.h"

#include "client/app/screens/seats.h"
#include "client/app/ui/cards.h"

#include <string.h>

enum { BOT_OFFER_SECONDS = 10, OFFERS_MAX = 2, BUTTON_HEIGHT = 32, CARD_HEIGHT = 72 };

/* What can have the focus. The modes' cards come last, by the mode's number. */
enum { ROW_BOT, ROW_FIRST_OFFER, ROW_FIRST_MODE = ROW_FIRST_OFFER + OFFERS_MAX };
enum { ROWS = ROW_FIRST_MODE + MODE_COUNT };

typedef struct {
    screen_t base;
    server_connection_t *connection;
    int32_t focus; /* NO_ROW at first, so that a second press of Enter does not call a bot */
    int32_t offer_count;
    room_info_t offers[OFFERS_MAX];
} searching_screen_t;

static const char *first_player(const room_info_t *room)
{
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        if (room->seats[seat].state == SEAT_PRESENT) {
            return room->seats[seat].name;
        }
    }
    return NULL;
}

static bool fits(const room_info_t *room, const scene_t *scene)
{
    int32_t free_seats = 0;
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        free_seats += room->seats[seat].state == SEAT_EMPTY;
    }
    return free_seats >= scene->local_count && first_player(room) &&
           strcmp(room->name, scene->room.name) != 0;
}

static bool has_row(const searching_screen_t *screen, int32_t row)
{
    const scene_t *scene = &screen->connection->scene;
    int32_t mode = row - ROW_FIRST_MODE;
    return mode < 0
               ? row < ROW_FIRST_OFFER + screen->offer_count
               : mode != scene->room.settings.mode && MODES[mode].seats_max >= scene->local_count;
}

/* Rooms of the mode that was asked for come first. */
static next_t update(void *state)
{
    searching_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    const room_list_t *list = &scene->room_list;
    screen->offer_count = 0;
    for (int32_t pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < list->open_count && screen->offer_count < OFFERS_MAX; i++) {
            bool is_same_mode = list->open[i].settings.mode == scene->room.settings.mode;
            if (is_same_mode == (pass == 0) && fits(&list->open[i], scene)) {
                screen->offers[screen->offer_count++] = list->open[i];
            }
        }
    }
    if (!has_row(screen, screen->focus)) {
        screen->focus = NO_ROW;
    }
    if (screen->focus == NO_ROW && screen_age(&screen->base) >= BOT_OFFER_SECONDS) {
        screen->focus = ROW_BOT;
    }
    return STAY;
}

static next_t take_input(void *state, ui_input_t input)
{
    searching_screen_t *screen = state;
    int32_t step = input_down(input) + input_across(input);
    if (input.row != NO_ROW && has_row(screen, input.row)) {
        screen->focus = input.row;
    } else if (step) {
        do {
            screen->focus =
                screen->focus == NO_ROW ? ROW_BOT : ring_step(screen->focus, step, ROWS);
        } while (!has_row(screen, screen->focus));
    }
    int32_t chosen = input.command == COMMAND_ACCEPT ? screen->focus : NO_ROW;
    if (chosen >= ROW_FIRST_MODE) {
        return (next_t){.to = MOVE_TO_QUICK_MODE, .mode = chosen - ROW_FIRST_MODE};
    }
    if (chosen >= ROW_FIRST_OFFER) {
        return go_to_room(screen->offers[chosen - ROW_FIRST_OFFER].name, true);
    }
    if (chosen == ROW_BOT || input.command == COMMAND_BOTS) {
        server_connection_start_with_bots(screen->connection);
    }
    return STAY;
}

static void draw_buttons(const searching_screen_t *screen, ui_t *ui, box_t box)
{
    box = box_around(box_centre(box), 300, (1 + screen->offer_count) * BUTTON_HEIGHT);
    widget_button(ui, box_inset(box_cut_top(&box, BUTTON_HEIGHT), 0, 2), "Play a bot now", ROW_BOT,
                  screen->focus == ROW_BOT);
    for (int32_t i = 0; i < screen->offer_count; i++) {
        const room_info_t *room = &screen->offers[i];
        widget_button(
            ui, box_inset(box_cut_top(&box, BUTTON_HEIGHT), 0, 2),
            phrase("Join %s for %s", first_player(room), MODE_TITLES[room->settings.mode]).text,
            ROW_FIRST_OFFER + i, screen->focus == ROW_FIRST_OFFER + i);
    }
}

static void draw_modes(const searching_screen_t *screen, ui_t *ui, box_t box)
{
    int32_t count = 0;
    for (int32_t row = ROW_FIRST_MODE; row < ROWS; row++) {
        count += has_row(screen, row);
    }
    for (int32_t mode = 0, place = 0; mode < MODE_COUNT; mode++) {
        int32_t row = ROW_FIRST_MODE + mode;
        bool focused = row == screen->focus;
        if (has_row(screen, row)) {
            card_draw(ui, card_cell(box, place++, count, ui->page.tall ? (count + 1) / 2 : count),
                      (card_t){mode, MODE_TITLES[mode], COMMAND_ACCEPT, row, focused, focused});
        }
    }
}

static void draw(void *state, ui_t *ui)
{
    searching_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    const settings_t *settings = &scene->room.settings;
    const style_t quiet = style_centred(10, COLOUR_QUIET);
    int32_t waited = (int32_t)screen_age(&screen->base);
    panes_t panes = layout_panes(ui->page);
    box_t box = panes_body(&panes);
    label_printf(&ui->canvas, box_cut_right(&panes.heading, 64),
                 (style_t){18, COLOUR_TEXT, ALIGN_RIGHT, WEIGHT_BOLD}, "%d:%02d", waited / 60,
                 waited % 60);
    widget_heading(ui, panes.heading,
                   MODES[settings->mode].cooperative ? "Looking for a partner"
                                                     : "Looking for an opponent");
    seats_draw(ui, &box, scene);
    label_printf(&ui->canvas, box_cut_top(&box, 18), quiet, "%s · %s",
                 match_text_settings(settings).text, match_text_stakes(&scene->room).text);
    draw_modes(screen, ui, box_cut_bottom(&box, ui->page.tall ? 2.6 * CARD_HEIGHT : CARD_HEIGHT));
    label_draw(&ui->canvas, box_cut_bottom(&box, 24), quiet, "Or play something else");
    draw_buttons(screen, ui, box);
    widget_help(ui, panes.help,
                screen->focus >= ROW_FIRST_MODE ? MODE_BLURBS[screen->focus - ROW_FIRST_MODE]
                : screen->focus == ROW_BOT      ? "Keep waiting for a person, or play unrated now."
                                                : "");
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"},
                 {COMMAND_ACCEPT, screen->focus == NO_ROW ? NULL : "Choose"},
                 {COMMAND_BACK, "Cancel"});
}

screen_t *searching_screen(server_connection_t *connection)
{
    return SCREEN_NEW(searching_screen_t,
                      .base = {.title = "searching",
                               .role = ROLE_SCENE,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_LEAVE},
                      .connection = connection, .focus = NO_ROW);
}
