#include "client/app/screens/fixture.h"

#include "client/app/screens/seats.h"
#include "client/app/tournament_text.h"
#include "client/app/ui/rows.h"

#include <string.h>

/* The screen comes unasked, so a key that was meant for the last one must not start the match. */
#define SURPRISE_SECONDS 0.5

enum { READY, TABLE, ACTIONS, BUTTON_HEIGHT = 34 };

typedef struct {
    screen_t base;
    server_connection_t *connection;
    tournament_flow_t *tournament;
    int32_t focus;
} fixture_screen_t;

/* NULL for a watcher, and for whoever took the seat back on a new link. */
static const tournament_call_t *call_of(const scene_t *scene)
{
    const tournament_call_t *call = &scene->tournaments.call;
    return strcmp(call->room, scene->room.name) == 0 ? call : NULL;
}

static bool is_drop_in(const scene_t *scene)
{
    return call_of(scene) && call_of(scene)->format == FORMAT_DROP_IN;
}

static next_t update(void *state)
{
    fixture_screen_t *screen = state;
    bool listens = scene_is_seated_in_tournament(&screen->connection->scene) &&
                   screen_age(&screen->base) >= SURPRISE_SECONDS;
    screen->base.action = listens ? "Choose" : NULL;
    return STAY;
}

static next_t take_input(void *state, ui_input_t input)
{
    fixture_screen_t *screen = state;
    if (!screen->base.action) {
        return STAY;
    }
    screen->focus = rows_step(screen->focus, ACTIONS, input);
    if (input.command == COMMAND_ACCEPT && screen->focus == READY) {
        server_connection_toggle_ready(screen->connection);
    } else if (input.command == COMMAND_ACCEPT || input.command == COMMAND_SCORES) {
        const scene_t *scene = &screen->connection->scene;
        if (input.command == COMMAND_ACCEPT && is_drop_in(scene)) {
            WITH_SESSION(screen->connection->link,
                         session_enter_tournament(session, scene->room.tournament, false));
        }
        screen->focus = READY;
        tournament_flow_choose(screen->tournament, scene->room.tournament);
        return go(SCREEN_TOURNAMENT);
    }
    return STAY;
}

static phrase_t what_comes_next(const scene_t *scene, const tournament_call_t *call)
{
    if (!call) {
        return phrase("It starts when both players are ready, or when the time to come is up.");
    }
    phrase_t left = describe_time_left(call->left_ms);
    bool is_alone = scene->room.seats[scene->local_seats[0] == 0].state != SEAT_PRESENT;
    if (call->left_ms == 0) {
        return phrase("The time to come is up. One moment…");
    }
    return is_alone && !is_drop_in(scene)
               ? phrase("%s has %s to come. If they do not, you win.", call->opponent, left.text)
               : phrase("It starts when you are both ready, or in %s at the latest.", left.text);
}

static void draw(void *state, ui_t *ui)
{
    fixture_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    const room_info_t *room = &scene->room;
    const tournament_call_t *call = call_of(scene);
    bool plays = scene_is_seated_in_tournament(scene);
    panes_t panes = layout_panes(ui->page);
    widget_heading(ui, panes.heading, plays ? "Your match is ready" : "A tournament's match");
    label_printf(&ui->canvas, box_cut_top(&panes.list, 22), style_plain(10, COLOUR_QUIET), "%s%s",
                 call && !is_drop_in(scene) ? phrase("Round %d · ", call->round).text : "",
                 describe_tournament_title(room->tournament, call ? call->title : "").text);
    if (call) {
        label_printf(&ui->canvas, box_cut_top(&panes.list, 38),
                     (style_t){16, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD}, "You play %s",
                     call->opponent);
    }
    box_cut_top(&panes.list, 6);
    seats_draw(ui, &panes.list, scene);
    const char *const labels[ACTIONS] = {scene_is_ready(scene) ? "Not ready yet" : "Ready",
                                         is_drop_in(scene) ? "Take a break" : "The table"};
    for (int32_t row = ACTIONS - 1; row >= 0 && plays; row--) {
        widget_button(ui, box_inset(box_cut_bottom(&panes.list, BUTTON_HEIGHT), 0, 3), labels[row],
                      row, row == screen->focus);
    }
    label_wrap(&ui->canvas, box_inset(panes.list, 2, 8), style_plain(12, COLOUR_WARNING),
               what_comes_next(scene, call).text);
    widget_help(
        ui, panes.help,
        phrase("%s · %s", match_text_settings(&room->settings).text, match_text_stakes(room).text)
            .text);
    label_draw(&ui->canvas, widget_maze(ui, panes.picture, scene->maze),
               style_centred(10, COLOUR_TEXT), room->settings.maze);
    WIDGET_HINTS(ui, panes.footer, {COMMAND_DOWN, plays ? "Move" : NULL},
                 {COMMAND_ACCEPT, plays ? "Choose" : NULL}, {COMMAND_BACK, "Leave"});
}

screen_t *fixture_screen(server_connection_t *connection, tournament_flow_t *tournament)
{
    return SCREEN_NEW(fixture_screen_t,
                      .base = {.title = "match ready",
                               .role = ROLE_SCENE,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_LEAVE,
                               .heard = &connection->scene},
                      .connection = connection, .tournament = tournament);
}
