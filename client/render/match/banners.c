#include "client/render/match/banners.h"

#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/board.h"
#include "client/render/match/race_text.h"
#include "client/render/ui/ui.h"

enum { BANNER_CLEARANCE = 80, CARD_HEIGHT = 72, CARD_WIDTH_MAX = 440, CARD_DISTANCE = 78 };

/* A card goes before the countdown does, so that the board can be read. */
enum { CARD_SLIDE_FRAMES = 16, CARD_FRAMES = 130 };

/* How near a height on the page is to any steered actor. */
static double clearance(const canvas_t *canvas, const canvas_t *board_canvas, const scene_t *scene,
                        double y)
{
    double nearest = BANNER_CLEARANCE;
    for (int32_t actor = 0; actor < ACTORS_MAX; actor++) {
        if (view_has_actor(&scene->view, actor) && scene->view.actors[actor].seat != NO_SEAT) {
            double actor_y = canvas_pixel(board_canvas, board_place(scene, actor)).y / canvas->unit;
            nearest = fmin(nearest, fabs(actor_y - y));
        }
    }
    return nearest;
}

/* It keeps away from the height that is `taken`. */
static double best_height(const canvas_t *canvas, const canvas_t *board_canvas, box_t board,
                          const scene_t *scene, double taken)
{
    static const double heights[] = {0.46, 0.3, 0.62, 0.16, 0.84};
    double best = 0;
    double most = -1;
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        double y = board.y + board.h * heights[i];
        double room =
            fabs(y - taken) < CARD_DISTANCE ? 0 : 1 + clearance(canvas, board_canvas, scene, y);
        if (room > most) {
            most = room;
            best = y;
        }
    }
    return best;
}

static void draw_contender(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t seat,
                           dir_t facing)
{
    colour_t colour = seat_colour(seat);
    box = box_inset(box, 4, 7);
    label_draw(canvas, box_cut_bottom(&box, 20), (style_t){12, colour, ALIGN_CENTRE, WEIGHT_BOLD},
               match_text_name(scene, seat));
    sprite_hero(canvas, (pose_t){box_centre(box), 32, facing, colour, scene->frame / 24});
}

/* The players come in from both sides. `away` falls from 1 to 0 as they do. */
static void draw_versus(const canvas_t *canvas, box_t box, const scene_t *scene, double away)
{
    int32_t seats = scene->room.seat_count;
    double gap = seats == 2 ? 64 : 28;
    double width = (box.w - (seats - 1) * gap) / seats;
    for (int32_t seat = 0; seat < seats; seat++) {
        bool from_left = 2 * seat < seats;
        box_t place = box_cut_left(&box, width);
        place.x += (from_left ? -away : away) * width;
        canvas_round_box(canvas, box_inset(place, 5, 5), 5, colour_fade(seat_colour(seat), 0.14));
        draw_contender(canvas, place, scene, seat, from_left ? DIR_RIGHT : DIR_LEFT);
        if (seat + 1 < seats) {
            label_draw(canvas, box_cut_left(&box, gap),
                       (style_t){gap * 0.4, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_NEON}, "VS");
        }
    }
}

static void draw_card(const canvas_t *canvas, box_t box, const scene_t *scene)
{
    headline_t round = race_text_round(scene);
    if (!race_is_opening(scene) && !round.title.text[0]) {
        return;
    }
    double age = (double)scene->frame - scene->view.phase_start;
    double away = pow(1 - clamp_real(age / CARD_SLIDE_FRAMES, 0, 1), 2);
    canvas_t faded = canvas_faded(canvas, fmin(1 - away, (CARD_FRAMES - age) / 10));
    if (faded.opacity <= 0) {
        return;
    }
    if (race_is_opening(scene)) {
        canvas_panel(&faded, box, colour_fade(COLOUR_NIGHT, 0.96), COLOUR_TEXT);
        draw_versus(&faded, box, scene, away);
        return;
    }
    colour_t colour = race_opens_last_round(scene) ? COLOUR_DANGER : COLOUR_WARNING;
    canvas_panel(&faded, box, colour_mix(COLOUR_NIGHT, colour, 0.16), colour);
    box = box_inset(box, 10, 8);
    box.x -= away * box.w / 3;
    label_draw(&faded, box_cut_top(&box, 38), (style_t){26, colour, ALIGN_CENTRE, WEIGHT_NEON},
               round.title.text);
    label_draw(&faded, box, (style_t){10, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN},
               round.detail.text);
}

static headline_t headline_of(const scene_t *scene, const effects_t *effects)
{
    if (scene->view.phase == PHASE_READY) {
        return (headline_t){phrase("READY"), NO_PHRASE, NO_SEAT};
    }
    if (scene->view.phase != PHASE_COUNTDOWN) {
        return race_text_turn_end(scene, effects_opening_scores(effects, scene));
    }
    headline_t line = match_text_turn(scene);
    if (race_points_needed(scene) > 0) {
        line.detail = phrase("The last turn: %d points to win", race_points_needed(scene));
    }
    return line;
}

void banners_draw(const canvas_t *canvas, const canvas_t *board_canvas, box_t board,
                  const scene_t *scene, const effects_t *effects)
{
    const view_t *view = &scene->view;
    if (view->phase == PHASE_PLAY || view->phase == PHASE_DYING) {
        return;
    }
    headline_t line = headline_of(scene, effects);
    colour_t colour = line.seat != NO_SEAT             ? seat_colour(line.seat)
                      : view->phase == PHASE_GAME_OVER ? COLOUR_DANGER
                                                       : COLOUR_INFO;
    banner_t banner = {line.title.text, line.detail.text, colour, 0};
    double opacity = 1;
    if (phase_ends_turn(view->phase)) {
        opacity = ((double)scene->frame - view->phase_start) / 10;
    } else {
        /* It lifts just before play starts, so that the board can be read. */
        opacity = (view->phase_end - (double)scene->frame - 6) / 10;
        if (view->phase == PHASE_COUNTDOWN) {
            banner.count = whole_seconds(view->phase_end - view->frame);
        }
    }
    canvas_t faded = canvas_faded(canvas, opacity);
    vec2f_t at = {box_centre(board).x, best_height(canvas, board_canvas, board, scene, -HUGE_VAL)};
    widget_banner(&faded, at, banner);
    if (view->phase == PHASE_COUNTDOWN) {
        at.y = best_height(canvas, board_canvas, board, scene, at.y);
        draw_card(canvas, box_around(at, fmin(board.w - 16, CARD_WIDTH_MAX), CARD_HEIGHT), scene);
    }
}
