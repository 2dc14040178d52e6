/* A server's tournaments, those that are not over first. */
#include "client/app/app.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"
#include "client/render/draw/palette.h"

enum { ROW_HEIGHT = 46, PAGER = LISTED_TOURNAMENTS_MAX };

static void turn_page(tournament_flow_t *entrant, const tournament_list_t *list, int32_t step)
{
    int32_t first = step > 0 ? list->next : entrant->list_first - LISTED_TOURNAMENTS_MAX;
    entrant->list_first = max_i32(0, first);
    entrant->list_focus = 0;
}

static void take_input(app_t *app, ui_input_t input)
{
    tournament_flow_t *entrant = &app->online.entrant;
    const tournament_list_t *list = &app->connection.scene.tournaments.list;
    if (input.command == COMMAND_BACK) {
        entrant->list_first = 0;
        app_resume(app);
    } else if (input_across(input) || input_onward(input)) {
        turn_page(entrant, list, input_across(input) + input_onward(input));
    } else if (list->count > 0 && input.row != PAGER) {
        entrant->list_focus = rows_step(entrant->list_focus, list->count, input);
        if (input.command == COMMAND_ACCEPT) {
            tournament_flow_open_table(app, list->items[entrant->list_focus].id);
        }
    }
}

static void draw_item(ui_t *ui, box_t box, const tournament_summary_t *item)
{
    bool is_over = tournament_state_is_over(item->state);
    bool concerns =
        !is_over && (item->own_entry == ENTRY_MADE || item->own_entry == ENTRY_POSSIBLE);
    const char *tag = concerns ? item->own_entry == ENTRY_MADE ? "YOU ARE IN" : "OPEN"
                      : item->state == TOURNAMENT_RUNNING ? "LIVE"
                                                          : "";
    box_t top = box_cut_top(&box, 20);
    top.w -= 10 + label_draw(&ui->canvas, top,
                             (style_t){9, concerns ? COLOUR_ACCENT : COLOUR_INFO, ALIGN_RIGHT,
                                       WEIGHT_BOLD},
                             tag);
    label_draw(&ui->canvas, top,
               (style_t){11, is_over ? COLOUR_QUIET : COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD},
               describe_tournament_title(item->id, item->terms.title).text);
    label_draw(&ui->canvas, box, (style_t){8, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN},
               describe_tournament_state(item).text);
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    tournament_flow_t *entrant = &app->online.entrant;
    const tournament_scene_t *news = &app->connection.scene.tournaments;
    const tournament_list_t *list = &news->list;
    panes_t panes = layout_panes(ui->page);
    box_t body = {panes.heading.x, panes.list.y, panes.heading.w, panes.help.y - panes.list.y - 6};
    bool has_pages = list->next || entrant->list_first;
    if (has_pages) {
        widget_choice(ui, box_inset(box_cut_right(&panes.heading, 120), 0, 10),
                      phrase("Page %d", entrant->list_first / LISTED_TOURNAMENTS_MAX + 1).text,
                      PAGER, true);
    }
    widget_heading(ui, panes.heading, "Tournaments");
    int32_t focus = min_i32(entrant->list_focus, list->count - 1);
    if (list->count == 0) {
        rows_draw_none(ui, body,
                       news->list_serial ? "There are none yet. The server's host can make one "
                                           "with pacbattle-tool."
                                         : "");
    } else {
        label_wrap(&ui->canvas, panes.help, (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN},
                   match_text_settings(&list->items[focus].terms.settings).text);
    }
    rows_sight_t sight =
        rows_scroll(ui, body, ROW_HEIGHT, 0, list->count, focus, &entrant->list_first_shown);
    for (int32_t row = sight.first; row < sight.end; row++) {
        box_t box = box_inset(box_cut_top(&sight.box, ROW_HEIGHT), 0, 2);
        draw_item(ui, box_inset(rows_draw_row(ui, box, row, row == focus), 0, 3),
                  &list->items[row]);
    }
    const hint_t hints[] = {{COMMAND_DOWN, list->count > 1 ? "Move" : NULL},
                            {COMMAND_RIGHT, has_pages ? "Page" : NULL},
                            {COMMAND_ACCEPT, list->count ? "Open" : NULL},
                            {COMMAND_BACK, "Lobby"}};
    widget_hints(ui, panes.footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
}

const screen_t TOURNAMENTS_SCREEN = {"tournaments", take_input, draw};
