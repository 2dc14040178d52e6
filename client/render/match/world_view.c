#include "client/render/match/world_view.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/throng_art.h"
#include "client/render/match/board.h"
#include "client/render/match/match_text.h"
#include "client/render/match/minimap.h"
#include "client/render/match/nav_overlay.h"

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
static vec2f_t jostle(int32_t index)
{
    return (vec2f_t){(index % LANES - 2) * 0.9, (index / LANES % LANES - 2) * 0.9};
}

static void draw_throng(const camera_target_t *shot, const scene_t *scene)
{
    bool flashing = accessibility_fright_warning(scene);
    canvas_t canvas = canvas_faded(&shot->canvas, board_ghost_opacity(scene));
    for (int32_t i = 0; i < scene->throng.count; i++) {
        const shown_figure_t *figure = &scene->throng.figures[i];
        vec2f_t at = board_point(scene, figure->at);
        double reach = figure->radius + SMALL_GHOST_SIZE;
        if (figure->kind == FIGURE_HIDDEN || figure->kind > FIGURE_BLOCKER ||
            !box_holds(box_inset(shot->sight, -reach, -reach), at)) {
            continue;
        }
        if (figure->kind == FIGURE_BLOCKER) {
            throng_art_blocker(&shot->canvas, at, figure->radius);
            continue;
        }
        if (scene->maze->terrain == TERRAIN_LABYRINTH) {
            at = vec_minus(at, jostle(i));
        }
        throng_art_ghost(&canvas, (figure_kind_t)figure->kind,
                         (pose_t){at, SMALL_GHOST_SIZE, heading_of(figure->motion), 0,
                                  ((double)scene->frame + i * 7) / WAG_FRAMES},
                         flashing);
    }
}

/* A round badge at the pane's edge, with an arrow toward a place that is out of sight. */
static vec2f_t draw_pointer(const canvas_t *canvas, const camera_target_t *shot, vec2f_t place,
                            colour_t colour)
{
    vec2f_t away = vec_minus(place, box_centre(shot->sight));
    double angle = atan2(away.y, away.x);
    vec2f_t far = vec_around(box_centre(shot->box), angle, shot->box.w + shot->box.h);
    vec2f_t at = camera_edge_toward(box_inset(shot->box, POINTER_INSET, POINTER_INSET), far);
    sprite_pointer(canvas, angle, vec_around(at, angle, 12), 10, colour);
    canvas_disc(canvas, at, 20, colour);
    canvas_disc(canvas, at, 17.5, COLOUR_NIGHT);
    return at;
}

static void draw_pointers(const canvas_t *canvas, const camera_target_t *shot, const scene_t *scene,
                          const world_camera_t *world_camera, int32_t followed)
{
    vec2f_t dot = {0, 0};
    if (world_camera_nearest_dot(world_camera, scene, board_place(scene, followed), &dot) &&
        !box_holds(shot->sight, dot)) {
        canvas_disc(canvas, draw_pointer(canvas, shot, dot, COLOUR_DOT), 6, COLOUR_DOT);
    }
    for (int32_t hero = 0; hero < scene->view.heroes; hero++) {
        const actor_t *actor = &scene->view.actors[hero];
        if (actor->look != LOOK_HIDDEN && !box_holds(shot->sight, board_place(scene, hero))) {
            colour_t colour = seat_colour(actor->seat);
            vec2f_t at = draw_pointer(canvas, shot, board_place(scene, hero), colour);
            sprite_hero(canvas, (pose_t){at, 11, (dir_t)actor->dir, colour, 0.3});
        }
    }
}

static void draw_pane(const camera_target_t *shot, const scene_t *scene, const effects_t *effects,
                      int32_t nav_debug_page)
{
    bool sketched = nav_debug_page >= 0 && scene->has_nav_debug;
    maze_art_walls_within(&shot->canvas, scene->maze, shot->tiles, board_wall_colour(scene));
    if (sketched) {
        nav_overlay_draw_ground(shot, scene, nav_debug_page);
    }
    canvas_t dot_canvas = canvas_faded(&shot->canvas, sketched ? 0.55 : 1);
    board_draw_dots(&dot_canvas, scene, shot->tiles);
    board_draw_doors(&shot->canvas, scene, effects);
    draw_throng(shot, scene);
    if (sketched) {
        nav_overlay_draw_ways(shot, scene, nav_debug_page);
    }
    board_draw_actors(&shot->canvas, scene);
    board_draw_markers(&shot->canvas, scene);
    if (sketched) {
        nav_overlay_draw_words(shot, scene);
    }
    effects_draw(effects, &shot->canvas, scene);
}

static void draw_name(const canvas_t *canvas, box_t pane, const scene_t *scene, int32_t seat)
{
    style_t style = {9, COLOUR_NIGHT, ALIGN_CENTRE, WEIGHT_BOLD};
    phrase_t words = match_text_following(scene, seat);
    box_t tag = {pane.x + 4, pane.y + 4,
                 fmin(label_width(canvas, style, words.text) + 14, pane.w - 8), 17};
    canvas_round_box(canvas, tag, 5, seat_colour(seat));
    label_draw(canvas, box_inset(tag, 5, 0), style, words.text);
}

canvas_t world_view_draw(const canvas_t *canvas, const match_layout_t *layout, const scene_t *scene,
                         const effects_t *effects, const world_camera_t *world_camera, bool minds)
{
    bool whole = camera_shows_whole(layout->board, scene->maze);
    int32_t panes = scene->local_count > 1 && !whole ? 2 : 1;
    camera_target_t shots[LOCAL_PLAYERS_MAX];
    for (int32_t pane = 0; pane < panes; pane++) {
        int32_t seat = scene->view.actors[world_camera->heroes[pane]].seat;
        box_t box = panes > 1 ? layout_half(layout->board, pane) : layout->board;
        shots[pane] = camera_shoot(canvas, box, scene->maze, world_camera->cameras[pane].centre);
        canvas_clip(canvas, &box);
        draw_pane(&shots[pane], scene, effects, minds ? world_camera->nav_debug_page : -1);
        canvas_clip(canvas, NULL);
        if (whole) {
            continue;
        }
        canvas_outline(canvas, box_inset(box, -1, -1), 3, 1.3,
                       panes > 1 ? seat_colour(seat) : COLOUR_EDGE);
        draw_pointers(canvas, &shots[pane], scene, world_camera, world_camera->heroes[pane]);
        if (panes > 1 ||
            (scene->view.heroes > 1 && match_text_local_player(scene, seat) == NOT_LOCAL)) {
            draw_name(canvas, box, scene, seat);
        }
    }
    minimap_draw(canvas, layout->minimap, scene, world_camera, shots, panes);
    if (minds) {
        nav_overlay_draw_legend(canvas, layout->legend, scene, world_camera->nav_debug_page);
    }
    effects_draw_wave(effects, canvas, layout->board, scene);
    return shots[0].canvas;
}
