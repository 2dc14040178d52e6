/* A tournament's room before its match, for its two players and for watchers. */
#include "client/app/app.h"
#include "client/app/lobby_text.h"
#include "client/app/screens/seats.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"
#include "client/render/draw/palette.h"

#include <string.h>

/* The screen comes unasked, so a key that was meant for the last one must not start the match. */
#define SURPRISE_SECONDS 0.5

enum { READY, TABLE, ACTIONS, BUTTON_HEIGHT = 34 };

static bool is_ready(const scene_t *scene)
{
    return scene->room.seats[scene->local_seats[0]].wants_rematch;
}

static void take_input(app_t *app, ui_input_t input)
{
    const scene_t *scene = &app->connection.scene;
    int32_t *focus = &app->online.waiting_focus;
    if (!tournament_flow_is_seated(scene) ||
        app->ui.seconds - app->screen_since < SURPRISE_SECONDS) {
        return;
    }
    *focus = rows_step(*focus, ACTIONS, input);
    if (input.command == COMMAND_ACCEPT && *focus == READY) {
        (is_ready(scene) ? server_connection_unready
                         : server_connection_ask_rematch)(&app->connection);
    } else if (input.command == COMMAND_ACCEPT || input.command == COMMAND_SCORES) {
        *focus = READY;
        tournament_flow_open_table(app, scene->room.tournament);
    }
}

/* NULL for a watcher, and for whoever took the seat back on a new link. */
static const tournament_call_t *call_of(const scene_t *scene)
{
    const tournament_call_t *call = &scene->tournaments.call;
    return strcmp(call->room, scene->room.name) == 0 ? call : NULL;
}

static phrase_t outlook(const scene_t *scene, const tournament_call_t *call)
{
    if (!call) {
        return phrase("It starts when both players are ready, or when the time to come is up.");
    }
    phrase_t left = describe_time_left(call->left_ms);
    bool is_alone = scene->room.seats[scene->local_seats[0] == 0].state != SEAT_PRESENT;
    if (call->left_ms == 0) {
        return phrase("The time to come is up. One moment…");
    }
    return is_alone
               ? phrase("%s has %s to come. If they do not, you win.", call->opponent, left.text)
               : phrase("It starts when you are both ready, or in %s at the latest.", left.text);
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const scene_t *scene = &app->connection.scene;
    const room_info_t *room = &scene->room;
    const tournament_call_t *call = call_of(scene);
    bool plays = tournament_flow_is_seated(scene);
    panes_t panes = layout_panes(ui->page);
    widget_heading(ui, panes.heading, plays ? "Your match is ready" : "A tournament's match");
    label_printf(&ui->canvas, box_cut_top(&panes.list, 22),
                 (style_t){10, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN}, "%s%s",
                 call ? phrase("Round %d · ", call->round).text : "",
                 describe_tournament_title(room->tournament, call ? call->title : "").text);
    if (call) {
        label_printf(&ui->canvas, box_cut_top(&panes.list, 38),
                     (style_t){16, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD}, "You play %s",
                     call->opponent);
    }
    box_cut_top(&panes.list, 6);
    seats_draw(ui, &panes.list, scene);
    const char *const labels[ACTIONS] = {is_ready(scene) ? "Not ready yet" : "Ready", "The table"};
    for (int32_t row = ACTIONS - 1; row >= 0 && plays; row--) {
        widget_button(ui, box_inset(box_cut_bottom(&panes.list, BUTTON_HEIGHT), 0, 3), labels[row],
                      row, row == app->online.waiting_focus);
    }
    label_wrap(&ui->canvas, box_inset(panes.list, 2, 8),
               (style_t){12, COLOUR_WARNING, ALIGN_LEFT, WEIGHT_PLAIN}, outlook(scene, call).text);
    label_wrap(
        &ui->canvas, panes.help, (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN},
        phrase("%s · %s", match_text_settings(&room->settings).text, match_text_stakes(room).text)
            .text);
    label_draw(&ui->canvas, widget_maze(ui, panes.picture, scene->maze),
               (style_t){10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN}, room->settings.maze);
    const hint_t hints[] = {{COMMAND_DOWN, plays ? "Move" : NULL},
                            {COMMAND_ACCEPT, plays ? "Choose" : NULL},
                            {COMMAND_BACK, "Leave"}};
    widget_hints(ui, panes.footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
}

const screen_t FIXTURE_SCREEN = {"match ready", take_input, draw};
