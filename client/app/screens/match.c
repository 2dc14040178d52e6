/* A running match. Steering does not come through here: it goes straight to the session. */
#include "client/app/app.h"
#include "client/render/draw/palette.h"
#include "client/render/match/hud.h"
#include "client/render/match/match_view.h"
#include "client/render/match/net_overlay.h"
#include "client/render/match/quiz_panel.h"

static bool may_pause(const scene_t *scene)
{
    return scene->local_count > 0 && match_text_other_players(scene) == 0;
}

static void take_input(app_t *app, ui_input_t input)
{
    const scene_t *scene = &app->connection.scene;
    bool paused = scene->room.pause == PAUSE_ASKED;
    if (input.command == COMMAND_MINDS && scene->room.rated) {
        app_toast(app, COLOUR_WARNING, "In a rated match the ghosts' minds wait for the replay.");
    } else if (input.command == COMMAND_MINDS) {
        app->shows_minds = world_camera_turn_page(&app->world_camera, scene, app->shows_minds);
        server_connection_ask_minds(&app->connection, app->shows_minds);
    } else if (input.command == COMMAND_NETWORK) {
        app->shows_network = !app->shows_network;
    } else if (input.command == COMMAND_PAUSE && !may_pause(scene)) {
        app_toast(app, COLOUR_WARNING, "A match cannot be paused while others play it elsewhere.");
    } else if (input.command == COMMAND_PAUSE || (input.command == COMMAND_ACCEPT && paused)) {
        server_connection_ask_pause(&app->connection, !paused);
    } else if (input_number(input) != NO_ROW) {
        world_camera_choose_seat(&app->world_camera, scene, input_number(input));
    } else if (input_onward(input) || (input_across(input) && scene->local_count < 2)) {
        world_camera_step(&app->world_camera, scene, input_onward(input) + input_across(input));
    }
}

static void draw_footer(app_t *app, box_t box)
{
    const scene_t *scene = &app->connection.scene;
    const canvas_t *canvas = &app->ui.canvas;
    style_t style = {8, COLOUR_QUIET, ALIGN_RIGHT, WEIGHT_PLAIN};
    if (emotes_are_open(&app->connection.room_extras.emotes, app->ui.seconds)) {
        emotes_draw_list(&app->connection.room_extras.emotes, &app->ui, box);
        return;
    }
    box = box_inset(box, 3, 0);
    if (scene->room.watchers > 0) {
        box.w -= label_printf(canvas, box, style, "%d watching", scene->room.watchers) + 12;
    }
    if (scene->net.poor) {
        style.colour = COLOUR_WARNING;
        box.w -= label_draw(canvas, box, style, "Poor connection") + 12;
    }
    const hint_t hints[] = {{COMMAND_BACK, "Leave"},
                            {scene->local_count < 2 ? COMMAND_RIGHT : COMMAND_NEXT,
                             world_camera_may_choose(scene) ? "Follow" : NULL},
                            {COMMAND_PAUSE, may_pause(scene) ? "Pause" : NULL},
                            {COMMAND_MINDS, scene->room.rated ? NULL : "Minds"},
                            {COMMAND_EMOTE, scene->local_count > 0 ? "Say" : NULL},
                            {COMMAND_NETWORK, "Network"}};
    widget_hints(&app->ui, box, ALIGN_LEFT, hints, COUNT_OF(hints));
}

static void draw_pause(app_t *app, const match_layout_t *layout)
{
    const canvas_t *canvas = &app->ui.canvas;
    const scene_t *scene = &app->connection.scene;
    headline_t line = match_text_pause(scene);
    colour_t colour = scene->room.pause == PAUSE_ABSENCE ? COLOUR_WARNING : COLOUR_INFO;
    /* The board stays in sight for whoever paused to explain it, or is about to play on. */
    if (scene->room.pause == PAUSE_RESUMING ||
        (scene->room.pause == PAUSE_ASKED && app->shows_minds)) {
        box_t strip =
            box_around(box_centre(layout->header), layout->header.w * 0.46, layout->header.h);
        canvas_panel(canvas, strip, COLOUR_PANEL, colour);
        label_printf(canvas, box_inset(strip, 8, 0),
                     (style_t){11, colour, ALIGN_CENTRE, WEIGHT_BOLD}, "%s%s%s", line.title.text,
                     line.detail.text[0] ? " · " : "", line.detail.text);
    } else {
        canvas_fill(canvas, layout->board, colour_fade(COLOUR_NIGHT, 0.55));
        widget_banner(canvas, box_centre(layout->board),
                      (banner_t){line.title.text, line.detail.text, colour, 0});
    }
}

static bool has_quiz(const scene_t *scene)
{
    const settings_t *settings = &scene->room.settings;
    return settings->mode == MODE_BATTLE && !settings->no_quiz && scene->local_count > 0;
}

/* A question comes a moment before its turn is shown. */
static bool has_fresh_question(const scene_t *scene)
{
    return scene->quiz.has_question && scene->quiz.question.turn >= scene->view.turn;
}

static void draw_quiz(app_t *app, box_t box)
{
    const scene_t *scene = &app->connection.scene;
    const posed_question_t *question = &scene->quiz.question;
    if (!scene->quiz.has_question) {
        if (scene->view.turn > 1 || scene->local_count > 1 || !match_text_is_steering(scene)) {
            return; /* somebody here has waited, so this server asks none */
        }
        canvas_outline(&app->ui.canvas, box, 7, 1, colour_fade(COLOUR_EDGE, 0.6));
        label_wrap(&app->ui.canvas, box_around(box_centre(box), box.w - 40, 50),
                   (style_t){9, COLOUR_QUIET, ALIGN_CENTRE, WEIGHT_PLAIN},
                   "A question appears here while you wait for your turn.");
        return;
    }
    bool fresh = has_fresh_question(scene);
    phrase_t heading = !fresh ? phrase("Last question")
                       : scene->local_count > 1
                           ? phrase("For %s", match_text_name(scene, question->seat))
                           : phrase("While you wait");
    phrase_t stake = question->points ? phrase("%d points", question->points) : phrase("no points");
    canvas_t bright = app->ui.canvas;
    app->ui.canvas = canvas_faded(&bright, fresh ? 1 : 0.6);
    quiz_panel_draw(&app->ui, box, &scene->quiz,
                    (quiz_look_t){heading.text, stake.text, seat_colour(question->seat), 10,
                                  app->connection.room_extras.quiz_focus});
    app->ui.canvas = bright;
}

static void draw(app_t *app)
{
    const canvas_t *canvas = &app->ui.canvas;
    const scene_t *scene = &app->connection.scene;
    match_extras_t extras = {.minds = app->shows_minds && !scene->room.rated,
                             .quiz = has_quiz(scene),
                             .world_camera = &app->world_camera};
    extras.notes = extras.minds && !has_fresh_question(scene);
    match_view_t shown = match_view_draw(canvas, app->ui.page, scene, &app->effects, extras);
    match_layout_t layout = shown.layout;
    if (extras.quiz && !extras.notes) {
        draw_quiz(app, layout.quiz);
    }
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        box_t card = layout.cards[seat];
        if (world_camera_may_choose(scene)) {
            ui_add_hotspot(&app->ui, card, (command_t)(COMMAND_FIRST_NUMBER + seat), NO_ROW);
        }
        emotes_draw_bubble(&app->connection.room_extras.emotes, &app->ui, scene, seat,
                           (vec2f_t){box_centre(card).x, card.y + card.h - 23}, card.w - 6);
    }
    draw_footer(app, layout.footer);
    if (scene->room.pause != PAUSE_NONE) {
        draw_pause(app, &layout);
    } else {
        hud_draw_banner(canvas, &shown.board_canvas, layout.board, scene);
    }
    if (app->shows_network) {
        net_overlay_draw(canvas, (box_t){layout.footer.x, 0, layout.footer.w, layout.footer.y},
                         scene);
    }
}

const screen_t MATCH_SCREEN = {"playing", take_input, draw};
