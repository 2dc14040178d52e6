#include "client/app/screens/waiting.h"

#include "client/app/lobby_text.h"
#include "client/app/screens/seats.h"
#include "client/app/ui/rows.h"

enum { BUTTON_HEIGHT = 30, INVITATION_HEIGHT = 220, ACTIONS_MAX = 5 };
enum { MOTD_HEIGHT_MIN = 16, ACTIONS_WIDTH = 176, INVITATION_WIDTH = 256, GAP = 10 };

typedef struct {
    const char *text;
    destination_t to;
    void (*ask)(server_connection_t *connection); /* or NULL */
} room_action_t;

typedef struct {
    screen_t base;
    server_connection_t *connection;
    int32_t focus;
} waiting_screen_t;

static int32_t list_actions(const waiting_screen_t *screen, room_action_t actions[ACTIONS_MAX])
{
    const server_connection_t *connection = screen->connection;
    const scene_t *scene = &connection->scene;
    int32_t count = 0;
    if (scene->local_count > 0 && connection->options.readies_by_hand) {
        actions[count++] = (room_action_t){scene_is_ready(scene) ? "Not ready yet" : "Ready",
                                           MOVE_NONE, server_connection_toggle_ready};
    }
    if (scene_may_change_game(scene)) {
        actions[count++] = (room_action_t){"Change the game", SCREEN_ROOM_SETTINGS, NULL};
    }
    if (scene_may_add_bots(scene)) {
        actions[count++] =
            (room_action_t){"Start with bots", MOVE_NONE, server_connection_start_with_bots};
    }
    actions[count++] = (room_action_t){"Scores", SCREEN_SCORES, NULL};
    if (!connection->via_lobby && !server_connection_is_offline(connection)) {
        actions[count++] = (room_action_t){"Go to the lobby", MOVE_TO_LOBBY, NULL};
    }
    return count;
}

static next_t take_input(void *state, ui_input_t input)
{
    waiting_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    room_action_t actions[ACTIONS_MAX];
    int32_t *focus = &screen->focus;
    *focus = rows_step(*focus, list_actions(screen, actions), input);
    if (input.command == COMMAND_ACCEPT) {
        if (actions[*focus].ask) {
            actions[*focus].ask(screen->connection);
        }
        return go(actions[*focus].to);
    }
    if (input.command == COMMAND_COPY) {
        invite_copy(&screen->connection->invite, screen->base.shell);
    } else if (input.command == COMMAND_SCORES) {
        return go(SCREEN_SCORES);
    } else if (input.command == COMMAND_BOTS && scene_may_add_bots(scene)) {
        server_connection_start_with_bots(screen->connection);
    } else if (input_across(input) && scene_may_change_maze(scene)) {
        server_connection_step_maze(screen->connection, input_across(input));
    }
    return STAY;
}

static void draw_invitation(waiting_screen_t *screen, ui_t *ui, box_t box)
{
    const canvas_t *canvas = &ui->canvas;
    const invite_t *invite = &screen->connection->invite;
    const style_t small = style_centred(9, COLOUR_QUIET);
    ui_add_hotspot(ui, box, COMMAND_COPY, NO_ROW);
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_INFO);
    box = box_inset(box, 8, 6);
    /* A long link is of no use cut short. */
    style_t style = {10, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD};
    phrase_t link = invite_link_to_type(invite);
    style.size *= fmin(1, box.w / label_width(canvas, style, link.text));
    label_draw(canvas, box_cut_bottom(&box, 22), style, link.text);
    if (invite->state == INVITE_OPEN) {
        widget_qr_code(canvas, box_cut_left(&box, fmin(box.h, box.w * 0.52)), &invite->code);
        box_cut_left(&box, 6);
    }
    WIDGET_HINTS(ui, box_cut_bottom(&box, 24), {COMMAND_COPY, "Copy the link"});
    label_draw(canvas, box_cut_bottom(&box, 32),
               (style_t){17, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_BOLD},
               screen->connection->scene.room.name);
    label_draw(canvas, box_cut_bottom(&box, 14), small, "Room code");
    box_cut_top(&box, 6);
    label_wrap(canvas, box, style_centred(10, COLOUR_TEXT), invite_advice(invite));
}

static void draw_actions(waiting_screen_t *screen, ui_t *ui, box_t *box)
{
    room_action_t actions[ACTIONS_MAX];
    int32_t count = list_actions(screen, actions);
    int32_t focus = min_i32(screen->focus, count - 1);
    for (int32_t row = 0; row < count; row++) {
        box_t button = box_cut_top(box, BUTTON_HEIGHT);
        box_cut_bottom(&button, 4);
        widget_button(ui, button, actions[row].text, row, row == focus);
    }
}

static phrase_t terms(const room_info_t *room)
{
    const settings_t *settings = &room->settings;
    bool names_privacy = room->unrated_reason == UNRATED_PRIVATE;
    return phrase("%s · %s%s%s", match_text_settings(settings).text, match_text_stakes(room).text,
                  settings->no_quiz && MODES[settings->mode].quiz ? " · no quiz" : "",
                  settings->is_private && !names_privacy ? " · private" : "");
}

static void draw(void *state, ui_t *ui)
{
    waiting_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    const room_info_t *room = &scene->room;
    panes_t panes = layout_panes(ui->page);
    box_t body = panes_body(&panes);
    box_t notes = box_inset(box_cut_right(&panes.heading, panes.heading.w * 0.4), 0, 5);
    widget_heading(ui, panes.heading, phrase("Room %s", room->name).text);
    phrase_t watchers =
        room->watchers > 0
            ? phrase("%s%d watching", scene->server_name[0] ? " · " : "", room->watchers)
            : phrase("%s", "");
    label_printf(&ui->canvas, box_cut_top(&notes, 18), style_right(10, COLOUR_QUIET), "%s%s",
                 scene->server_name, watchers.text);
    seats_draw(ui, &body, scene);
    if (!server_connection_is_offline(screen->connection)) {
        label_draw(&ui->canvas, notes, style_right(8, COLOUR_QUIET),
                   describe_security(&screen->connection->security));
        box_t invitation = ui->page.tall ? box_cut_bottom(&body, INVITATION_HEIGHT + GAP)
                                         : box_cut_right(&body, INVITATION_WIDTH + GAP);
        (ui->page.tall ? box_cut_top : box_cut_left)(&invitation, GAP);
        draw_invitation(screen, ui, invitation);
    }
    box_t actions = box_cut_left(&body, ACTIONS_WIDTH);
    box_cut_left(&body, GAP);
    draw_actions(screen, ui, &actions);
    if (actions.h >= MOTD_HEIGHT_MIN) {
        label_wrap(&ui->canvas, box_inset(actions, 2, 2), style_plain(9, COLOUR_INFO), scene->motd);
    }
    widget_help(ui, panes.help,
                phrase("%s. It starts when every seat is taken and ready.", terms(room).text).text);

    box_t caption = widget_maze(ui, body, scene->maze);
    bool chooses = scene_may_change_maze(scene);
    if (chooses) {
        widget_choice(ui, caption, room->settings.maze, NO_ROW, true);
    } else {
        label_draw(&ui->canvas, caption, style_centred(10, COLOUR_TEXT), room->settings.maze);
    }
    WIDGET_HINTS(ui, panes.footer, {COMMAND_ACCEPT, "Choose"},
                 {COMMAND_BOTS, scene_may_add_bots(scene) ? "Start with bots" : NULL},
                 {COMMAND_RIGHT, chooses ? "Maze" : NULL},
                 {COMMAND_BACK, screen->connection->via_lobby ? "Lobby" : "Leave"});
}

screen_t *waiting_screen(server_connection_t *connection)
{
    return SCREEN_NEW(waiting_screen_t,
                      .base = {.title = "waiting",
                               .role = ROLE_SCENE,
                               .input = take_input,
                               .draw = draw,
                               .on_back = MOVE_LEAVE,
                               .heard = &connection->scene},
                      .connection = connection);
}
