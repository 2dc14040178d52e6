#include "client/app/screens/result.h"

#include "client/app/tournament_text.h"

#include <string.h>

#define STILL_STEERING_SECONDS 1.5

typedef struct {
    screen_t base;
    server_connection_t *connection;
    match_display_t *display;
    tournament_flow_t *tournament;
    bool awaits_replay;
} result_screen_t;

static bool may_ask(const scene_t *scene)
{
    return scene_may_speak(scene) && !scene->room.tournament;
}

static bool has_table(const scene_t *scene)
{
    return scene->room.tournament && scene->status == SESSION_JOINED;
}

static void ask_for_replay(result_screen_t *screen)
{
    server_connection_t *connection = screen->connection;
    if (!connection->scene.result.kept) {
        shell_toast(screen->base.shell, COLOUR_WARNING,
                    connection->scene.result.abandoned
                        ? "An abandoned match has no replay."
                        : "The server kept no replay of this match.");
        return;
    }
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

static next_t take_input(void *state, ui_input_t input)
{
    result_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    if (room_display_emote(screen->display, screen->connection, input,
                           screen->base.shell->ui.seconds)) {
        return STAY;
    }
    if (input.command == COMMAND_BACK) {
        return go(MOVE_LEAVE);
    }
    if (input.command == COMMAND_REPLAY || input.command == COMMAND_MINDS) {
        ask_for_replay(screen);
    }
    if ((input.command == COMMAND_SCORES || input.command == COMMAND_PAUSE) &&
        scene->status == SESSION_JOINED) {
        screen->awaits_replay = false;
        return go(scene->room.settings.daily ? MOVE_LEAVE : SCREEN_SCORES);
    }
    if (input.command == COMMAND_ACCEPT && has_table(scene)) {
        tournament_flow_choose(screen->tournament, scene->room.tournament);
        return go(MOVE_TO_LOBBY);
    }
    if (!may_ask(scene)) {
        return STAY;
    }
    if (input.command == COMMAND_ACCEPT) {
        WITH_SESSION(screen->connection->link, session_ask_rematch(session));
    } else if (input.command == COMMAND_BOTS && match_text_has_free_seat(&scene->room)) {
        server_connection_start_with_bots(screen->connection);
    } else if (input_across(input) && !scene->room.quick && !scene->room.settings.daily &&
               screen_age(&screen->base) > STILL_STEERING_SECONDS) {
        server_connection_step_maze(screen->connection, input_across(input));
    }
    return STAY;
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
    return match_text_has_free_seat(&scene->room)
               ? phrase("A seat is free for a new player, or for a bot.")
           : scene_is_ready(scene) ? phrase("Waiting for the others to agree…")
                                   : phrase("%s", "");
}

static void draw_hints(result_screen_t *screen, ui_t *ui, box_t box)
{
    const scene_t *scene = &screen->connection->scene;
    bool asks = may_ask(scene);
    const char *again = scene->result.ending == ENDED_TOGETHER ? "Play again" : "Rematch";
    if (scene->room.settings.daily) {
        WIDGET_HINTS(
            ui, box, {COMMAND_ACCEPT, asks ? "Practise" : NULL},
            {ui->pad_names ? COMMAND_MINDS : COMMAND_REPLAY, scene->result.kept ? "Replay" : NULL},
            {COMMAND_BACK, "The table"});
        return;
    }
    WIDGET_HINTS(
        ui, box,
        {COMMAND_ACCEPT, has_table(scene)                 ? "The table"
                         : asks && !scene_is_ready(scene) ? again
                                                          : NULL},
        {COMMAND_BOTS, asks && match_text_has_free_seat(&scene->room) ? "Play with bots" : NULL},
        {ui->pad_names ? COMMAND_MINDS : COMMAND_REPLAY, scene->result.kept ? "Replay" : NULL},
        {ui->pad_names ? COMMAND_PAUSE : COMMAND_SCORES,
         scene->status == SESSION_JOINED ? "Leaderboard" : NULL},
        {COMMAND_EMOTE, scene_may_speak(scene) ? "Say" : NULL},
        {COMMAND_BACK, !screen->connection->via_lobby                           ? "Menu"
                       : has_table(scene) && screen->tournament->model.query.id ? "Back"
                                                                                : "Lobby"});
}

static void draw(void *state, ui_t *ui)
{
    result_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    const emotes_t *emotes = &screen->display->emotes;
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 12,
                           fmin(ui->page.box.h - 12, STANDINGS_HEIGHT_MAX + 80));
    box_t footer = box_cut_bottom(&box, 28);
    box = box_around(box_centre(box), fmin(STANDINGS_WIDTH, box.w - 12), box.h);
    box_t maze = box_around(box_centre(box_cut_bottom(&box, 26)), 260, 22);
    box_t words = box_cut_bottom(&box, 24);
    match_display_draw_result(screen->display, ui, box, scene, screen_age(&screen->base));
    const style_t style = style_centred(10, COLOUR_INFO);
    if (scene->room.tournament) { /* it has the room of the maze's name too */
        label_wrap(&ui->canvas, (box_t){words.x, words.y + 8, words.w, 42}, style,
                   next_in_tournament(screen).text);
    } else {
        label_draw(&ui->canvas, words, style,
                   next_in_room(scene, screen->connection->options.purpose == JOIN_TV).text);
    }
    terrain_t terrain = mode_terrain(scene->room.settings.mode);
    if (may_ask(scene) && !scene->room.quick && !scene->room.settings.daily &&
        terrain != TERRAIN_LABYRINTH) {
        widget_choice(ui, maze,
                      phrase("Next %s: %s", terrain == TERRAIN_OPEN ? "arena" : "maze",
                             scene->room.settings.maze)
                          .text,
                      NO_ROW, false);
    }
    if (emotes_are_open(emotes, ui->seconds)) {
        emotes_draw_list(emotes, ui, footer);
    } else {
        draw_hints(screen, ui, footer);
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
        .connection = connection, .display = display, .tournament = tournament);
}
