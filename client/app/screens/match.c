#include "client/app/screens/match.h"

#include "client/render/match/net_overlay.h"
#include "client/render/match/quiz_panel.h"
#include "platform/system.h"

enum { LAST_QUESTION_HEIGHT_MIN = 170 };

typedef struct {
    screen_t base;
    server_connection_t *connection;
    match_display_t *display;
    int32_t quiz_focus;
    int32_t quiz_turn;     /* whose question has that focus */
    match_layout_t layout; /* as last drawn */
    vec2f_t pointer;       /* these two are as in the last frame */
    tile_t lure_cursor;
} match_screen_t;

/* The mouse aims only when it moves, so that it leaves the keys alone while it lies still. Aiming
 * takes the focus off the quiz, so that the next press places a lure. */
static void follow_aim(match_screen_t *screen)
{
    const scene_t *scene = &screen->connection->scene;
    vec2f_t pointer = screen->base.shell->ui.pointer;
    if (vec_length(vec_minus(pointer, screen->pointer)) > 0) {
        WITH_SESSION(screen->connection->link,
                     session_aim_lure(session, layout_tile_at(&screen->layout, pointer)));
    }
    if (!tile_equal(scene->lure_cursor, screen->lure_cursor)) {
        screen->quiz_focus = NO_CHOICE;
    }
    screen->pointer = pointer;
    screen->lure_cursor = scene->lure_cursor;
}

static next_t update(void *state)
{
    match_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    bool asks = quiz_is_open(&scene->quiz);
    screen->base.title = match_text_state(scene);
    screen->base.action = asks ? "Answer" : scene->can_place_lure ? "Lure" : NULL;
    follow_aim(screen);
    if (!asks || screen->quiz_turn != scene->quiz.question.turn) {
        screen->quiz_turn = scene->quiz.question.turn;
        screen->quiz_focus = NO_CHOICE;
    }
    return STAY;
}

/* A toast must be off the board by the end of the countdown. */
static void open_screen(void *state)
{
    shell_t *shell = ((screen_t *)state)->shell;
    shell->toast.until = fmin(shell->toast.until, shell->ui.seconds + TOAST_SECONDS);
    update(state);
}

static next_t take_input(void *state, ui_input_t input)
{
    match_screen_t *screen = state;
    const scene_t *scene = &screen->connection->scene;
    match_display_t *display = screen->display;
    bool paused = scene->room.pause == PAUSE_ASKED;
    if (room_display_emote(display, screen->connection, input, screen->base.shell->ui.seconds)) {
        return STAY;
    }
    if (input.command == COMMAND_BACK) {
        return go(MOVE_LEAVE);
    }
    /* Nobody answers a question that they cannot see: its keys open it first. */
    if (screen->layout.folds_quiz && (input_onward(input) || input_number(input) != NO_ROW)) {
        match_display_toggle_quiz(display, scene);
        return STAY;
    }
    int32_t choice = scene_may_speak(scene)
                         ? quiz_panel_input(&scene->quiz, &screen->quiz_focus, input)
                         : NO_CHOICE;
    if (choice != NO_CHOICE) {
        WITH_SESSION(screen->connection->link, session_answer(session, choice));
    } else if (input.command == COMMAND_MINDS && scene->room.rated) {
        shell_toast(screen->base.shell, COLOUR_WARNING,
                    "In a rated match the ghosts' minds wait for the replay.");
    } else if (input.command == COMMAND_MINDS) {
        display->shows_minds =
            world_camera_turn_page(&display->camera, scene, display->shows_minds);
        WITH_SESSION(screen->connection->link, session_ask_minds(session, display->shows_minds));
    } else if (input.command == COMMAND_NETWORK) {
        display->shows_network = !display->shows_network;
    } else if (input.command == COMMAND_PAUSE && !match_display_may_pause(scene)) {
        shell_toast(screen->base.shell, COLOUR_WARNING,
                    scene->room.solo.is_first_attempt
                        ? "The attempt that counts cannot be paused."
                        : "A match cannot be paused while others play it elsewhere.");
    } else if (input.command == COMMAND_PAUSE || (input.command == COMMAND_ACCEPT && paused)) {
        server_connection_ask_pause(screen->connection, !paused);
    } else if (input.command == COMMAND_ACCEPT) {
        WITH_SESSION(screen->connection->link, session_place_aimed_lure(session, system_now()));
    } else if (input.command == COMMAND_LURE) {
        tile_t tile = layout_tile_at(&screen->layout, screen->base.shell->ui.pointer);
        WITH_SESSION(screen->connection->link, session_place_lure(session, tile, system_now()));
    } else if (input_number(input) != NO_ROW) {
        world_camera_choose_seat(&display->camera, scene, input_number(input));
    } else if (input_onward(input) || (input_across(input) && scene->local_count < 2)) {
        world_camera_step(&display->camera, scene, input_onward(input) + input_across(input));
    }
    return STAY;
}

static void draw_footer(match_screen_t *screen, ui_t *ui, box_t box)
{
    const scene_t *scene = &screen->connection->scene;
    const canvas_t *canvas = &ui->canvas;
    style_t style = style_right(8, COLOUR_QUIET);
    if (emotes_are_open(&screen->display->emotes, ui->seconds)) {
        emotes_draw_list(&screen->display->emotes, ui, box);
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
    phrase_t quiz = phrase(
        "Quiz %s", match_text_prize(scene->quiz.question.points, scene->quiz.question.lures).text);
    const hint_t hints[] = {
        {COMMAND_BACK, "Leave"},
        {COMMAND_NEXT, screen->layout.folds_quiz && quiz_is_open(&scene->quiz) ? quiz.text : NULL},
        {scene->local_count < 2 ? COMMAND_RIGHT : COMMAND_NEXT,
         world_camera_may_choose(scene) ? "Follow" : NULL},
        {COMMAND_PAUSE, match_display_may_pause(scene) ? "Pause" : NULL},
        {COMMAND_MINDS, scene->room.rated ? NULL : "Minds"},
        {COMMAND_EMOTE, scene->local_count > 0 ? "Say" : NULL},
        {COMMAND_NETWORK, "Network"}};
    widget_hints(ui, box, ALIGN_LEFT, hints, COUNT_OF(hints));
}

static void draw_quiz(match_screen_t *screen, ui_t *ui, box_t box)
{
    const scene_t *scene = &screen->connection->scene;
    const posed_question_t *question = &scene->quiz.question;
    bool fresh = match_display_has_fresh_question(scene);
    /* The last question takes no room from the board, so it stays only where there is some. */
    if (!scene->quiz.has_question || (!fresh && box.h < LAST_QUESTION_HEIGHT_MIN)) {
        return;
    }
    phrase_t heading = !fresh ? phrase("Last question")
                       : scene->local_count > 1
                           ? phrase("For %s", match_text_name(scene, question->seat))
                           : phrase("While you wait");
    phrase_t stake = match_text_prize(question->points, question->lures);
    canvas_t bright = ui->canvas;
    ui->canvas = canvas_faded(&bright, fresh ? 1 : 0.6);
    quiz_panel_draw(ui, box, &scene->quiz,
                    (quiz_look_t){heading.text, stake.text[0] ? stake.text : "no points",
                                  seat_colour(question->seat), 10, screen->quiz_focus});
    ui->canvas = bright;
}

static void draw(void *state, ui_t *ui)
{
    match_screen_t *screen = state;
    const canvas_t *canvas = &ui->canvas;
    const scene_t *scene = &screen->connection->scene;
    match_layout_t layout = match_display_draw(screen->display, ui, scene);
    screen->layout = layout;
    if (scene->can_place_lure) {
        ui_add_hotspot(ui, layout.board, COMMAND_LURE, NO_ROW);
    }
    if (match_display_has_quiz(scene) && !layout.folds_quiz &&
        !match_display_has_notes(screen->display, scene)) {
        draw_quiz(screen, ui, layout.quiz);
    }
    draw_footer(screen, ui, layout.footer);
    if (screen->display->shows_network) {
        net_overlay_draw(canvas, (box_t){layout.footer.x, 0, layout.footer.w, layout.footer.y},
                         scene);
    }
}

screen_t *match_screen(server_connection_t *connection, match_display_t *display)
{
    return SCREEN_NEW(match_screen_t,
                      .base = {.title = "playing",
                               .role = ROLE_SCENE,
                               .open = open_screen,
                               .update = update,
                               .input = take_input,
                               .draw = draw,
                               .steers = true,
                               .is_lively = true,
                               .heard = &connection->scene},
                      .connection = connection, .display = display, .quiz_focus = NO_CHOICE);
}
