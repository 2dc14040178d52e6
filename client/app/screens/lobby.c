#include "client/app/screens/lobby.h"

#include "base/text.h"
#include "client/app/lobby_text.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"

#include <string.h>

enum { MENU_WIDTH = 172, BUTTON_HEIGHT = 32, CARD_HEIGHT = 76, ROOM_HEIGHT = 44 };

static const struct {
    const char *text, *help;
    destination_t to;
} MENU[] = {
    {"Quick match", "Play whoever is waiting with a rating near yours.", MOVE_TO_QUICK_MATCH},
    {"Create a room", "Choose the mode and the rules, for anyone or only for friends.",
     SCREEN_NEW_ROOM},
    {"Join by code", "Go to a friend's room, even a private one.", SCREEN_ROOM_CODE},
    {"TV", "Follow the best live match, and then the next.", MOVE_TO_TV},
    {"Daily challenge", "One minute in the maze that everyone here plays today.", MOVE_TO_DAILY},
    {"Scores", "The leaderboard, the high scores, and every match with its replay.", SCREEN_SCORES},
    {"Tournaments", "Enter one, follow its table and its matches, or host one.",
     SCREEN_TOURNAMENTS},
    {"Change name", "Each name has a rating of its own, and stays yours.", SCREEN_CHANGE_NAME},
};

enum { ACTIONS = COUNT_OF(MENU), FEATURED = ACTIONS + 2 * LISTED_ROOMS_MAX };

typedef struct {
    screen_t base;
    const server_connection_t *connection;
    tournament_flow_t *tournament;
    int32_t action;
    char room[ROOM_NAME_SIZE]; /* the focus, unless empty: it follows a room as the list changes */
    int32_t first_shown;
} lobby_screen_t;

static int32_t room_count(const room_list_t *list)
{
    return list->open_count + list->live_count;
}

/* Rows are the actions, then the open rooms, then the live ones. */
static const room_info_t *room_at(const room_list_t *list, int32_t row)
{
    int32_t place = row - ACTIONS;
    return place < list->open_count ? &list->open[place] : &list->live[place - list->open_count];
}

static bool is_open(const room_list_t *list, int32_t row)
{
    return row - ACTIONS < list->open_count;
}

static int32_t focus_of(const lobby_screen_t *screen)
{
    const room_list_t *list = &screen->connection->scene.room_list;
    for (int32_t row = ACTIONS; row < ACTIONS + room_count(list); row++) {
        if (strcmp(room_at(list, row)->name, screen->room) == 0) {
            return row;
        }
    }
    return screen->action;
}

/* The reader's own, or else one to enter, or else any that is not over. NULL for none. */
static const tournament_summary_t *featured_tournament(const scene_t *scene)
{
    static const int32_t appeal[ENTRY_STATES] = {
        [ENTRY_POSSIBLE] = 1, [ENTRY_MADE] = 2, [ENTRY_PAUSED] = 2};
    const tournament_list_t *list = &scene->tournaments.list;
    const tournament_summary_t *best = NULL;
    for (const tournament_summary_t *item = list->items; item < list->items + list->count; item++) {
        if (!tournament_state_is_over(item->state) &&
            (!best || appeal[item->own_entry] > appeal[best->own_entry])) {
            best = item;
        }
    }
    return best;
}

static next_t take_input(void *state, ui_input_t input)
{
    lobby_screen_t *screen = state;
    const tournament_summary_t *featured = featured_tournament(&screen->connection->scene);
    if (input.row == FEATURED && featured) {
        tournament_flow_choose(screen->tournament, featured->id);
        return go(SCREEN_TOURNAMENT);
    }
    const room_list_t *list = &screen->connection->scene.room_list;
    int32_t focus = rows_step(focus_of(screen), ACTIONS + room_count(list), input);
    if (input_across(input) && room_count(list) > 0) {
        focus = focus < ACTIONS ? ACTIONS + min_i32(screen->first_shown, room_count(list) - 1)
                                : screen->action;
    }
    screen->action = focus < ACTIONS ? focus : screen->action;
    text_copy(screen->room, sizeof screen->room, focus < ACTIONS ? "" : room_at(list, focus)->name);
    if (input.command == COMMAND_SCORES) {
        return go(SCREEN_SCORES);
    }
    if (input.command != COMMAND_ACCEPT) {
        return STAY;
    }
    if (focus >= ACTIONS) {
        return go_to_room(screen->room, is_open(list, focus));
    }
    if (MENU[focus].to == SCREEN_CHANGE_NAME && screen->tournament->has_entered) {
        shell_toast(screen->base.shell, COLOUR_WARNING,
                    "Your place in the tournament stays with your present name.");
    }
    return go(MENU[focus].to);
}

static void draw_room(lobby_screen_t *screen, ui_t *ui, box_t box, int32_t row, bool focused)
{
    const canvas_t *canvas = &ui->canvas;
    const room_list_t *list = &screen->connection->scene.room_list;
    const room_info_t *room = room_at(list, row);
    bool open = is_open(list, row);
    box = box_inset(rows_draw_row(ui, box_inset(box, 0, 2), row, focused), 0, 3);
    box_t top = box_cut_top(&box, 19);
    int32_t taken = 0;
    for (int32_t seat = 0; seat < room->seat_count; seat++) {
        taken += room->seats[seat].state != SEAT_EMPTY;
    }
    top.w -=
        10 + label_draw(canvas, top,
                        (style_t){9, open ? COLOUR_ACCENT : COLOUR_INFO, ALIGN_RIGHT, WEIGHT_BOLD},
                        open ? "JOIN" : "WATCH");
    label_draw(canvas, top, style_plain(10, COLOUR_TEXT), describe_players(room).text);
    phrase_t count = open             ? phrase("%d of %d", taken, room->seat_count)
                     : room->watchers ? phrase("%d watching", room->watchers)
                                      : phrase("live");
    box.w -= 10 + label_draw(canvas, box, style_right(8, COLOUR_QUIET), count.text);
    label_printf(canvas, box, style_plain(8, COLOUR_QUIET), "%s · %s · %s · %s",
                 MODE_TITLES[room->settings.mode], room->settings.maze,
                 match_text_is_rated(room) ? "rated" : "unrated",
                 room->quick ? "quick match" : room->name);
}

static void draw_rooms(lobby_screen_t *screen, ui_t *ui, box_t box, int32_t focus)
{
    const scene_t *scene = &screen->connection->scene;
    const room_list_t *list = &scene->room_list;
    label_printf(&ui->canvas, box_inset(box_cut_top(&box, 20), 2, 0), style_plain(9, COLOUR_QUIET),
                 "%d open room%s · %d live match%s", list->open_total,
                 list->open_total == 1 ? "" : "s", list->live_total,
                 list->live_total == 1 ? "" : "es");
    if (room_count(list) == 0) {
        rows_draw_none(ui, box,
                       scene->room_list_serial ? "Nobody is waiting or playing yet. Be the first!"
                                               : "");
    }
    visible_rows_t visible =
        rows_scroll(ui, box, ROOM_HEIGHT, ACTIONS, room_count(list), focus, &screen->first_shown);
    for (int32_t row = ACTIONS + visible.first; row < ACTIONS + visible.end; row++) {
        draw_room(screen, ui, box_cut_top(&visible.box, ROOM_HEIGHT), row, row == focus);
    }
}

static void draw_person(const lobby_screen_t *screen, ui_t *ui, box_t box)
{
    const canvas_t *canvas = &ui->canvas;
    const person_t *person = &screen->connection->scene.people[0];
    bool guest = person->kind != PLAYER_CLAIMED;
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 10, 8);
    bool pair = screen->connection->scene.people_count > 1;
    label_printf(canvas, box_cut_top(&box, box.h / 2),
                 (style_t){13, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_BOLD}, "%s%s%s", person->name,
                 pair ? " and " : "", pair ? person[1].name : "");
    label_draw(
        canvas, box, style_centred(10, guest ? COLOUR_WARNING : COLOUR_TEXT),
        guest ? "Guest, unrated"
              : as_sentence(describe_person(person->kind, person->rating, person->provisional).text)
                    .text);
}

static void draw_menu(lobby_screen_t *screen, ui_t *ui, box_t box, int32_t focus)
{
    draw_person(screen, ui, box_inset(box_cut_top(&box, CARD_HEIGHT), 0, 6));
    for (int32_t row = 0; row < ACTIONS; row++) {
        box_t button = box_inset(box_cut_top(&box, BUTTON_HEIGHT + (row == 0 ? 10 : 0)), 0, 3);
        widget_button(ui, button, MENU[row].text, row, row == focus);
    }
}

static void draw_motd(const canvas_t *canvas, box_t *body, const char *motd)
{
    const style_t style = style_plain(9, COLOUR_TEXT);
    if (motd[0]) {
        double height = label_wrap_height(canvas, body->w - 20, style, motd) + 1;
        box_t box = box_inset(box_cut_top(body, height + 24), 0, 6);
        canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_INFO);
        label_wrap(canvas, box_inset(box, 10, 6), style, motd);
    }
}

static void draw_featured(ui_t *ui, box_t *body, const tournament_summary_t *item)
{
    if (!item) {
        return;
    }
    box_t box = box_inset(box_cut_top(body, 54), 0, 6);
    bool hovered = ui_add_hotspot(ui, box, COMMAND_ACCEPT, FEATURED);
    canvas_panel(&ui->canvas, box, hovered ? COLOUR_EDGE : COLOUR_PANEL, COLOUR_ACCENT);
    box = box_inset(box, 10, 4);
    label_printf(&ui->canvas, box_cut_top(&box, 18),
                 (style_t){10, COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD}, "%s: %s",
                 item->own_entry == ENTRY_MADE       ? "You are in"
                 : item->own_entry == ENTRY_PAUSED   ? "On a break"
                 : item->own_entry == ENTRY_POSSIBLE ? "Open to enter"
                                                     : "Tournament",
                 describe_tournament_title(item->id, item->terms.title).text);
    label_draw(&ui->canvas, box, style_plain(8, COLOUR_QUIET),
               describe_tournament_state(item).text);
}

static phrase_t help(const lobby_screen_t *screen, int32_t focus)
{
    const scene_t *scene = &screen->connection->scene;
    if (focus >= ACTIONS) {
        const room_info_t *room = room_at(&scene->room_list, focus);
        return phrase("%s · %s", match_text_settings(&room->settings).text,
                      match_text_stakes(room).text);
    }
    bool explains_guest = focus == 0 && screen->connection->security.kind == SECURITY_PLAIN;
    return phrase("%s%s", MENU[focus].help,
                  explains_guest ? " Without encryption you play as a guest." : "");
}

static void draw(void *state, ui_t *ui)
{
    lobby_screen_t *screen = state;
    panes_t panes = layout_panes(ui->page);
    int32_t focus = focus_of(screen);
    const char *address = screen->connection->invite.game;
    box_t link = box_inset(panes.heading, 0, 5);
    const scene_t *scene = &screen->connection->scene;
    widget_heading(ui, box_cut_left(&link, scene->server_name[0] ? link.w * 0.6 : 110),
                   scene->server_name[0] ? scene->server_name : "Lobby");
    label_draw(&ui->canvas, box_cut_top(&link, 18), style_right(10, COLOUR_TEXT), address);
    label_draw(&ui->canvas, link, style_right(8, COLOUR_QUIET),
               describe_security(&screen->connection->security));

    box_t body = panes_body(&panes);
    if (ui->page.tall) {
        draw_menu(screen, ui, box_cut_top(&body, CARD_HEIGHT + ACTIONS * BUTTON_HEIGHT + 16),
                  focus);
    } else {
        draw_menu(screen, ui, box_cut_left(&body, MENU_WIDTH), focus);
        box_cut_left(&body, 16);
    }
    draw_motd(&ui->canvas, &body, scene->motd);
    draw_featured(ui, &body, featured_tournament(scene));
    draw_rooms(screen, ui, body, focus);
    widget_help(ui, panes.help, help(screen, focus).text);
    bool has_rooms = room_count(&screen->connection->scene.room_list) > 0;
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, "Move"},
                 {COMMAND_RIGHT, has_rooms ? "Rooms" : NULL}, {COMMAND_ACCEPT, "Choose"},
                 {COMMAND_BACK, "Menu"});
}

screen_t *lobby_screen(const server_connection_t *connection, tournament_flow_t *tournament)
{
    return SCREEN_NEW(lobby_screen_t,
                      .base = {.title = "lobby",
                               .role = ROLE_SCENE,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_LEAVE,
                               .remembers = true},
                      .connection = connection, .tournament = tournament);
}
