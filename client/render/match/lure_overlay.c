#include "client/render/match/lure_overlay.h"

#include "client/core/lure_sender.h"
#include "client/render/draw/lure_art.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/board.h"
#include "client/render/ui/steering_keys.h"

enum { STOCK_SHOWN_MAX = 5, STOCK_STEP = 13, HINT_HEIGHT = 18 };

static bool is_shown(const view_t *view, const lure_t *lure)
{
    return lure->stage != LURE_GONE && !phase_ends_turn(view->phase);
}

/* The dial fills until the lure takes effect, and then drains. */
static lure_look_t look_of(const scene_t *scene, const lure_t *lure)
{
    double to_go = (double)lure->due - scene->frame;
    bool is_active = lure->stage == LURE_ACTIVE;
    return (lure_look_t){seat_colour(view_lure_seat(&scene->view)), is_active,
                         is_active ? 1 + to_go / LURE_ACTIVE_FRAMES
                                   : 1 - to_go / LURE_DELAY_FRAMES};
}

static void draw_pull(const canvas_t *canvas, const scene_t *scene, const lure_t *lure)
{
    if (lure->ghost < 0 || lure->ghost >= scene->view.ghosts || scene->view.phase != PHASE_PLAY) {
        return;
    }
    bool is_active = lure->stage == LURE_ACTIVE;
    canvas_t faded = canvas_faded(canvas, is_active ? 1 : 0.6);
    lure_art_pull(&faded, board_place(scene, FIRST_GHOST + lure->ghost),
                  maze_art_centre(lure->tile), ghost_colour(lure->ghost),
                  scene->frame / (is_active ? 8.0 : 30.0));
}

void lure_overlay_draw(const canvas_t *canvas, const scene_t *scene)
{
    const lure_t *lures = scene->view.lures.items;
    for (const lure_t *lure = lures; lure < lures + LURES_AT_ONCE; lure++) {
        if (is_shown(&scene->view, lure)) {
            lure_art_ring(canvas, maze_art_centre(lure->tile), look_of(scene, lure));
            draw_pull(canvas, scene, lure);
        }
    }
    for (const lure_t *lure = lures; lure < lures + LURES_AT_ONCE; lure++) {
        if (is_shown(&scene->view, lure)) {
            lure_art_draw(canvas, maze_art_centre(lure->tile), look_of(scene, lure));
        }
    }
}

void lure_overlay_draw_aim(const canvas_t *canvas, const scene_t *scene)
{
    if (!scene->can_place_lure || (steering_keys_are_touch() && !scene->uses_lure_cursor)) {
        return;
    }
    colour_t colour = seat_colour(view_lure_seat(&scene->view));
    tile_t landing = scene->lure_cursor;
    if (lure_snap_to_corridor(scene->maze, &landing)) {
        lure_art_magnet(canvas, maze_art_centre(landing), 9, colour_fade(colour, 0.7));
    } else {
        colour = COLOUR_QUIET;
    }
    sprite_target(canvas, maze_art_centre(scene->lure_cursor), 21, colour);
}

static phrase_t how_to_place(const scene_t *scene, bool pad_names)
{
    int32_t seat = view_lure_seat(&scene->view);
    const char *name = match_text_name(scene, seat);
    if (scene->local_count > 1 && !pad_names && !steering_keys_are_touch()) {
        return phrase("%s: aim with %s, and Space lures a ghost", name,
                      steering_keys_in_words(match_text_local_player(scene, seat)));
    }
    const char *how = pad_names                   ? "Aim, and press A to lure a ghost there"
                      : steering_keys_are_touch() ? "Tap the maze to lure a ghost there"
                                                  : "Click to lure a ghost, or aim and press Space";
    return scene->local_count > 1 ? phrase("%s: %s", name, how) : phrase("%s", how);
}

phrase_t lure_overlay_hint(const scene_t *scene, bool pad_names)
{
    const view_t *view = &scene->view;
    if (scene->can_place_lure && view->lures.placed == 0) {
        return how_to_place(scene, pad_names);
    }
    /* What a lure does is told once to each, with the first of the match that they see. */
    if (view->round > 1 || view->lures.placed != 1 || !is_shown(view, &view->lures.items[0]) ||
        scene->local_count == 0) {
        return NO_PHRASE;
    }
    return match_text_is_steering(scene) ? phrase("A lure! Keep out of its ring")
                                         : phrase("The ghost pounces if %s enters the ring",
                                                  match_text_name(scene, view->actors[0].seat));
}

void lure_overlay_draw_hint(const ui_t *ui, const match_layout_t *layout, const scene_t *scene)
{
    phrase_t hint = lure_overlay_hint(scene, ui->pad_names);
    if (!hint.text[0]) {
        return;
    }
    const canvas_t *canvas = &ui->canvas;
    style_t style = {9.5, COLOUR_NIGHT, ALIGN_CENTRE, WEIGHT_BOLD};
    box_t board = layout->board;
    extent_t tiles = wall_extent(scene->maze);
    double bottom = layout->maze_corner.y + (tiles.first.y + tiles.height) * layout->tile_side;
    /* It hangs a little below the maze, but not as far as the quiz or off the page. */
    double foot = fmin(bottom + 6, fmin(board.y + board.h + 4, ui->page.box.h));
    box_t strip =
        box_around((vec2f_t){box_centre(board).x, foot - HINT_HEIGHT / 2.0},
                   fmin(label_width(canvas, style, hint.text) + 20, board.w), HINT_HEIGHT);
    canvas_round_box(canvas, strip, HINT_HEIGHT / 2.0, seat_colour(view_lure_seat(&scene->view)));
    label_draw(canvas, box_inset(strip, 6, 0), style, hint.text);
}

double lure_overlay_draw_stock(const canvas_t *canvas, box_t row, const scene_t *scene)
{
    const lures_t *lures = &scene->view.lures;
    colour_t colour = seat_colour(view_lure_seat(&scene->view));
    double width = row.w;
    int32_t shown = lures->allowance;
    if (shown > STOCK_SHOWN_MAX || shown * STOCK_STEP > row.w / 2) {
        row.w -= label_printf(canvas, row, (style_t){10, colour, ALIGN_RIGHT, WEIGHT_BOLD}, "%d",
                              lures_left(lures)) +
                 2;
        shown = 1;
    }
    for (int32_t i = shown - 1; i >= 0; i--) {
        lure_art_magnet(canvas, box_centre(box_cut_right(&row, STOCK_STEP)), 12,
                        colour_fade(colour, i < lures_left(lures) ? 1 : 0.2));
    }
    return width - row.w;
}
