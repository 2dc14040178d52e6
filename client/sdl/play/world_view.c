#include "client/sdl/play/world_view.h"

#include "client/sdl/draw/label.h"
#include "client/sdl/draw/looks.h"
#include "client/sdl/draw/maze_art.h"
#include "client/sdl/draw/palette.h"
#include "client/sdl/draw/throng_art.h"
#include "client/sdl/play/board.h"
#include "client/sdl/play/minimap.h"
#include "client/sdl/play/sketch_overlay.h"
#include "client/sdl/play/story.h"

#define SMALL_GHOST_SIZE 7.6
#define STILL_SPEED 0.05

enum { WAG_FRAMES = 20, POINTER_INSET = 19, LANES = 5 };

static dir_t heading_of(point_t motion)
{
    double least = fmax(STILL_SPEED, 0.4 * fmax(fabs(motion.x), fabs(motion.y)));
    return stick_toward((motion.x > least) - (motion.x < -least),
                        (motion.y > least) - (motion.y < -least));
}

/* In a corridor they all run along its middle, where a crowd would look like one ghost. */
static vec_t jostle(int32_t index)
{
    return (vec_t){(index % LANES - 2) * 0.9, (index / LANES % LANES - 2) * 0.9};
}

static void draw_throng(const shot_t *shot, const scene_t *scene)
{
    bool flashing = looks_fright_warning(scene);
    pen_t pen = pen_faded(&shot->pen, board_ghost_opacity(scene));
    for (int32_t i = 0; i < scene->throng.count; i++) {
        const shown_figure_t *figure = &scene->throng.figures[i];
        vec_t at = board_point(scene, figure->at);
        double reach = figure->radius + SMALL_GHOST_SIZE;
        if (figure->kind == FIGURE_HIDDEN || figure->kind > FIGURE_BLOCKER ||
            !box_holds(box_inset(shot->sight, -reach, -reach), at)) {
            continue;
        }
        if (figure->kind == FIGURE_BLOCKER) {
            throng_art_blocker(&shot->pen, at, figure->radius);
            continue;
        }
        if (scene->maze->terrain == TERRAIN_LABYRINTH) {
            at = vec_minus(at, jostle(i));
        }
        throng_art_ghost(&pen, (figure_kind_t)figure->kind,
                         (pose_t){at, SMALL_GHOST_SIZE, heading_of(figure->motion), 0,
                                  ((double)scene->frame + i * 7) / WAG_FRAMES},
                         flashing);
    }
}

/* A round badge at the pane's edge, with an arrow toward a place that is out of sight. */
static vec_t draw_pointer(const pen_t *pen, const shot_t *shot, vec_t place, colour_t colour)
{
    vec_t away = vec_minus(place, box_centre(shot->sight));
    double angle = atan2(away.y, away.x);
    vec_t far = vec_around(box_centre(shot->box), angle, shot->box.w + shot->box.h);
    vec_t at = camera_edge_toward(box_inset(shot->box, POINTER_INSET, POINTER_INSET), far);
    figure_pointer(pen, angle, vec_around(at, angle, 12), 10, colour);
    pen_disc(pen, at, 20, colour);
    pen_disc(pen, at, 17.5, COLOUR_NIGHT);
    return at;
}

static void draw_pointers(const pen_t *pen, const shot_t *shot, const scene_t *scene,
                          const lookout_t *lookout, int32_t followed)
{
    vec_t dot = {0, 0};
    if (lookout_nearest_dot(lookout, scene, board_place(scene, followed), &dot) &&
        !box_holds(shot->sight, dot)) {
        pen_disc(pen, draw_pointer(pen, shot, dot, COLOUR_DOT), 6, COLOUR_DOT);
    }
    for (int32_t hero = 0; hero < scene->view.heroes; hero++) {
        const actor_t *actor = &scene->view.actors[hero];
        if (actor->look != LOOK_HIDDEN && !box_holds(shot->sight, board_place(scene, hero))) {
            colour_t colour = seat_colour(actor->seat);
            vec_t at = draw_pointer(pen, shot, board_place(scene, hero), colour);
            figure_hero(pen, (pose_t){at, 11, (dir_t)actor->dir, colour, 0.3});
        }
    }
}

static void draw_pane(const shot_t *shot, const scene_t *scene, const effects_t *effects,
                      int32_t sketch_page)
{
    bool sketched = sketch_page >= 0 && scene->has_sketch;
    maze_art_walls_within(&shot->pen, scene->maze, shot->tiles, board_wall_colour(scene));
    if (sketched) {
        sketch_draw_ground(shot, scene, sketch_page);
    }
    pen_t dot_pen = pen_faded(&shot->pen, sketched ? 0.55 : 1);
    board_draw_dots(&dot_pen, scene, shot->tiles);
    board_draw_doors(&shot->pen, scene, effects);
    draw_throng(shot, scene);
    if (sketched) {
        sketch_draw_ways(shot, scene, sketch_page);
    }
    board_draw_actors(&shot->pen, scene);
    board_draw_markers(&shot->pen, scene);
    if (sketched) {
        sketch_draw_words(shot, scene);
    }
    effects_draw(effects, &shot->pen, scene);
}

static void draw_name(const pen_t *pen, box_t pane, const scene_t *scene, int32_t seat)
{
    style_t style = {9, COLOUR_NIGHT, ALIGN_CENTRE, WEIGHT_BOLD};
    phrase_t words = story_following(scene, seat);
    box_t tag = {pane.x + 4, pane.y + 4, fmin(label_width(pen, style, words.text) + 14, pane.w - 8),
                 17};
    pen_round_box(pen, tag, 5, seat_colour(seat));
    label_draw(pen, box_inset(tag, 5, 0), style, words.text);
}

pen_t world_view_draw(const pen_t *pen, const match_layout_t *layout, const scene_t *scene,
                      const effects_t *effects, const lookout_t *lookout, bool minds)
{
    bool whole = camera_shows_whole(layout->board, scene->maze);
    int32_t panes = scene->local_count > 1 && !whole ? 2 : 1;
    shot_t shots[LOCAL_PLAYERS_MAX];
    for (int32_t pane = 0; pane < panes; pane++) {
        int32_t seat = scene->view.actors[lookout->heroes[pane]].seat;
        box_t box = panes > 1 ? layout_half(layout->board, pane) : layout->board;
        shots[pane] = camera_shoot(pen, box, scene->maze, lookout->cameras[pane].centre);
        pen_clip(pen, &box);
        draw_pane(&shots[pane], scene, effects, minds ? lookout->sketch_page : -1);
        pen_clip(pen, NULL);
        if (whole) {
            continue;
        }
        pen_outline(pen, box_inset(box, -1, -1), 3, 1.3,
                    panes > 1 ? seat_colour(seat) : COLOUR_EDGE);
        draw_pointers(pen, &shots[pane], scene, lookout, lookout->heroes[pane]);
        if (panes > 1 || (scene->view.heroes > 1 && story_local_player(scene, seat) == NOT_LOCAL)) {
            draw_name(pen, box, scene, seat);
        }
    }
    minimap_draw(pen, layout->minimap, scene, lookout, shots, panes);
    if (minds) {
        sketch_draw_legend(pen, layout->legend, scene, lookout->sketch_page);
    }
    effects_draw_wave(effects, pen, layout->board, scene);
    return shots[0].pen;
}
