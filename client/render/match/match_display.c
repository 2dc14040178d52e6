#include "client/render/match/match_display.h"

#include "base/hash.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/banners.h"
#include "client/render/match/lure_overlay.h"
#include "client/render/match/solo_text.h"

#include <string.h>

enum { CONFETTI = 44 };

bool match_display_update(match_display_t *display, const scene_t *scene, double seconds)
{
    effects_update(&display->effects, scene);
    emotes_update(&display->emotes, scene, seconds);
    world_camera_update(&display->camera, scene, seconds);
    bool is_new = scene->has_result && strcmp(display->ended_match, scene->result.match) != 0;
    if (is_new) {
        memcpy(display->ended_match, scene->result.match, MATCH_ID_SIZE);
        display->verdict = solo_text_result(scene, match_text_result(scene));
        display->opened_quiz_turn = 0;
    }
    return is_new;
}

bool match_display_has_match(const scene_t *scene)
{
    return scene->room.state != ROOM_WAITING && scene->has_view && scene->maze;
}

bool match_display_may_pause(const scene_t *scene)
{
    return scene->local_count > 0 && match_text_other_players(scene) == 0 &&
           !scene->room.solo.is_first_attempt;
}

bool match_display_has_quiz(const scene_t *scene)
{
    const settings_t *settings = &scene->room.settings;
    return MODES[settings->mode].quiz && !settings->no_quiz && scene->local_count > 0;
}

bool match_display_has_fresh_question(const scene_t *scene)
{
    return scene->quiz.has_question && scene->quiz.question.turn >= scene->view.turn;
}

void match_display_toggle_quiz(match_display_t *display, const scene_t *scene)
{
    int32_t turn = scene->quiz.question.turn;
    display->opened_quiz_turn = display->opened_quiz_turn == turn ? 0 : turn;
}

static bool has_minds(const match_display_t *display, const scene_t *scene)
{
    return display->shows_minds && !scene->room.rated;
}

bool match_display_has_notes(const match_display_t *display, const scene_t *scene)
{
    return has_minds(display, scene) && !match_display_has_fresh_question(scene);
}

static void draw_pause(const canvas_t *canvas, const match_layout_t *layout, const scene_t *scene,
                       bool shows_minds)
{
    headline_t line = match_text_pause(scene);
    colour_t colour = scene->room.pause == PAUSE_ABSENCE && !scene->room.is_restored
                          ? COLOUR_WARNING
                          : COLOUR_INFO;
    /* The board stays in sight for whoever paused to explain it, or is about to play on. */
    bool is_brief =
        scene->room.pause == PAUSE_RESUMING || (scene->room.pause == PAUSE_ASKED && shows_minds);
    if (is_brief && !scene->awaits_restart) {
        canvas_panel(canvas, layout->header, COLOUR_PANEL, colour);
        label_draw(canvas, box_inset(layout->header, 8, 0),
                   (style_t){11, colour, ALIGN_CENTRE, WEIGHT_BOLD},
                   scene->room.pause == PAUSE_RESUMING ? line.detail.text : line.title.text);
    } else {
        canvas_fill(canvas, layout->board, colour_fade(COLOUR_NIGHT, 0.55));
        widget_banner(canvas, box_centre(layout->board),
                      (banner_t){line.title.text, line.detail.text, colour, 0});
    }
}

match_layout_t match_display_draw(const match_display_t *display, ui_t *ui, const scene_t *scene)
{
    match_extras_t extras = {
        .minds = has_minds(display, scene),
        .notes = match_display_has_notes(display, scene),
        .quiz = match_display_has_quiz(scene) && match_display_has_fresh_question(scene),
        .quiz_gives_way = view_lure_seat(&scene->view) != NO_SEAT &&
                          display->opened_quiz_turn != scene->quiz.question.turn,
        .world_camera = &display->camera};
    match_view_t shown = match_view_draw(&ui->canvas, ui->page, scene, &display->effects, extras);
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        box_t card = shown.layout.cards[seat];
        if (world_camera_may_choose(scene)) {
            ui_add_hotspot(ui, card, (command_t)(COMMAND_FIRST_NUMBER + seat), NO_ROW);
        }
        emotes_draw_bubble(&display->emotes, ui, scene, seat,
                           (vec2f_t){box_centre(card).x, card.y + card.h - 23}, card.w - 6);
    }
    if (scene->awaits_restart ? display->announces_restart : scene->room.pause != PAUSE_NONE) {
        draw_pause(&ui->canvas, &shown.layout, scene, display->shows_minds);
    } else {
        banners_draw(&ui->canvas, &shown.board_canvas, shown.layout.board, scene,
                     &display->effects);
        effects_draw_record(&display->effects, &ui->canvas, shown.layout.board, scene);
        lure_overlay_draw_hint(ui, &shown.layout, scene);
    }
    return shown.layout;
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

void match_display_draw_result(const match_display_t *display, const ui_t *ui, box_t box,
                               const scene_t *scene, double age)
{
    standings_t standings = {&scene->result,   &scene->chart, scene->best_moments,
                             display->verdict, age,           {NULL}};
    for (int32_t seat = 0; seat < scene->result.seats && !scene->room.tournament; seat++) {
        standings.news[seat] = !match_text_is_still_seated(scene, seat) ? "has left"
                               : scene->room.seats[seat].wants_rematch  ? "wants a rematch"
                                                                        : NULL;
    }
    if (display->verdict.seat != NO_SEAT) {
        draw_confetti(ui, display->verdict.seat);
    }
    box_t rows[SEATS_MAX];
    standings_draw(ui, box, &standings, rows);
    for (int32_t seat = 0; seat < scene->result.seats; seat++) {
        vec2f_t point = {rows[seat].x + rows[seat].w * 0.62, box_centre(rows[seat]).y - 16};
        emotes_draw_bubble(&display->emotes, ui, scene, seat, point, rows[seat].w / 4.5);
    }
}
