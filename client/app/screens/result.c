/* How the match ended, and who wants another. */
#include "base/hash.h"
#include "client/app/app.h"
#include "client/app/screens/scores.h"
#include "client/app/tournament_text.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/standings.h"

#include <string.h>

enum { CONFETTI = 44 };
#define STILL_STEERING_SECONDS 1.5

static bool may_speak(const scene_t *scene)
{
    return scene->local_count > 0 && scene->status == SESSION_JOINED;
}

static bool may_ask(const scene_t *scene)
{
    return may_speak(scene) && !scene->room.tournament;
}

static bool has_table(const scene_t *scene)
{
    return scene->room.tournament && scene->status == SESSION_JOINED;
}

static bool has_asked(const scene_t *scene)
{
    return scene->local_count > 0 && scene->room.seats[scene->local_seats[0]].wants_rematch;
}

static void take_input(app_t *app, ui_input_t input)
{
    const scene_t *scene = &app->connection.scene;
    if (input.command == COMMAND_REPLAY || input.command == COMMAND_MINDS) {
        room_extras_watch_replay(app);
    }
    if ((input.command == COMMAND_SCORES || input.command == COMMAND_PAUSE) &&
        scene->status == SESSION_JOINED) {
        scores_open(app);
    }
    if (input.command == COMMAND_ACCEPT && has_table(scene)) {
        tournament_flow_open_table(app, scene->room.tournament);
        lobby_flow_go_to_lobby(app);
    }
    if (!may_ask(scene)) {
        return;
    }
    if (input.command == COMMAND_ACCEPT) {
        server_connection_ask_rematch(&app->connection);
    } else if (input.command == COMMAND_BOTS && match_text_has_free_seat(&scene->room)) {
        server_connection_start_with_bots(&app->connection);
    } else if (input_across(input) && !scene->room.quick &&
               app->ui.seconds - app->screen_since > STILL_STEERING_SECONDS) {
        server_connection_step_maze(&app->connection, input_across(input));
    }
}

static void draw_confetti(const ui_t *ui, int32_t seat)
{
    box_t page = ui->page.box;
    for (int32_t i = 0; i < CONFETTI; i++) {
        double across = hash_below(hash_of(1, i, 0), 1000) / 1000.0;
        double down = hash_below(hash_of(1, i, 1), 1000) / 1000.0;
        int32_t near = i % 3;
        vec2f_t at = {across * page.w + 10 * sin(ui->seconds + i),
                      fmod(down * page.h + ui->seconds * (18 + 14 * near), page.h + 20) - 10};
        double clear_of_words =
            clamp_real((fabs(at.x - page.w / 2) - STANDINGS_WIDTH * 0.42) / 40, 0.25, 1);
        sprite_token(&ui->canvas, seat, at, 7 + 4 * near,
                     colour_fade(seat_colour(seat), (0.25 + 0.2 * near) * clear_of_words));
    }
}

/* Somebody new may have taken the seat since the match. */
static bool is_still_seated(const scene_t *scene, int32_t seat)
{
    const seat_info_t *now = &scene->room.seats[seat];
    return now->state != SEAT_EMPTY && now->state != SEAT_LEFT &&
           strcmp(now->name, scene->result.standings[seat].name) == 0;
}

/* The table may be a moment behind the result. */
static phrase_t tournament_outlook(const app_t *app)
{
    const tournament_model_t *model = &app->online.entrant.model;
    bool is_fresh = model->is_whole && tournament_flow_is_seated(&app->connection.scene);
    for (int32_t i = 0; i < model->fixture_count; i++) {
        is_fresh &= strcmp(model->fixtures[i].room, app->connection.scene.room.name) != 0;
    }
    return is_fresh ? describe_prospect(model, tournament_flow_row(app)) : phrase("%s", "");
}

static phrase_t outlook(const scene_t *scene, bool on_tv)
{
    if (scene->status == SESSION_FAILED) {
        return phrase("No rematch: %s", scene->error.text);
    }
    if (scene->local_count == 0) {
        return phrase("Stay, and you will see the next match%s.", on_tv ? "" : " in this room");
    }
    for (int32_t seat = 0; seat < scene->result.seats; seat++) {
        if (scene->room.seats[seat].state == SEAT_PRESENT && !is_still_seated(scene, seat)) {
            return phrase("%s has joined, and is ready to play.", match_text_name(scene, seat));
        }
    }
    return match_text_has_free_seat(&scene->room)
               ? phrase("A seat is free for a new player, or for a bot.")
           : has_asked(scene) ? phrase("Waiting for the others to agree…")
                              : phrase("%s", "");
}

static void draw_hints(app_t *app, box_t box)
{
    const scene_t *scene = &app->connection.scene;
    bool asks = may_ask(scene);
    const char *again = scene->result.ending == ENDED_TOGETHER ? "Play again" : "Rematch";
    const hint_t hints[] = {
        {COMMAND_ACCEPT, has_table(scene)            ? "The table"
                         : asks && !has_asked(scene) ? again
                                                     : NULL},
        {COMMAND_BOTS, asks && match_text_has_free_seat(&scene->room) ? "Play with bots" : NULL},
        {app->ui.pad_names ? COMMAND_MINDS : COMMAND_REPLAY, scene->result.kept ? "Replay" : NULL},
        {app->ui.pad_names ? COMMAND_PAUSE : COMMAND_SCORES,
         scene->status == SESSION_JOINED ? "Leaderboard" : NULL},
        {COMMAND_EMOTE, may_speak(scene) ? "Say" : NULL},
        {COMMAND_BACK, !app->connection.via_lobby                               ? "Menu"
                       : has_table(scene) && app->online.entrant.model.query.id ? "Back"
                                                                                : "Lobby"}};
    widget_hints(&app->ui, box, ALIGN_CENTRE, hints, COUNT_OF(hints));
}

static void draw(app_t *app)
{
    ui_t *ui = &app->ui;
    const scene_t *scene = &app->connection.scene;
    const emotes_t *emotes = &app->connection.room_extras.emotes;
    standings_t standings = {
        &scene->result, &scene->chart, app->verdict, ui->seconds - app->screen_since, {NULL}};
    for (int32_t seat = 0; seat < scene->result.seats && !scene->room.tournament; seat++) {
        standings.news[seat] = !is_still_seated(scene, seat)           ? "has left"
                               : scene->room.seats[seat].wants_rematch ? "wants a rematch"
                                                                       : NULL;
    }
    if (app->verdict.seat != NO_SEAT) {
        draw_confetti(ui, app->verdict.seat);
    }
    box_t box = box_around(box_centre(ui->page.box), ui->page.box.w - 12,
                           fmin(ui->page.box.h - 12, STANDINGS_HEIGHT_MAX + 80));
    box_t footer = box_cut_bottom(&box, 28);
    box = box_around(box_centre(box), fmin(STANDINGS_WIDTH, box.w - 12), box.h);
    box_t maze = box_around(box_centre(box_cut_bottom(&box, 26)), 260, 22);
    box_t words = box_cut_bottom(&box, 24);
    const style_t style = {10, COLOUR_INFO, ALIGN_CENTRE, WEIGHT_PLAIN};
    if (scene->room.tournament) { /* it has the room of the maze's name too */
        label_wrap(&ui->canvas, (box_t){words.x, words.y + 8, words.w, 42}, style,
                   tournament_outlook(app).text);
    } else {
        label_draw(&ui->canvas, words, style,
                   outlook(scene, app->connection.options.purpose == JOIN_TV).text);
    }
    box_t rows[SEATS_MAX];
    standings_draw(ui, box, &standings, rows);
    for (int32_t seat = 0; seat < scene->result.seats; seat++) {
        vec2f_t point = {rows[seat].x + rows[seat].w * 0.62, box_centre(rows[seat]).y - 16};
        emotes_draw_bubble(emotes, ui, scene, seat, point, rows[seat].w / 4.5);
    }
    if (may_ask(scene) && !scene->room.quick && scene->room.settings.mode != MODE_SWARM) {
        widget_choice(ui, maze,
                      phrase("Next %s: %s",
                             scene->room.settings.mode == MODE_ARENA ? "arena" : "maze",
                             scene->room.settings.maze)
                          .text,
                      NO_ROW, false);
    }
    if (emotes_are_open(emotes, ui->seconds)) {
        emotes_draw_list(emotes, ui, footer);
    } else {
        draw_hints(app, footer);
    }
}

const screen_t RESULT_SCREEN = {"result", take_input, draw};
