#include "client/render/match/minds_overlay.h"

#include "base/numbers.h"
#include "client/render/draw/label.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/match/match_text.h"

enum { MARGIN_TILES_MAX = 4, CIRCLE_DOTS = 110 };

extent_t minds_extent(const maze_t *maze)
{
    extent_t walls = wall_extent(maze);
    tile_t low = walls.first;
    tile_t high = {low.x + walls.width, low.y + walls.height};
    for (int32_t ghost = 0; ghost < maze->ghosts; ghost++) {
        tile_t target = maze->scatter_targets[ghost];
        low.x = clamp_i32(target.x, -MARGIN_TILES_MAX, low.x);
        low.y = clamp_i32(target.y, -MARGIN_TILES_MAX, low.y);
        high.x = clamp_i32(target.x + 1, high.x, maze->width + MARGIN_TILES_MAX);
        high.y = clamp_i32(target.y + 1, high.y, maze->height + MARGIN_TILES_MAX);
    }
    return (extent_t){low, high.x - low.x, high.y - low.y};
}

static void draw_no_up_tiles(const canvas_t *canvas, const maze_t *maze)
{
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        if (maze->tiles[i] & MARK_NO_UP) {
            vec2f_t centre = maze_art_centre((tile_t){i % maze->width, i / maze->width});
            sprite_no_entry(canvas, (vec2f_t){centre.x, centre.y - 4.5}, 6, COLOUR_DANGER);
        }
    }
}

/* Each ghost has a lane of its own, so that routes along one corridor all show. */
static vec2f_t in_lane(tile_t tile, int32_t ghost)
{
    vec2f_t centre = maze_art_centre(tile);
    double lane = (ghost - 1.5) * 1.7;
    return (vec2f_t){centre.x + lane, centre.y + lane};
}

static void draw_route(const canvas_t *canvas, const maze_t *maze, const mind_t *mind,
                       int32_t ghost)
{
    double width = canvas_pixels(canvas, 1.2) / canvas->unit;
    tile_t tile = mind->from;
    for (int32_t i = 0; i < mind->route_length; i++) {
        dir_t dir = (dir_t)mind->route[i];
        tile_t next = tile_step(tile, dir, 1);
        vec2f_t to = in_lane(next, ghost);
        canvas_bar(canvas, in_lane(tile, ghost), to, width, ghost_colour(ghost));
        if (i < mind->toll_count && mind->tolls[i] > 0) {
            canvas_disc(canvas, to, 2.5 + min_i32(mind->tolls[i], 12) / 3.0, ghost_colour(ghost));
        }
        if (i == mind->route_length - 1) {
            sprite_arrow(canvas, dir, to, 5, ghost_colour(ghost));
        }
        tile = pixel_tile(maze_wrap_pixel(maze, tile_centre(next)));
    }
}

static vec2f_t nearest_within(box_t box, vec2f_t point)
{
    return (vec2f_t){clamp_real(point.x, box.x, box.x + box.w),
                     clamp_real(point.y, box.y, box.y + box.h)};
}

static void draw_target(const canvas_t *canvas, extent_t extent, const minds_t *minds,
                        int32_t ghost)
{
    const mind_t *mind = &minds->minds[ghost];
    box_t in_sight = box_inset(maze_art_box(extent), TILE_PIXELS / 2.0, TILE_PIXELS / 2.0);
    vec2f_t target = maze_art_centre(mind->target);
    vec2f_t nearest = nearest_within(in_sight, target);
    if (nearest.x == target.x && nearest.y == target.y) {
        /* Sizes differ, since ghosts often share a target. */
        sprite_target(canvas, target, ghost == BLINKY ? 16 : 13 - ghost, ghost_colour(ghost));
        return;
    }
    /* The arrow goes where the dotted line to the target leaves the picture. */
    vec2f_t from =
        nearest_within(in_sight, maze_art_centre(ghost == INKY ? minds->inky_pivot : mind->prey));
    double across = nearest.x == target.x ? 1 : (nearest.x - from.x) / (target.x - from.x);
    double down = nearest.y == target.y ? 1 : (nearest.y - from.y) / (target.y - from.y);
    dir_t dir = across < down ? (target.x < from.x ? DIR_LEFT : DIR_RIGHT)
                              : (target.y < from.y ? DIR_UP : DIR_DOWN);
    sprite_arrow(canvas, dir, vec_mix(from, target, fmin(across, down)), 9, ghost_colour(ghost));
}

static void draw_reasoning(const canvas_t *canvas, const minds_t *minds, int32_t ghost)
{
    const mind_t *mind = &minds->minds[ghost];
    colour_t colour = ghost_colour(ghost);
    vec2f_t prey = maze_art_centre(mind->prey);
    if (ghost == PINKY) {
        canvas_dotted_line(canvas, prey, maze_art_centre(mind->target), 1.5, 3, colour);
    } else if (ghost == INKY) {
        vec2f_t blinky = maze_art_centre(minds->minds[BLINKY].from);
        vec2f_t pivot = maze_art_centre(minds->inky_pivot);
        canvas_dotted_line(canvas, blinky, pivot, 1.5, 3, COLOUR_TEXT);
        canvas_dotted_line(canvas, pivot, maze_art_centre(mind->target), 1.5, 3, colour);
        canvas_disc(canvas, pivot, 4.5, colour);
    } else if (ghost == CLYDE) {
        for (int32_t i = 0; i < CIRCLE_DOTS; i++) {
            double radius = MIND_SHY_RADIUS_TILES * TILE_PIXELS;
            canvas_disc(canvas, vec_around(prey, FULL_TURN * i / CIRCLE_DOTS, radius), 1.5, colour);
        }
    }
}

/* Where a hunter last knew a hero to be. It fades with the memory. */
static void draw_sighting(const canvas_t *canvas, const mind_t *mind)
{
    canvas_t faded =
        canvas_faded(canvas, fmin(0.5, 0.15 + 0.1 * mind->memory_frames / FRAMES_PER_SECOND));
    sprite_hero(&faded, (pose_t){maze_art_centre(mind->prey), 13, DIR_RIGHT, COLOUR_TEXT, 0.25});
}

void minds_draw_marks(const canvas_t *canvas, const scene_t *scene, extent_t extent)
{
    const minds_t *minds = &scene->minds;
    box_t clip = maze_art_box(extent);
    if (!minds->hunters) {
        draw_no_up_tiles(canvas, scene->maze);
    }
    canvas_clip(canvas, &clip);
    for (int32_t ghost = 0; ghost < minds->ghosts; ghost++) {
        const mind_t *mind = &minds->minds[ghost];
        if (mind_has_target(mind)) {
            draw_route(canvas, scene->maze, mind, ghost);
        }
        if (mind->aim == AIM_SEARCH || mind->aim == AIM_SWEEP) {
            draw_sighting(canvas, mind);
        } else if (mind->aim == AIM_CHASE && !mind->is_lured) {
            draw_reasoning(canvas, minds, ghost);
        }
    }
    canvas_clip(canvas, NULL);
    for (int32_t ghost = 0; ghost < minds->ghosts; ghost++) {
        if (mind_has_target(&minds->minds[ghost])) {
            draw_target(canvas, extent, minds, ghost);
        }
    }
}

/* The notes beside the board */

static const style_t BODY = {8, COLOUR_TEXT, ALIGN_LEFT, WEIGHT_PLAIN};

static double seconds_of(int32_t frames)
{
    return (double)frames / FRAMES_PER_SECOND;
}

static phrase_t chase_reason(const scene_t *scene, int32_t ghost)
{
    const mind_t *mind = &scene->minds.minds[ghost];
    switch (ghost) {
    case BLINKY:
        return scene->minds.elroy
                   ? phrase("Elroy %d: faster, and always after the hero.", scene->minds.elroy)
                   : phrase("Aims at the hero's own tile.");
    case PINKY: {
        bool skewed = mind->target.x != mind->prey.x && mind->target.y != mind->prey.y;
        return phrase("Aims 4 tiles ahead of the hero%s.", skewed ? ", and 4 left: the bug" : "");
    }
    case INKY:
        return phrase("Doubles the line from Blinky to 2 tiles ahead of the hero.");
    default:
        return tile_equal(mind->target, mind->prey)
                   ? phrase("Outside the 8-tile circle, so he aims at the hero.")
                   : phrase("Inside the 8-tile circle, so he makes for his corner.");
    }
}

static phrase_t reason(const scene_t *scene, int32_t ghost)
{
    static const char *const plain[AIMS] = {
        [AIM_LEAVING] = "On the way out.",
        [AIM_SCATTER] = "Makes for a corner, and circles there.",
        [AIM_HOME] = "Eaten: the eyes hurry home.",
        [AIM_FLEEING] = "Frightened: turns at random.",
        [AIM_WANDERING] = "Takes any way but back.",
        [AIM_PATROL] = "Patrol: knows nothing, so guards the dots.",
        [AIM_PURSUE] = "Chase: sees the hero, and goes straight there.",
        [AIM_FLANK] = "Flank: closes in, off the others' routes.",
        [AIM_SEARCH] = "Search: goes to the last sighting.",
        [AIM_SWEEP] = "Sweep: guesses where the hero went.",
        [AIM_KEEP_OFF] = "Keep off: the hero is too near a pellet.",
        [AIM_ESCAPE] = "Flee: makes for the safest corner.",
        [AIM_RECOVER] = "Recover: was stuck, so tries any way.",
    };
    const minds_t *minds = &scene->minds;
    const mind_t *mind = &minds->minds[ghost];
    if (mind->aim == AIM_STEERED) {
        return phrase("Steered by %s.",
                      match_text_name(scene, scene->view.actors[FIRST_GHOST + ghost].seat));
    }
    if (mind->is_lured) {
        const lure_t *lure = lures_followed_by(&scene->view.lures, ghost);
        return lure && !tile_equal(mind->target, lure->tile)
                   ? phrase("Lured: the hero is in the ring, so it pounces.")
                   : phrase("Lured: takes the shortest way to the lure, and guards it.");
    }
    if (mind->aim == AIM_WAITING) {
        return phrase("Waits for dots: %d of %d%s, or %.1f s with none eaten.", mind->house_dots,
                      mind->house_limit, minds->shared_count ? " (shared)" : "",
                      seconds_of(minds->idle_frames));
    }
    if (mind->aim == AIM_SEARCH || mind->aim == AIM_SWEEP) {
        return phrase("%s Forgets in %.1f s.", plain[mind->aim], seconds_of(mind->memory_frames));
    }
    return mind->aim == AIM_CHASE ? chase_reason(scene, ghost) : phrase("%s", plain[mind->aim]);
}

static void draw_ghost_note(const canvas_t *canvas, box_t box, const scene_t *scene, int32_t ghost)
{
    const mind_t *mind = &scene->minds.minds[ghost];
    int32_t seat = scene->view.actors[FIRST_GHOST + ghost].seat;
    colour_t colour = seat == NO_SEAT ? ghost_colour(ghost) : seat_colour(seat);
    box_t top = box_cut_top(&box, 17);
    sprite_ghost(canvas, pose_before_name(&top, colour, 0));
    label_draw(canvas, top, (style_t){10, colour, ALIGN_LEFT, WEIGHT_BOLD}, GHOST_NAMES[ghost]);
    if (mind_has_target(mind)) {
        double width = label_printf(canvas, top, (style_t){8, colour, ALIGN_RIGHT, WEIGHT_PLAIN},
                                    "%d, %d", mind->target.x, mind->target.y);
        sprite_target(canvas, (vec2f_t){top.x + top.w - width - 9, box_centre(top).y}, 9, colour);
    }
    label_wrap(canvas, box, BODY, reason(scene, ghost).text);
}

static void draw_mode_note(const canvas_t *canvas, box_t box, const minds_t *minds)
{
    bool fright = minds->fright_frames > 0;
    const char *mode = minds->hunters ? "Hunters" : minds->chasing ? "Chase" : "Scatter";
    int32_t frames = fright ? minds->fright_frames : minds->mode_frames;
    box_t top = box_cut_top(&box, 17);
    style_t style = {11, fright ? COLOUR_INFO : COLOUR_ACCENT, ALIGN_LEFT, WEIGHT_BOLD};
    label_draw(canvas, top, style, fright ? "Fright" : mode);
    style.align = ALIGN_RIGHT;
    if (frames > 0) {
        label_printf(canvas, top, style, "%.1f s", seconds_of(frames));
    }
    if (minds->hunters) {
        label_wrap(canvas, box, BODY, "They share what they see. Beads mark costly ground.");
        return;
    }
    box_t key = box_cut_bottom(&box, 13);
    sprite_no_entry(canvas, box_centre(box_cut_left(&key, 9)), 9, COLOUR_DANGER);
    label_draw(canvas, key, style_plain(8, COLOUR_QUIET), " no turning up");
    phrase_t next =
        fright   ? phrase("%s waits until it ends.", mode)
        : frames ? phrase("Then all turn round, and %s.", minds->chasing ? "scatter" : "chase")
                 : phrase("From now on.");
    label_wrap(canvas, box, BODY, next.text);
}

void minds_draw_notes(const canvas_t *canvas, const box_t boxes[NOTES], const scene_t *scene)
{
    for (int32_t note = 0; note <= (scene->has_minds ? scene->minds.ghosts : 0); note++) {
        box_t inside = box_inset(boxes[note], 8, 4);
        canvas_panel(canvas, boxes[note], COLOUR_PANEL, COLOUR_EDGE);
        if (!scene->has_minds) {
            label_wrap(canvas, inside, BODY, "The server has sent no ghosts' minds yet.");
        } else if (note == 0) {
            draw_mode_note(canvas, inside, &scene->minds);
        } else {
            draw_ghost_note(canvas, inside, scene, note - 1);
        }
    }
}
