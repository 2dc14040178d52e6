#include "client/app/screens/result.h"

#include "client/app/tournament_text.h"
#include "client/render/training/opponents.h"

#include <string.h>

/* A player may still be steering when the result appears. So directions count only after the first
 * of these times, and after a pause as long as the second. */
#define STILL_STEERING_SECONDS 1.5
#define STEERING_PAUSE_SECONDS 0.7

enum { SIDE_WIDTH = 200, TALL_SIDE_HEIGHT = 320, SERIES_HEIGHT = 86 };
enum { LEAD_HEIGHT = 56, BUTTON_HEIGHT = 32 };

/* In their order on the screen. The first that is offered leads, and has the focus at first. */
typedef enum {
    ACTION_TABLE,
    ACTION_CLIMB,
    ACTION_REMATCH,
    ACTION_BOTS,
    ACTION_CHANGE,
    ACTION_MAZE,
    ACTION_REPLAY,
    ACTION_SCORES,
    ACTION_LEAVE,
    ACTIONS,
} action_t;

typedef struct {
    screen_t base;
    server_connection_t *connection;
    match_display_t *display;
    tournament_flow_t *tournament;
    bool awaits_replay;
    int32_t focus;        /* an action, or NO_ROW for the one that leads */
    double steered_until; /* the screen's age from which directions count */
} result_screen_t;

static bool may_ask(const scene_t *scene)
{
    return scene_may_speak(scene) && !scene->room.tournament;
}

static bool has_table(const scene_t *scene)
{
    return scene->room.tournament && scene->status == SESSION_JOINED;
}

/* The step above the one that was just beaten, if this room can play it. Otherwise NO_STEP. */
static int32_t next_step(const scene_t *scene)
{
    int32_t beaten = bot_ladder_beaten(scene);
    bool may_climb = scene_may_change_game(scene) && scene->room.settings.bots > 0;
    return may_climb && beaten != NO_STEP && beaten + 1 < LADDER_STEPS ? beaten + 1 : NO_STEP;
}

static void climb(server_connection_t *connection)
{
    settings_t settings = connection->scene.room.settings;
    settings.bot_level = LADDER_LEVELS[next_step(&connection->scene)];
    WITH_SESSION(connection->link, session_change_settings(session, &settings));
    WITH_SESSION(connection->link, session_ask_rematch(session));
}

static void ask_for_replay(result_screen_t *screen)
{
    server_connection_t *connection = screen->connection;
    history_saver_fetch(&connection->history_saver, connection->link);
    screen->awaits_replay = true;
    if (connection->history_saver.fetching) {
        shell_toast(screen->base.shell, COLOUR_INFO, "Fetching the replay…");
    }
}

static next_t update(void *state)
{
    result_screen_t *screen = state;
    const history_saver_t *saver = &screen->connection->history_saver;
    next_t next = STAY;
    if (screen->awaits_replay && !saver->fetching) {
        screen->awaits_replay = false;
        if (saver->replay.size > 0) {
            next.to = SCREEN_REPLAY;
            bytes_add(&next.file, saver->replay.data, saver->replay.size);
        } else if (screen->connection->scene.status == SESSION_FAILED) {
            shell_toast(screen->base.shell, COLOUR_WARNING,
                        "The server has gone, and the replay with it.");
        }
    }
    return next;
}

static const char *rematch_text(const scene_t *scene)
{
    if (scene_is_ready(scene)) {
        return "Waiting…";
    }
    if (scene->room.settings.daily) {
        return "Practise";
    }
    return MODES[scene->room.settings.mode].cooperative ? "Play again" : "Rematch";
}

static const char *leave_text(const result_screen_t *screen)
{
    if (screen->connection->scene.room.settings.daily) {
        return "The table";
    }
    if (!screen->connection->via_lobby) {
        return screen->connection->via_ladder ? "Ladder" : "Menu";
    }
    bool follows_table =
        has_table(&screen->connection->scene) && screen->tournament->model.query.id;
    return follows_table ? "Back" : "Lobby";
}

/* NULL for an action that cannot work now. */
static const char *action_text(const result_screen_t *screen, int32_t action)
{
    const scene_t *scene = &screen->connection->scene;
    bool is_joined = scene->status == SESSION_JOINED;
    /* With nobody left to agree, a bot is the way to play on. */
    bool is_deserted = scene_may_add_bots(scene) && match_text_other_players(scene) == 0;
    bool has_replay =
        screen->connection->history_saver.replay.size > 0 || (scene->result.kept && is_joined);
    const char *scores = MODES[scene->room.settings.mode].rated ? "Leaderboard" : "High scores";
    const char *const texts[ACTIONS] = {
        [ACTION_TABLE] = has_table(scene) ? "The table" : NULL,
        [ACTION_CLIMB] = next_step(scene) != NO_STEP ? "Next opponent" : NULL,
        [ACTION_REMATCH] = may_ask(scene) && !is_deserted ? rematch_text(scene) : NULL,
        [ACTION_BOTS] = scene_may_add_bots(scene) ? "Play with bots" : NULL,
        [ACTION_CHANGE] = scene_may_change_game(scene) ? "Change the game" : NULL,
        [ACTION_MAZE] = scene_may_change_maze(scene) ? scene->room.settings.maze : NULL,
        [ACTION_REPLAY] = has_replay ? "Replay" : NULL,
        [ACTION_SCORES] = is_joined && !scene->room.settings.daily ? scores : NULL,
        [ACTION_LEAVE] = leave_text(screen),
    };
    return texts[action];
}

static int32_t next_action(const result_screen_t *screen, int32_t action, int32_t step)
{
    do {
        action = ring_step(action, step, ACTIONS);
    } while (!action_text(screen, action));
    return action;
}

static int32_t focus_of(const result_screen_t *screen)
{
    return screen->focus != NO_ROW && action_text(screen, screen->focus)
               ? screen->focus
               : next_action(screen, ACTIONS - 1, 1);
}

static next_t carry_out(result_screen_t *screen, int32_t action)
{
    server_connection_t *connection = screen->connection;
    if (!action_text(screen, action)) {
        return STAY;
    }
    screen->awaits_replay = false;
    switch (action) {
    case ACTION_TABLE:
        tournament_flow_choose(screen->tournament, connection->scene.room.tournament);
        return go(MOVE_TO_LOBBY);
    case ACTION_CLIMB:
        climb(connection);
        return STAY;
    case ACTION_REMATCH:
        WITH_SESSION(connection->link, session_ask_rematch(session));
        return STAY;
    case ACTION_BOTS:
        server_connection_start_with_bots(connection);
        return STAY;
    case ACTION_CHANGE:
        screen->focus = NO_ROW; /* the new game is then one press away */
        return go(SCREEN_ROOM_SETTINGS);
    case ACTION_REPLAY:
        ask_for_replay(screen);
        return STAY;
    case ACTION_SCORES:
        return go(SCREEN_SCORES);
    default:
        return go(MOVE_LEAVE);
    }
}

static void take_direction(result_screen_t *screen, ui_input_t input)
{
    double age = screen_age(&screen->base);
    if (input.row == NO_ROW && age < screen->steered_until) {
        screen->steered_until = fmax(screen->steered_until, age + STEERING_PAUSE_SECONDS);
    } else if (input_down(input)) {
        screen->focus = next_action(screen, focus_of(screen), input_down(input));
    } else if (focus_of(screen) == ACTION_MAZE) {
        server_connection_step_maze(screen->connection, input_across(input));
    }
}

/* A click, Space and a pad's button place lures, so one may come as the result appears. */
static bool is_late_lure(const result_screen_t *screen, ui_input_t input)
{
    bool is_lure_key =
        input.command == COMMAND_ACCEPT && (input.by_letter || screen->base.shell->ui.pad_names);
    return (input.row != NO_ROW || is_lure_key) &&
           screen_age(&screen->base) < STEERING_PAUSE_SECONDS;
}

static next_t take_input(void *state, ui_input_t input)
{
    result_screen_t *screen = state;
    if (room_display_emote(screen->display, screen->connection, input,
                           screen->base.shell->ui.seconds)) {
        return STAY;
    }
    if (is_late_lure(screen, input)) {
        return STAY;
    }
    if (input.row != NO_ROW) {
        screen->focus = input.row;
    }
    if (input_down(input) || input_across(input)) {
        take_direction(screen, input);
    }
    switch (input.command) {
    case COMMAND_ACCEPT: /* on the maze, it plays that maze */
        screen->focus = focus_of(screen) == ACTION_MAZE ? NO_ROW : screen->focus;
        return carry_out(screen, focus_of(screen));
    case COMMAND_BACK:
        return carry_out(screen, ACTION_LEAVE);
    case COMMAND_REPLAY:
    case COMMAND_MINDS:
        return carry_out(screen, ACTION_REPLAY);
    case COMMAND_SCORES:
    case COMMAND_PAUSE:
        return carry_out(screen, screen->connection->scene.room.settings.daily ? ACTION_LEAVE
                                                                               : ACTION_SCORES);
    case COMMAND_BOTS:
        return carry_out(screen, ACTION_BOTS);
    default:
        return STAY;
    }
}

/* The table may be a moment behind the result. */
static phrase_t next_in_tournament(const result_screen_t *screen)
{
    const tournament_model_t *model = &screen->tournament->model;
    bool is_fresh = model->is_whole && scene_is_seated_in_tournament(&screen->connection->scene);
    for (int32_t i = 0; i < model->fixture_count; i++) {
        is_fresh &= strcmp(model->fixtures[i].room, screen->connection->scene.room.name) != 0;
    }
    return is_fresh ? describe_prospect(model, tournament_flow_row(screen->tournament,
                                                                   &screen->connection->scene))
                    : phrase("%s", "");
}

static phrase_t next_in_room(const scene_t *scene, bool on_tv)
{
    if (scene->status == SESSION_FAILED) {
        return phrase("No rematch: %s", scene->error.text);
    }
    if (scene->local_count == 0) {
        return phrase("Stay, and you will see the next match%s.", on_tv ? "" : " in this room");
    }
    for (int32_t seat = 0; seat < scene->result.seats; seat++) {
        if (scene->room.seats[seat].state == SEAT_PRESENT &&
            !match_text_is_still_seated(scene, seat)) {
            return phrase("%s has joined, and is ready to play.", match_text_name(scene, seat));
        }
    }
    if (bot_ladder_beaten(scene) == LADDER_STEPS - 1) {
        return phrase("You have beaten the top of the ladder!");
    }
    if (scene->room.settings.daily) {
        return phrase("A new maze comes at midnight UTC.");
    }
    if (match_text_has_free_seat(&scene->room)) {
        return phrase("A seat is free for a new player, or for a bot.");
    }
    return scene_is_ready(scene) ? phrase("Waiting for the others to agree…")
                                 : phrase("Next match: %s", MODE_TITLES[scene->room.settings.mode]);
}

static void draw_series(const canvas_t *canvas, box_t box, const series_t *series)
{
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    box = box_inset(box, 6, 5);
    label_printf(canvas, box_cut_top(&box, 16), style_centred(9, COLOUR_QUIET), "Series%s",
                 series->draws ? phrase(" · %d drawn", series->draws).text : "");
    if (series->seats == 2) {
        label_draw(canvas, (box_t){box.x, box.y, box.w, box.h - 16},
                   style_centred(18, COLOUR_QUIET), ":");
    }
    double width = box.w / series->seats;
    for (int32_t seat = 0; seat < series->seats; seat++) {
        box_t cell = box_inset(box_cut_left(&box, width), 2, 0);
        label_draw(canvas, box_cut_bottom(&cell, 16), style_centred(9, seat_colour(seat)),
                   series->names[seat]);
        label_printf(canvas, cell, (style_t){24, seat_colour(seat), ALIGN_CENTRE, WEIGHT_BOLD},
                     "%d", series->wins[seat]);
    }
}

static void draw_next_opponent(const canvas_t *canvas, box_t box, int32_t step)
{
    const opponent_t *opponent = &OPPONENTS[step];
    canvas_panel(canvas, box, COLOUR_PANEL, opponent->colour);
    box = box_inset(box, 8, 6);
    opponent_draw(canvas, step, box_centre(box_cut_right(&box, 64)), 64, true);
    label_draw(canvas, box_cut_top(&box, 26),
               (style_t){15, opponent->colour, ALIGN_LEFT, WEIGHT_BOLD}, opponent->name);
    label_wrap(canvas, box, style_plain(9, COLOUR_TEXT), phrase("\"%s\"", opponent->boast).text);
}

static void draw_action(const result_screen_t *screen, ui_t *ui, box_t box, int32_t action)
{
    bool focused = action == focus_of(screen);
    box = box_inset(box, 0, 3);
    if (action == ACTION_MAZE) {
        bool is_arena = mode_terrain(screen->connection->scene.room.settings.mode) == TERRAIN_OPEN;
        box = widget_row(ui, box, 44, is_arena ? "Arena" : "Maze", action, focused);
        widget_choice(ui, box, action_text(screen, action), action, focused);
    } else {
        widget_button(ui, box, action_text(screen, action), action, focused);
    }
}

/* On a tall page, the lesser actions stand in two columns. */
static void draw_side(const result_screen_t *screen, ui_t *ui, box_t box)
{
    const server_connection_t *connection = screen->connection;
    const scene_t *scene = &connection->scene;
    if (next_step(scene) != NO_STEP) {
        draw_next_opponent(&ui->canvas, box_cut_top(&box, SERIES_HEIGHT), next_step(scene));
        box_cut_top(&box, 8);
    } else if (connection->series.seats > 0 && !scene->room.tournament) {
        draw_series(&ui->canvas, box_cut_top(&box, SERIES_HEIGHT), &connection->series);
        box_cut_top(&box, 8);
    }
    int32_t lead = next_action(screen, ACTIONS - 1, 1);
    draw_action(screen, ui, box_cut_top(&box, LEAD_HEIGHT), lead);
    phrase_t words = scene->room.tournament
                         ? next_in_tournament(screen)
                         : next_in_room(scene, connection->options.purpose == JOIN_TV);
    const style_t style = style_centred(10, COLOUR_INFO);
    double height = fmax(32, label_wrap_height(&ui->canvas, box.w, style, words.text) + 1);
    label_wrap(&ui->canvas, box_inset(box_cut_top(&box, height + 12), 0, 6), style, words.text);
    int32_t columns = ui->page.tall ? 2 : 1;
    double width = (box.w + 8) / columns;
    for (int32_t action = lead + 1, place = 0; action < ACTIONS; action++) {
        if (action_text(screen, action)) {
            int32_t row = place / columns;
            draw_action(screen, ui,
                        (box_t){box.x + place % columns * width, box.y + row * BUTTON_HEIGHT,
                                width - 8, BUTTON_HEIGHT},
                        action);
            place++;
        }
    }
}

static void draw_hints(const result_screen_t *screen, ui_t *ui, box_t box)
{
    WIDGET_HINTS(
        ui, box, {COMMAND_ACCEPT, "Choose"},
        {ui->pad_names ? COMMAND_MINDS : COMMAND_REPLAY, action_text(screen, ACTION_REPLAY)},
        {ui->pad_names ? COMMAND_PAUSE : COMMAND_SCORES, action_text(screen, ACTION_SCORES)},
        {COMMAND_EMOTE, scene_may_speak(&screen->connection->scene) ? "Say" : NULL},
        {COMMAND_BACK, action_text(screen, ACTION_LEAVE)});
}

static void draw(void *state, ui_t *ui)
{
    result_screen_t *screen = state;
    const emotes_t *emotes = &screen->display->emotes;
    panes_t panes = layout_panes(ui->page);
    box_t box = panes.heading;
    box.h = panes.footer.y - box.y - 6;
    box_t side = ui->page.tall ? box_cut_bottom(&box, TALL_SIDE_HEIGHT)
                               : box_cut_right(&box, SIDE_WIDTH + 14);
    box_cut_top(&side, 12);
    box_cut_left(&side, ui->page.tall ? 0 : 14);
    match_display_draw_result(screen->display, ui, box, &screen->connection->scene,
                              screen_age(&screen->base));
    draw_side(screen, ui, side);
    if (emotes_are_open(emotes, ui->seconds)) {
        emotes_draw_list(emotes, ui, box_around(box_centre(panes.footer), ui->page.box.w - 12, 28));
    } else {
        draw_hints(screen, ui, panes.footer);
    }
}

screen_t *result_screen(server_connection_t *connection, match_display_t *display,
                        tournament_flow_t *tournament)
{
    return SCREEN_NEW(
        result_screen_t,
        .base = {.title = "result",
                 .role = ROLE_SCENE,
                 .update = update,
                 .input = take_input,
                 .draw = draw,
                 .shows_tournament = scene_is_seated_in_tournament(&connection->scene),
                 .reading_seconds = 3,
                 .heard = &connection->scene},
        .connection = connection, .display = display, .tournament = tournament, .focus = NO_ROW,
        .steered_until = STILL_STEERING_SECONDS);
}
