#include "client/render/training/lesson_view.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/lure_art.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/board.h"
#include "client/render/match/lure_overlay.h"
#include "client/render/ui/steering_keys.h"

enum { PROMPT_HEIGHT = 132, PROMPT_WIDTH = 220, LOW_PAGE_HEIGHT = 420, BADGE_STEP = 44 };

static phrase_t how_to_steer(bool pad_names)
{
    if (pad_names) {
        return phrase("Steer with the stick or the D-pad.");
    }
    return steering_keys_are_touch()
               ? phrase("Swipe anywhere to steer. Swipe early, and you take the next turning.")
               : phrase("Steer with %s or %s. Hold a key, and you take the next turning.",
                        steering_keys_in_words(1), steering_keys_in_words(0));
}

static const char *how_to_lure(bool pad_names)
{
    if (pad_names) {
        return "Aim ahead of them, and press A.";
    }
    return steering_keys_are_touch() ? "Tap the maze ahead of them."
                                     : "Click ahead of them, or aim and press Space.";
}

static headline_t prompt(const char *title, phrase_t detail)
{
    return (headline_t){phrase("%s", title), detail, NO_SEAT};
}

headline_t lesson_view_prompt(lesson_status_t status, const scene_t *scene, bool pad_names)
{
    if (status.stage < LESSON_LURE && scene->view.phase != PHASE_PLAY) {
        return prompt("Caught!", phrase("That costs only two seconds. Try again."));
    }
    switch (status.stage) {
    case LESSON_STEER:
        return (headline_t){
            phrase(status.dots ? "%d to go" : "Eat %d dots", LESSON_DOTS - status.dots),
            how_to_steer(pad_names), NO_SEAT};
    case LESSON_PELLET:
        return prompt("Eat a pellet", phrase("A ghost is after you! Run for a big dot."));
    case LESSON_GHOST:
        return status.has_eaten_ghost
                   ? prompt("Got it!", phrase("Each further ghost on one pellet is worth double."))
                   : prompt("Eat the ghost", phrase("It is harmless while it is blue. Chase it!"));
    case LESSON_LURE:
        return prompt("Place a lure",
                      phrase("Now it is your rival's turn. %s", how_to_lure(pad_names)));
    case LESSON_WATCH:
        return status.has_lured_catch
                   ? prompt("Caught by your lure!",
                            phrase("That is %d points for you.", LURE_CATCH_POINTS))
                   : prompt("Watch the ring",
                            phrase("The ghost rushes there, and pounces on anyone inside."));
    default:
        return prompt("You are ready",
                      phrase("Eat on your turn, and lure on theirs. The higher score wins."));
    }
}

/* One for each of the four things to do: dim before its stage, and ringed in green after it. */
static void draw_badge(const canvas_t *canvas, vec2f_t at, lesson_stage_t stage,
                       lesson_status_t status)
{
    bool is_done = stage < status.stage || (stage == LESSON_GHOST && status.has_eaten_ghost);
    canvas_t faded = canvas_faded(canvas, stage <= status.stage ? 1 : 0.35);
    canvas_disc(canvas, at, 32,
                is_done                 ? seat_colour(1)
                : stage == status.stage ? COLOUR_ACCENT
                                        : COLOUR_EDGE);
    canvas_disc(canvas, at, 28, COLOUR_NIGHT);
    pose_t pose = {at, 17, DIR_RIGHT, seat_colour(0), 0.3};
    if (stage == LESSON_STEER) {
        sprite_hero(&faded, pose);
    } else if (stage == LESSON_PELLET) {
        canvas_disc(&faded, at, 12, COLOUR_DOT);
    } else if (stage == LESSON_GHOST) {
        sprite_blue_ghost(&faded, pose, false);
    } else {
        lure_art_magnet(&faded, at, 16, seat_colour(0));
    }
}

static void draw_prompt(const ui_t *ui, box_t box, lesson_status_t status, const scene_t *scene)
{
    headline_t words = lesson_view_prompt(status, scene, ui->pad_names);
    box_t badges = box_around(box_centre(box_cut_top(&box, 44)), 4 * BADGE_STEP, 32);
    for (lesson_stage_t stage = LESSON_STEER; stage <= LESSON_LURE; stage++) {
        draw_badge(&ui->canvas, box_centre(box_cut_left(&badges, BADGE_STEP)), stage, status);
    }
    label_draw(&ui->canvas, box_cut_top(&box, 44),
               (style_t){20, COLOUR_ACCENT, ALIGN_CENTRE, WEIGHT_NEON}, words.title.text);
    label_wrap(&ui->canvas, box, (style_t){11, COLOUR_TEXT, ALIGN_CENTRE, WEIGHT_PLAIN},
               words.detail.text);
}

/* A ring round each thing that the prompt asks for. */
static void draw_targets(const canvas_t *canvas, lesson_status_t status, const scene_t *scene,
                         double seconds)
{
    double size = 17 + 4 * accessibility_pulse(seconds);
    const maze_t *maze = scene->maze;
    for (int32_t i = 0; status.stage == LESSON_PELLET && i < maze->width * maze->height; i++) {
        tile_t tile = {i % maze->width, i / maze->width};
        if (maze_kind(maze, tile) == TILE_PELLET) {
            canvas_disc(canvas, maze_art_centre(tile), size, colour_fade(COLOUR_ACCENT, 0.25));
        }
    }
    if (status.stage == LESSON_GHOST && !status.has_eaten_ghost) {
        sprite_target(canvas, board_place(scene, FIRST_GHOST), size + 6,
                      colour_fade(COLOUR_ACCENT, 0.5));
    }
}

match_layout_t lesson_view_draw(const ui_t *ui, lesson_status_t status, const scene_t *scene,
                                const effects_t *effects)
{
    const canvas_t *canvas = &ui->canvas;
    extent_t extent = wall_extent(scene->maze);
    box_t page = box_inset(ui->page.box, 8, 8);
    match_layout_t layout = {.footer =
                                 box_cut_bottom(&page, ui->page.no_footer ? 0 : FOOTER_HEIGHT)};
    bool is_low = ui->page.box.h < LOW_PAGE_HEIGHT;
    layout.header = is_low ? box_cut_left(&page, PROMPT_WIDTH) : box_cut_top(&page, PROMPT_HEIGHT);
    layout.board = box_cut_top(&page, fmin(page.h, page.w * extent.height / extent.width));
    layout.quiz = page;
    draw_prompt(ui, box_inset(layout.header, 8, is_low ? 24 : 0), status, scene);

    canvas_t board = maze_art_canvas(canvas, layout.board, extent);
    vec2f_t corner = vec_minus(board.origin, canvas->origin);
    layout.maze_corner = (vec2f_t){corner.x / canvas->unit, corner.y / canvas->unit};
    layout.tile_side = TILE_PIXELS * board.unit / canvas->unit;
    maze_art_walls(&board, scene->maze, board_wall_colour(scene));
    board_draw_dots(&board, scene, extent);
    canvas_clip(canvas, &layout.board);
    draw_targets(&board, status, scene, ui->seconds);
    lure_overlay_draw(&board, scene);
    board_draw_actors(&board, scene);
    lure_overlay_draw_aim(&board, scene);
    canvas_clip(canvas, NULL);
    effects_draw(effects, &board, scene);
    return layout;
}
