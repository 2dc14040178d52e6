/* A room before its match: who is there, the maze, and how a friend gets in. */
#include "client/app/app.h"
#include "client/app/lobby_text.h"
#include "client/app/screens/scores.h"
#include "client/app/screens/seats.h"
#include "client/app/ui/rows.h"
#include "client/render/draw/palette.h"

#include <SDL.h>

enum { BUTTON_HEIGHT = 30, INVITATION_HEIGHT = 112, ACTIONS_MAX = 5 };
enum { MOTD_HEIGHT_MIN = 16 };

typedef struct {
    const char *text;
    void (*act)(app_t *app);
} action_t;

static void copy_invitation(app_t *app)
{
    char link[ADDRESS_TEXT_SIZE];
    address_format(&app->connection.invitation, link);
    if (SDL_SetClipboardText(link) == 0) {
        app_toast(app, COLOUR_INFO, "The link is copied. Paste it to a friend.");
    } else {
        app_toast(app, COLOUR_DANGER, phrase("Cannot copy the link: %s", SDL_GetError()).text);
    }
}

static bool is_ready(const scene_t *scene)
{
    return scene->room.seats[scene->local_seats[0]].wants_rematch;
}

static void toggle_ready(app_t *app)
{
    (is_ready(&app->connection.scene) ? server_connection_unready
                                      : server_connection_ask_rematch)(&app->connection);
}

static void start_with_bots(app_t *app)
{
    server_connection_start_with_bots(&app->connection);
}

static int32_t list_actions(const app_t *app, action_t actions[ACTIONS_MAX])
{
    const server_connection_t *connection = &app->connection;
    const scene_t *scene = &connection->scene;
    int32_t count = 0;
    if (scene->local_count > 0 && connection->options.readies_by_hand) {
        actions[count++] = (action_t){is_ready(scene) ? "Not ready yet" : "Ready", toggle_ready};
    }
    if (scene->local_count > 0) {
        actions[count++] = (action_t){"Room settings", lobby_flow_draft_changes};
    }
    if (scene->local_count > 0 && match_text_has_free_seat(&scene->room)) {
        actions[count++] = (action_t){"Start with bots", start_with_bots};
    }
    actions[count++] = (action_t){"Scores", scores_open};
    if (!connection->via_lobby && !server_connection_is_offline(connection)) {
        actions[count++] = (action_t){"Go to the lobby", lobby_flow_go_to_lobby};
    }
    return count;
}

static void take_input(app_t *app, ui_input_t input)
{
    bool playing = app->connection.scene.local_count > 0;
    action_t actions[ACTIONS_MAX];
    int32_t *focus = &app->online.waiting_focus;
    *focus = rows_step(*focus, list_actions(app, actions), input);
    if (input.command == COMMAND_ACCEPT) {
        actions[*focus].act(app);
    } else if (input.command == COMMAND_COPY) {
        copy_invitation(app);
    } else if (input.command == COMMAND_SCORES) {
        scores_open(app);
    } else if (input.command == COMMAND_BOTS && playing) {
        start_with_bots(app);
    } else if (input_across(input) && playing && !app->connection.scene.room.quick) {
        server_connection_step_maze(&app->connection, input_across(input));
    }
}

static void draw_invitation(app_t *app, box_t box)
{
    const canvas_t *canvas = &app->ui.canvas;
    const style_t small = {9, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN};
    char text[ADDRESS_TEXT_SIZE];
    ui_add_hotspot(&app->ui, box, COMMAND_COPY, NO_ROW);
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_INFO);
    box = box_inset(box, 10, 6);
    bool by_code = !app->connection.hosting || app->connection.via_lobby ||
                   app->connection.scene.room.settings.is_private;
    label_draw(canvas, box_cut_top(&box, 20), small,
               by_code                     ? "Friends on this server can join by code"
               : app->connection.reachable ? "Give a friend on your network this address"
                                           : "Only this computer can reach this address");
    widget_hints(&app->ui, box_cut_bottom(&box, 22), ALIGN_CENTRE,
                 &(hint_t){COMMAND_COPY, "Copy the link"}, 1);
    address_format(&app->connection.invitation, text);
    label_draw(canvas, box_cut_bottom(&box, 24), small, text);
    server_connection_format_server(&app->connection, text);
    const char *shown = by_code ? app->connection.invitation.room : text;
    /* A long IPv6 address is of no use cut short. */
    style_t large = {17, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD};
    large.size *= fmin(1, box.w / label_width(canvas, large, shown));
    label_draw(canvas, box, large, shown);
}

static void draw_actions(app_t *app, box_t *box)
{
    action_t actions[ACTIONS_MAX];
    int32_t count = list_actions(app, actions);
    int32_t focus = min_i32(app->online.waiting_focus, count - 1);
    for (int32_t row = count - 1; row >= 0; row--) {
        box_t button = box_cut_bottom(box, BUTTON_HEIGHT);
        box_cut_top(&button, 4);
        widget_button(&app->ui, button, actions[row].text, row, row == focus);
    }
}

static phrase_t terms(const room_info_t *room)
{
    const settings_t *settings = &room->settings;
    bool names_privacy = room->unrated_reason == UNRATED_PRIVATE;
    return phrase("%s · %s%s%s", match_text_settings(settings).text, match_text_stakes(room).text,
                  settings->no_quiz && settings->mode == MODE_BATTLE ? " · no quiz" : "",
                  settings->is_private && !names_privacy ? " · private" : "");
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const scene_t *scene = &app->connection.scene;
    const room_info_t *room = &scene->room;
    bool playing = scene->local_count > 0;
    panes_t panes = layout_panes(ui->page);
    box_t notes = box_inset(box_cut_right(&panes.heading, panes.heading.w * 0.4), 0, 5);
    widget_heading(ui, panes.heading, phrase("Room %s", room->name).text);
    phrase_t audience =
        room->watchers > 0
            ? phrase("%s%d watching", scene->server_name[0] ? " · " : "", room->watchers)
            : phrase("%s", "");
    label_printf(&ui->canvas, box_cut_top(&notes, 18),
                 (style_t){10, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN}, "%s%s", scene->server_name,
                 audience.text);
    if (!server_connection_is_offline(&app->connection)) {
        label_draw(&ui->canvas, notes, (style_t){8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN},
                   describe_security(&app->connection.security));
        draw_invitation(app, box_cut_bottom(&panes.picture, INVITATION_HEIGHT));
        box_cut_bottom(&panes.picture, 8);
    }
    draw_actions(app, &panes.list);
    seats_draw(ui, &panes.list, scene);
    style_t style = {10, COLOUR_QUIET, ALIGN_LEFT, WEIGHT_PLAIN};
    box_t words = box_inset(panes.list, 2, 2);
    double height =
        fmin(words.h, label_wrap_height(&ui->canvas, words.w, style, terms(room).text) + 4);
    label_wrap(&ui->canvas, box_cut_top(&words, height), style, terms(room).text);
    if (words.h >= MOTD_HEIGHT_MIN) {
        label_wrap(&ui->canvas, words, (style_t){9, COLOUR_INFO, ALIGN_LEFT, WEIGHT_PLAIN},
                   scene->motd);
    }
    label_wrap(
        &ui->canvas, panes.help, (style_t){10, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN},
        phrase("%s It starts when every seat is taken and ready.", MODE_BLURBS[room->settings.mode])
            .text);

    box_t caption = widget_maze(ui, panes.picture, scene->maze);
    bool chooses = playing && room->settings.mode != MODE_SWARM;
    if (chooses) {
        widget_choice(ui, caption, room->settings.maze, NO_ROW, true);
    } else {
        label_draw(&ui->canvas, caption, (style_t){10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN},
                   room->settings.maze);
    }
    const hint_t hints[] = {{COMMAND_ACCEPT, "Choose"},
                            {COMMAND_BOTS, playing ? "Start with bots" : NULL},
                            {COMMAND_RIGHT, chooses ? "Maze" : NULL},
                            {COMMAND_BACK, app->connection.via_lobby ? "Lobby" : "Leave"}};
    widget_hints(ui, panes.footer, ALIGN_CENTRE, hints, COUNT_OF(hints));
}

const screen_t WAITING_SCREEN = {"waiting", take_input, draw};
