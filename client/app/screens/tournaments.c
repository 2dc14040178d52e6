#include "client/app/screens/tournaments.h"

#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"

enum { ROW_HEIGHT = 46, BUTTON_HEIGHT = 36, PAGER = LISTED_TOURNAMENTS_MAX + 1 };

#define HOST_WORDS "Host a tournament"

typedef struct {
    screen_t base;
    const tournament_scene_t *news;
    tournament_flow_t *tournament;
    int32_t focus, first_shown; /* the button comes after the last row */
} tournaments_screen_t;

static void open_screen(void *state)
{
    tournament_flow_choose(((tournaments_screen_t *)state)->tournament, 0);
}

static next_t update(void *state)
{
    tournaments_screen_t *screen = state;
    screen->base.action = screen->focus < screen->news->list.count ? "Open" : HOST_WORDS;
    return STAY;
}

static next_t take_input(void *state, ui_input_t input)
{
    tournaments_screen_t *screen = state;
    const tournament_list_t *list = &screen->news->list;
    int32_t *first = &screen->tournament->list_first;
    if (input.command == COMMAND_BACK) {
        *first = 0;
        return go(MOVE_BACK);
    }
    int32_t step = input_across(input) + input_onward(input);
    if (step) {
        *first = max_i32(0, step > 0 ? list->next : *first - LISTED_TOURNAMENTS_MAX);
        screen->focus = 0;
    } else if (input.row != PAGER) {
        screen->focus = rows_step(screen->focus, list->count + 1, input);
        if (input.command == COMMAND_ACCEPT && screen->focus == list->count) {
            return go(SCREEN_NEW_TOURNAMENT);
        }
        if (input.command == COMMAND_ACCEPT) {
            tournament_flow_choose(screen->tournament, list->items[screen->focus].id);
            return go(SCREEN_TOURNAMENT);
        }
    }
    return STAY;
}

static void draw_item(ui_t *ui, box_t box, const tournament_summary_t *item)
{
    bool is_over = tournament_state_is_over(item->state);
    static const char *const OWN_TAGS[ENTRY_STATES] = {
        [ENTRY_POSSIBLE] = "OPEN", [ENTRY_MADE] = "YOU ARE IN", [ENTRY_PAUSED] = "ON A BREAK"};
    bool concerns = !is_over && OWN_TAGS[item->own_entry];
    const char *state_tag = item->state == TOURNAMENT_RUNNING ? "LIVE" : "";
    const char *tag = concerns ? OWN_TAGS[item->own_entry] : state_tag;
    box_t top = box_cut_top(&box, 20);
    top.w -= 10 + label_draw(&ui->canvas, top,
                             (style_t){9, concerns ? COLOUR_ACCENT : COLOUR_INFO, ALIGN_RIGHT,
                                       WEIGHT_BOLD},
                             tag);
    label_draw(&ui->canvas, top,
               (style_t){11, is_over ? COLOUR_QUIET : COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD},
               describe_tournament_title(item->id, item->terms.title).text);
    label_draw(&ui->canvas, box, style_plain(8, COLOUR_QUIET),
               describe_tournament_state(item).text);
}

static void draw(void *state, ui_t *ui)
{
    tournaments_screen_t *screen = state;
    const tournament_scene_t *news = screen->news;
    const tournament_list_t *list = &news->list;
    panes_t panes = layout_panes(ui->page);
    box_t body = {panes.heading.x, panes.list.y, panes.heading.w, panes.help.y - panes.list.y - 6};
    bool has_pages = list->next || screen->tournament->list_first;
    if (has_pages) {
        widget_choice(
            ui, box_inset(box_cut_right(&panes.heading, 120), 0, 10),
            phrase("Page %d", screen->tournament->list_first / LISTED_TOURNAMENTS_MAX + 1).text,
            PAGER, true);
    }
    widget_heading(ui, panes.heading, "Tournaments");
    int32_t focus = min_i32(screen->focus, list->count);
    box_t button = box_cut_bottom(&body, BUTTON_HEIGHT);
    widget_button(ui, box_around(box_centre(button), 220, BUTTON_HEIGHT - 6), HOST_WORDS,
                  list->count, focus == list->count);
    box_cut_bottom(&body, 4);
    if (list->count == 0) {
        rows_draw_none(ui, body, news->list_serial ? "There are none yet." : "");
    }
    if (focus == list->count) {
        widget_help(ui, panes.help, "Only this server's host can make one.");
    } else {
        widget_help(ui, panes.help, match_text_settings(&list->items[focus].terms.settings).text);
    }
    visible_rows_t visible =
        rows_scroll(ui, body, ROW_HEIGHT, 0, list->count, focus, &screen->first_shown);
    for (int32_t row = visible.first; row < visible.end; row++) {
        box_t box = box_inset(box_cut_top(&visible.box, ROW_HEIGHT), 0, 2);
        draw_item(ui, box_inset(rows_draw_row(ui, box, row, row == focus), 0, 3),
                  &list->items[row]);
    }
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, list->count > 0 ? "Move" : NULL},
                 {COMMAND_RIGHT, has_pages ? "Page" : NULL}, {COMMAND_ACCEPT, screen->base.action},
                 {COMMAND_BACK, "Lobby"});
}

screen_t *tournaments_screen(const tournament_scene_t *news, tournament_flow_t *tournament)
{
    return SCREEN_NEW(tournaments_screen_t,
                      .base = {.title = "tournaments",
                               .role = ROLE_PAGE,
                               .open = open_screen,
                               .update = update,
                               .input = take_input,
                               .draw = draw},
                      .news = news, .tournament = tournament);
}
