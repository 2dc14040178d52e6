#include "client/render/match/hud.h"

#include "base/numbers.h"
#include "base/text.h"
#include "client/render/draw/accessibility.h"
#include "client/render/draw/fruit.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/draw/world_theme.h"
#include "client/render/match/lure_overlay.h"
#include "client/render/match/race_text.h"
#include "client/render/match/solo_text.h"
#include "client/render/ui/steering_keys.h"

enum { HURRY_SECONDS = 5, LIVES_SHOWN_MAX = 5 };

/* A card that is lower than this has two rows. */
enum { FULL_CARD_HEIGHT = 70 };

static void draw_clock(const canvas_t *canvas, box_t box, const scene_t *scene)
{
    int32_t frames = view_clock_frames(&scene->view);
    int32_t seconds = whole_seconds(frames);
    colour_t colour = seconds <= HURRY_SECONDS ? COLOUR_DANGER : COLOUR_TEXT;
    label_printf(canvas, box_cut_right(&box, 44), (style_t){15, colour, ALIGN_RIGHT, WEIGHT_BOLD},
                 "%d:%02d", seconds / 60, seconds % 60);
    box_t bar = box_inset(box, 3, box.h / 2 - 3);
    canvas_round_box(canvas, bar, 3, COLOUR_EDGE);
    if (frames > 0) {
        double whole = fmax(frames, scene->room.settings.turn_seconds * FRAMES_PER_SECOND);
        canvas_round_box(canvas, box_cut_right(&bar, bar.w * frames / whole), 3, colour);
    }
}

static void draw_status(const canvas_t *canvas, box_t box, const scene_t *scene)
{
    headline_t turn = match_text_turn(scene);
    const mode_info_t *mode = &MODES[scene->room.settings.mode];
    colour_t colour = turn.seat == NO_SEAT ? COLOUR_TEXT : seat_colour(turn.seat);
    bool lit = match_text_is_steering(scene) && mode->hero_rotates;
    if (race_points_needed(scene) > 0 && scene->view.phase != PHASE_COUNTDOWN) {
        turn.title = lit ? phrase("%d TO WIN", race_points_needed(scene))
                         : phrase("%s needs %d", match_text_name(scene, turn.seat),
                                  race_points_needed(scene));
    }
    if (match_text_is_next_soon(scene)) {
        turn.title = phrase("GET READY: YOU'RE NEXT");
        colour = seat_colour(match_text_next_seat(scene));
        canvas_outline(canvas, box, box.h / 2, 1.5,
                       colour_fade(colour, accessibility_pulse(scene->frame / 40)));
    } else if (mode->rivals) {
        turn.title = phrase("VERSUS");
    } else if (lit) {
        canvas_round_box(canvas, box, box.h / 2, colour);
        colour = COLOUR_NIGHT;
    }
    label_draw(canvas, box_inset(box, 10, 0), (style_t){12, colour, ALIGN_CENTRE, WEIGHT_BOLD},
               turn.title.text);
}

static void draw_header(const canvas_t *canvas, const match_layout_t *layout, const scene_t *scene)
{
    box_t progress = layout->progress;
    bool is_last_round = race_is_in_last_round(scene);
    if (scene->view.clock_end > 0) {
        draw_clock(canvas, box_inset(layout->clock, 3, 0), scene);
    } else if (layout->clock.x < progress.x + progress.w + 1) {
        progress.w += layout->clock.w;
    }
    label_draw(canvas, box_inset(progress, 3, 0),
               style_plain(10, is_last_round ? COLOUR_DANGER : COLOUR_QUIET),
               is_last_round ? "Final round" : match_text_progress(scene).text);
    draw_status(canvas, box_inset(layout->header, 0, 1), scene);
}

static bool is_out(const scene_t *scene, int32_t seat)
{
    int32_t actor = match_text_actor_of(scene, seat);
    return scene->maze->terrain != TERRAIN_BOARD &&
           (actor == NO_ACTOR || match_text_is_out(scene, actor));
}

static phrase_t seat_remark(const scene_t *scene, int32_t seat)
{
    int32_t state = scene->room.seats[seat].state;
    int32_t player = match_text_local_player(scene, seat);
    int32_t deaths = scene->view.deaths[seat];
    if (state == SEAT_AWAY || state == SEAT_LEFT) {
        return phrase("%s", state == SEAT_AWAY ? "away" : "has left");
    }
    if (solo_score_to_beat(scene)) {
        return phrase("beat %d", solo_score_to_beat(scene));
    }
    if (solo_records_broken(&scene->room, scene->view.scores[0])) {
        return phrase("record!");
    }
    phrase_t who =
        player == NOT_LOCAL
            ? phrase("%s", scene->room.seats[seat].is_program ? "bot · " : "")
            : phrase("%s · ", scene->local_count == 1 ? "you" : steering_keys_name(player));
    int32_t actor = match_text_actor_of(scene, seat);
    if (is_out(scene, seat)) {
        return phrase("%sout", who.text);
    }
    if (MODES[scene->room.settings.mode].steered_ghosts) {
        return phrase("%s%s", who.text,
                      actor == NO_ACTOR ? "resting"
                      : actor == 0      ? "hero"
                                        : "ghost");
    }
    phrase_t standing = race_text_standing(scene, seat);
    if (standing.text[0]) {
        return phrase("%s%s", who.text, standing.text);
    }
    if (scene->local_count > 1 && player != NOT_LOCAL) {
        return phrase("%s", steering_keys_name(player));
    }
    return phrase("%s%d death%s", who.text, COUNTED(deaths));
}

static box_t slim_inside(box_t card)
{
    return box_around(box_centre(card), card.w - 14, fmin(card.h - 4, 38));
}

/* Draws a text at the right of a row only if it fits whole beside what is there. */
static void draw_aside(const canvas_t *canvas, box_t row, double taken, style_t style,
                       const char *text)
{
    style.align = ALIGN_RIGHT;
    box_cut_left(&row, taken + 6);
    if (label_width(canvas, style, text) * 0.85 <= row.w) {
        label_draw(canvas, row, style, text);
    }
}

/* Along the card's lower edge, it fills as the score nears the one to beat. */
static void draw_record_bar(const canvas_t *canvas, box_t card, const scene_t *scene)
{
    int32_t target = solo_score_to_beat(scene);
    box_t bar = {card.x + 8, card.y + card.h - 5, card.w - 16, 2.5};
    canvas_fill(canvas, bar, COLOUR_EDGE);
    bar.w *= target ? (double)scene->view.scores[0] / target : 1;
    canvas_fill(canvas, bar, COLOUR_ACCENT);
}

static void draw_seat_card(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t seat)
{
    const view_t *view = &scene->view;
    int32_t actor = match_text_actor_of(scene, seat);
    colour_t colour = seat_colour(seat);
    bool moving = actor != NO_ACTOR && !is_out(scene, seat);
    canvas_panel(canvas, box, colour_mix(COLOUR_PANEL, colour, moving ? 0.07 : 0),
                 moving ? colour : COLOUR_EDGE);
    bool has_target =
        solo_score_to_beat(scene) || solo_records_broken(&scene->room, view->scores[0]);
    if (has_target) {
        draw_record_bar(canvas, box, scene);
    }
    const seat_info_t *info = &scene->room.seats[seat];
    bool rated = info->rating > 0 && !info->provisional &&
                 match_text_other_players(scene) > 0; /* a game against bots is never rated */
    bool slim = box.h < FULL_CARD_HEIGHT;
    box = slim ? slim_inside(box) : box_inset(box, 8, rated ? 3 : 6);

    box_t top = box_cut_top(&box, 17);
    pose_t pose = pose_before_name(&top, colour, 0.35);
    if (view->pellet_seats[0] == seat || view->pellet_seats[1] == seat) {
        sprite_token(canvas, seat, pose.at, pose.size, colour);
    } else {
        (actor >= FIRST_GHOST ? sprite_ghost : sprite_hero)(canvas, pose);
    }
    if (seat == view_lure_seat(view)) {
        top.w -= lure_overlay_draw_stock(canvas, top, scene) + 4;
    }
    double name = label_draw(canvas, top, style_plain(10, colour), match_text_name(scene, seat));
    phrase_t rating = phrase("rating %d", info->rating);
    style_t remark = style_plain(8.5, info->state == SEAT_AWAY ? COLOUR_WARNING : COLOUR_QUIET);
    if (has_target) {
        remark = (style_t){9.5, COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD};
    }
    style_t score = {slim ? fmin(14, box.h - 5) : 18, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_BOLD};
    if (slim) {
        draw_aside(canvas, top, name, style_plain(7.5, COLOUR_QUIET), rated ? rating.text : "");
        draw_aside(canvas, box, label_printf(canvas, box, score, "%d", view->scores[seat]), remark,
                   seat_remark(scene, seat).text);
        return;
    }
    if (rated) {
        label_draw(canvas, box_cut_top(&box, 11), style_plain(7.5, COLOUR_QUIET), rating.text);
    }
    label_draw(canvas, box_cut_bottom(&box, 14), remark, seat_remark(scene, seat).text);
    label_printf(canvas, box, score, "%d", view->scores[seat]);
}

static void draw_spare_lives(const canvas_t *canvas, box_t row, int32_t lives)
{
    int32_t shown = lives > LIVES_SHOWN_MAX ? 1 : lives;
    double step = fmin(16, row.w / LIVES_SHOWN_MAX);
    for (int32_t life = 0; life < shown; life++) {
        sprite_hero(canvas, (pose_t){box_centre(box_cut_left(&row, step)), step - 3, DIR_RIGHT,
                                     COLOUR_ACCENT, 0.35});
    }
    if (shown != lives || lives == 0) {
        label_draw(canvas, row, style_plain(9, COLOUR_WARNING),
                   (lives ? phrase(" × %d", lives) : phrase("no spare lives")).text);
    }
}

static void draw_lives_card(const canvas_t *canvas, box_t box, const scene_t *scene,
                            const effects_t *effects)
{
    const style_t caption = style_plain(9, COLOUR_QUIET);
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    bool slim = box.h < FULL_CARD_HEIGHT;
    box = slim ? slim_inside(box) : box_inset(box, 8, 6);
    box_t top = box_cut_top(&box, 17);
    box_t bottom = slim ? box_cut_right(&box, box.w / 2) : box_cut_bottom(&box, 16);
    if (MODES[scene->room.settings.mode].seats_max > 1) {
        const int32_t *scores = scene->view.scores;
        label_draw(canvas, top, caption, "Team");
        label_printf(canvas, box,
                     (style_t){fmin(18, box.h - 5), COLOUR_INFO, ALIGN_LEFT, WEIGHT_BOLD}, "%lld",
                     (long long)scores[0] + scores[1] + scores[2] + scores[3]);
        draw_spare_lives(canvas, bottom, scene->view.spare_lives);
        return;
    }
    if (scene->room.settings.daily) { /* it has a clock in place of lives */
        int32_t leader = scene->room.solo.top_score;
        label_draw(canvas, top, caption, leader ? "Top of the day" : "Dots left");
        label_printf(canvas, box,
                     (style_t){fmin(18, box.h - 5), COLOUR_INFO, ALIGN_LEFT, WEIGHT_BOLD}, "%d",
                     leader ? leader : match_text_dots_left(scene));
    } else {
        label_draw(canvas, top, caption, "Spare lives");
        draw_spare_lives(canvas, box, scene->view.spare_lives);
    }
    for (int32_t i = 0; i < FRUITS_SHOWN_MAX && bottom.w >= 14; i++) {
        fruit_draw(canvas, effects->fruits_eaten[i], box_centre(box_cut_left(&bottom, 16)), 14);
    }
}

static void draw_count(const canvas_t *canvas, box_t row, const char *caption, int32_t count,
                       colour_t colour)
{
    row.w -=
        label_printf(canvas, row, (style_t){12, colour, ALIGN_RIGHT, WEIGHT_BOLD}, "%d", count);
    label_draw(canvas, row, style_plain(9, COLOUR_QUIET), caption);
}

static void draw_world_card(const canvas_t *canvas, box_t box, const scene_t *scene)
{
    int32_t ghosts = 0;
    for (int32_t i = 0; i < scene->throng.count; i++) {
        int32_t kind = scene->throng.figures[i].kind;
        ghosts += kind == FIGURE_GHOST || kind == FIGURE_EMERGING || kind == FIGURE_BLUE;
    }
    canvas_panel(canvas, box, COLOUR_PANEL, COLOUR_EDGE);
    bool slim = box.h < FULL_CARD_HEIGHT;
    box = slim ? slim_inside(box) : box_inset(box, 8, 4);
    box_t cells[4];
    for (int32_t i = 0; i < 4; i++) {
        int32_t row = slim ? i % 2 : i;
        double height = box.h / (slim ? 2 : 4);
        cells[i] = (box_t){box.x, box.y + row * height, slim ? box.w / 2 - 6 : box.w, height};
        cells[i].x += slim && i >= 2 ? box.w / 2 + 6 : 0;
    }
    const world_theme_t *theme = world_theme(scene->maze->terrain, scene->view.level);
    label_draw(
        canvas, cells[0],
        (style_t){10, colour_mix(theme->colour, COLOUR_WHITE, 0.35), ALIGN_LEFT, WEIGHT_BOLD},
        theme->name);
    draw_count(canvas, cells[1], "Wave", scene->throng.wave, COLOUR_TEXT);
    draw_count(canvas, cells[2], "Ghosts", ghosts, COLOUR_THRONG);
    draw_spare_lives(canvas, cells[3], scene->view.spare_lives);
}

int32_t hud_card_count(const scene_t *scene)
{
    return max_i32(1, scene->room.seat_count + mode_has_lives(scene->room.settings.mode));
}

void hud_draw(const canvas_t *canvas, const match_layout_t *layout, const scene_t *scene,
              const effects_t *effects)
{
    draw_header(canvas, layout, scene);
    bool world = scene->maze->terrain != TERRAIN_BOARD;
    for (int32_t seat = 0; seat < scene->room.seat_count; seat++) {
        draw_seat_card(canvas, layout->cards[seat], scene, seat);
    }
    if (world) {
        draw_world_card(canvas, layout->cards[scene->room.seat_count], scene);
    } else if (mode_has_lives(scene->room.settings.mode)) {
        draw_lives_card(canvas, layout->cards[scene->room.seat_count], scene, effects);
    }
}
