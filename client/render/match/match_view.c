#include "client/render/match/match_view.h"

#include "client/render/draw/accessibility.h"
#include "client/render/draw/door_art.h"
#include "client/render/draw/fruit.h"
#include "client/render/draw/label.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/throng_art.h"
#include "client/render/match/annotation_overlay.h"
#include "client/render/match/board.h"
#include "client/render/match/hud.h"
#include "client/render/match/lure_overlay.h"
#include "client/render/match/match_text.h"
#include "client/render/match/minds_overlay.h"
#include "client/render/match/nav_overlay.h"

/* A swarm or an arena */

/* In a corridor a small ghost must fit its tile. Open ground has room for a larger one. */
#define SMALL_GHOST_SIZE 7.6
#define OPEN_GHOST_SIZE 9.6
#define STILL_SPEED 0.05

enum { WAG_FRAMES = 20, POINTER_INSET = 19, LANES = 5 };

static dir_t heading_of(point_t motion)
{
    double least = fmax(STILL_SPEED, 0.4 * fmax(fabs(motion.x), fabs(motion.y)));
    return stick_toward((motion.x > least) - (motion.x < -least),
                        (motion.y > least) - (motion.y < -least));
}

/* In a corridor they all run along its middle, where a crowd would look like one ghost. */
static vec2f_t lane_offset(int32_t index)
{
    return (vec2f_t){(index % LANES - 2) * 0.9, (index / LANES % LANES - 2) * 0.9};
}

static void draw_throng(const viewport_t *viewport, const scene_t *scene)
{
    bool flashing = accessibility_fright_warning(scene);
    canvas_t canvas = canvas_faded(&viewport->canvas, board_ghost_opacity(scene));
    double size = scene->maze->terrain == TERRAIN_OPEN ? OPEN_GHOST_SIZE : SMALL_GHOST_SIZE;
    for (int32_t i = 0; i < scene->throng.count; i++) {
        const shown_figure_t *figure = &scene->throng.figures[i];
        vec2f_t at = board_point(scene, figure->at);
        double reach = figure->radius + size;
        if (figure->kind == FIGURE_HIDDEN || figure->kind > FIGURE_BLOCKER ||
            !box_holds(box_inset(viewport->sight, -reach, -reach), at)) {
            continue;
        }
        if (figure->kind == FIGURE_BLOCKER) {
            throng_art_blocker(&viewport->canvas, at, figure->radius);
            continue;
        }
        if (scene->maze->terrain == TERRAIN_LABYRINTH) {
            at = vec_minus(at, lane_offset(i));
        }
        throng_art_ghost(&canvas, (figure_kind_t)figure->kind,
                         (pose_t){at, size, heading_of(figure->motion), 0,
                                  ((double)scene->frame + i * 7) / WAG_FRAMES},
                         flashing);
    }
}

/* A round badge at the pane's edge, with an arrow toward a place that is out of sight. */
static vec2f_t draw_pointer(const canvas_t *canvas, const viewport_t *viewport, vec2f_t place,
                            colour_t colour)
{
    vec2f_t away = vec_minus(place, box_centre(viewport->sight));
    double angle = atan2(away.y, away.x);
    vec2f_t far = vec_around(box_centre(viewport->box), angle, viewport->box.w + viewport->box.h);
    vec2f_t at = camera_edge_toward(box_inset(viewport->box, POINTER_INSET, POINTER_INSET), far);
    sprite_pointer(canvas, angle, vec_around(at, angle, 12), 10, colour);
    canvas_disc(canvas, at, 20, colour);
    canvas_disc(canvas, at, 17.5, COLOUR_NIGHT);
    return at;
}

static void draw_pointers(const canvas_t *canvas, const viewport_t *viewport, const scene_t *scene,
                          const world_camera_t *world_camera, int32_t followed)
{
    vec2f_t dot = {0, 0}, fruit = goal_display_fruit_place(scene->maze);
    if (scene->view.fruit != FRUIT_NONE) {
        if (!box_holds(viewport->sight, fruit)) {
            fruit_draw(canvas, scene->view.fruit,
                       draw_pointer(canvas, viewport, fruit, COLOUR_ACCENT), 14);
        }
    } else if (world_camera_nearest_dot(world_camera, scene, board_place(scene, followed), &dot) &&
               !box_holds(viewport->sight, dot)) {
        canvas_disc(canvas, draw_pointer(canvas, viewport, dot, COLOUR_DOT), 6, COLOUR_DOT);
    }
    for (int32_t hero = 0; hero < scene->view.heroes; hero++) {
        const actor_t *actor = &scene->view.actors[hero];
        if (actor->look != LOOK_HIDDEN && !box_holds(viewport->sight, board_place(scene, hero))) {
            colour_t colour = seat_colour(actor->seat);
            vec2f_t at = draw_pointer(canvas, viewport, board_place(scene, hero), colour);
            sprite_hero(canvas, (pose_t){at, 11, (dir_t)actor->dir, colour, 0.3});
        }
    }
}

static void draw_pane(const viewport_t *viewport, const scene_t *scene, const effects_t *effects,
                      int32_t nav_debug_page)
{
    bool overlaid = nav_debug_page >= 0 && scene->has_nav_debug;
    world_theme_t theme = *world_theme(scene->maze->terrain, scene->view.level);
    theme.colour = board_wall_colour(scene);
    maze_art_walls_within(&viewport->canvas, scene->maze, viewport->tiles, theme);
    goal_display_draw_beacon(&viewport->canvas, scene);
    if (overlaid) {
        nav_overlay_draw_ground(viewport, scene, nav_debug_page);
    }
    canvas_t dot_canvas = canvas_faded(&viewport->canvas, overlaid ? 0.55 : 1);
    board_draw_dots(&dot_canvas, scene, viewport->tiles);
    board_draw_doors(&viewport->canvas, scene, effects);
    annotation_overlay_draw_marks(&viewport->canvas, scene);
    draw_throng(viewport, scene);
    if (overlaid) {
        nav_overlay_draw_ways(viewport, scene, nav_debug_page);
    }
    board_draw_actors(&viewport->canvas, scene);
    board_draw_markers(&viewport->canvas, scene);
    if (overlaid) {
        nav_overlay_draw_words(viewport, scene);
    }
    effects_draw(effects, &viewport->canvas, scene);
    goal_display_draw_links(&effects->goal, &viewport->canvas, scene);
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

enum { FEW_DOTS = 40, SOME_DOTS = 300 };

/* The minimap shows the whole maze, with all that moves in it. Below, `unit` is one of the page's
 * units in maze pixels. */

static void minimap_dots(const canvas_t *map, double unit, const scene_t *scene,
                         const world_camera_t *world_camera)
{
    int32_t left = match_text_dots_left(scene);
    double size = unit * (left <= FEW_DOTS ? 2.4 : left <= SOME_DOTS ? 1.4 : 0.8);
    colour_t colour = colour_mix(COLOUR_NIGHT, COLOUR_DOT, left <= SOME_DOTS ? 1 : 0.6);
    int32_t count = dot_index_count(scene->maze);
    for (int32_t index = 0; index < count; index++) {
        tile_t tile = world_camera->dot_tiles[index];
        if (!dots_has(&scene->view.dots, index)) {
            continue;
        }
        if (maze_kind(scene->maze, tile) == TILE_PELLET) {
            canvas_disc(map, maze_art_centre(tile), 3.4 * unit, COLOUR_DOT);
        } else {
            canvas_speck(map, maze_art_centre(tile), size, colour);
        }
    }
}

static void minimap_doors(const canvas_t *map, double unit, const scene_t *scene)
{
    for (int32_t door = 0; door < scene->maze->door_count; door++) {
        vec2f_t at = maze_art_centre(scene->maze->doors[door].tile);
        canvas_speck(map, at, 3.2 * unit, door_art_colour(scene->maze, door));
        if (!(scene->view.shut_doors >> door & 1)) {
            canvas_speck(map, at, 1.2 * unit, COLOUR_NIGHT);
        }
    }
}

static void minimap_throng(const canvas_t *map, double unit, const shown_throng_t *throng)
{
    for (const shown_figure_t *it = throng->figures; it < throng->figures + throng->count; it++) {
        vec2f_t at = {it->at.x, it->at.y};
        if (it->kind == FIGURE_BLOCKER) {
            canvas_disc(map, at, fmax(2 * it->radius, 2 * unit), COLOUR_BLOCKER);
        } else if (it->kind == FIGURE_GHOST || it->kind == FIGURE_EMERGING) {
            canvas_speck(map, at, 1.7 * unit, COLOUR_THRONG);
        } else if (it->kind == FIGURE_BLUE) {
            canvas_speck(map, at, 1.7 * unit, COLOUR_FRIGHT_RIM);
        }
    }
}

static void minimap_actors(const canvas_t *map, double unit, const scene_t *scene)
{
    for (int32_t index = ACTORS_MAX - 1; index >= 0; index--) {
        const actor_t *actor = &scene->view.actors[index];
        vec2f_t at = board_place(scene, index);
        if (!view_has_actor(&scene->view, index) || actor->look == LOOK_HIDDEN ||
            actor->look == LOOK_EYES) {
            continue;
        }
        canvas_disc(map, at, 9 * unit, colour_fade(COLOUR_NIGHT, 0.8));
        if (index < FIRST_GHOST) {
            sprite_hero(map,
                        (pose_t){at, 7.5 * unit, (dir_t)actor->dir, seat_colour(actor->seat), 0.3});
        } else {
            colour_t colour =
                actor->look == LOOK_BLUE ? COLOUR_FRIGHT : ghost_colour(index - FIRST_GHOST);
            sprite_ghost(map, (pose_t){at, 6.5 * unit, (dir_t)actor->dir, colour, 0});
        }
    }
}

/* Each viewport is outlined on it. */
static void draw_minimap(const canvas_t *canvas, box_t box, const scene_t *scene,
                         const world_camera_t *world_camera, const viewport_t *viewports,
                         int32_t viewport_count)
{
    canvas_outline(canvas, box, 4, 1.3, COLOUR_EDGE);
    canvas_t map = thumbnail_draw(
        canvas, box_inset(box, 3, 3), scene->maze,
        colour_mix(COLOUR_NIGHT, world_theme(scene->maze->terrain, scene->view.level)->colour,
                   0.32));
    double unit = canvas->unit / map.unit;
    canvas_clip(canvas, &box);
    minimap_dots(&map, unit, scene, world_camera);
    minimap_doors(&map, unit, scene);
    minimap_throng(&map, unit, &scene->throng);
    for (const viewport_t *viewport = viewports; viewport < viewports + viewport_count;
         viewport++) {
        if (!camera_shows_whole(viewport->box, scene->maze)) {
            canvas_outline(&map, viewport->sight, unit, unit, colour_fade(COLOUR_TEXT, 0.8));
        }
    }
    minimap_actors(&map, unit, scene);
    if (scene->view.fruit != FRUIT_NONE) {
        vec2f_t fruit = goal_display_fruit_place(scene->maze);
        canvas_disc(&map, fruit, 14 * unit, COLOUR_ACCENT);
        canvas_disc(&map, fruit, 12 * unit, COLOUR_NIGHT);
        fruit_draw(&map, scene->view.fruit, fruit, 10 * unit);
    }
    canvas_clip(canvas, NULL);
}

/* One pane or two, and the minimap. Returns the first pane's canvas. */
static canvas_t draw_world(const canvas_t *canvas, const match_layout_t *layout,
                           const scene_t *scene, const effects_t *effects,
                           const world_camera_t *world_camera, bool minds)
{
    box_t board = layout->board;
    goal_display_draw_bar(canvas, box_cut_top(&board, GOAL_BAR_HEIGHT), scene);
    box_cut_top(&board, 3);
    bool whole = camera_shows_whole(board, scene->maze);
    int32_t panes = scene->local_count > 1 && !whole ? 2 : 1;
    viewport_t viewports[LOCAL_PLAYERS_MAX];
    for (int32_t pane = 0; pane < panes; pane++) {
        int32_t seat = scene->view.actors[world_camera->heroes[pane]].seat;
        box_t box = panes > 1 ? layout_half(board, pane) : board;
        viewports[pane] =
            camera_viewport(canvas, box, scene->maze, world_camera->cameras[pane].centre);
        canvas_clip(canvas, &box);
        draw_pane(&viewports[pane], scene, effects, minds ? world_camera->nav_debug_page : -1);
        canvas_clip(canvas, NULL);
        goal_display_draw_tally(&effects->goal, canvas, &viewports[pane], scene,
                                world_camera->heroes[pane]);
        if (whole) {
            continue;
        }
        canvas_outline(canvas, box_inset(box, -1, -1), 3, 1.3,
                       panes > 1 ? seat_colour(seat) : COLOUR_EDGE);
        draw_pointers(canvas, &viewports[pane], scene, world_camera, world_camera->heroes[pane]);
        if (panes > 1 ||
            (scene->view.heroes > 1 && match_text_local_player(scene, seat) == NOT_LOCAL)) {
            draw_name(canvas, box, scene, seat);
        }
    }
    draw_minimap(canvas, layout->minimap, scene, world_camera, viewports, panes);
    if (minds) {
        nav_overlay_draw_legend(canvas, layout->legend, scene, world_camera->nav_debug_page);
    }
    effects_draw_wave(effects, canvas, board, scene);
    goal_display_draw_call(&effects->goal, canvas, board, scene);
    return viewports[0].canvas;
}

/* A board */

static extent_t board_extent(const scene_t *scene, match_extras_t extras)
{
    return extras.minds ? minds_extent(scene->maze) : wall_extent(scene->maze);
}

static match_view_t draw_board(const canvas_t *canvas, const match_layout_t *layout,
                               const scene_t *scene, const effects_t *effects,
                               match_extras_t extras)
{
    extent_t extent = board_extent(scene, extras);
    match_view_t shown = {.layout = *layout};
    shown.board_canvas = maze_art_canvas(canvas, shown.layout.board, extent);
    vec2f_t corner = vec_minus(shown.board_canvas.origin, canvas->origin);
    shown.layout.maze_corner = (vec2f_t){corner.x / canvas->unit, corner.y / canvas->unit};
    shown.layout.tile_side = TILE_PIXELS * shown.board_canvas.unit / canvas->unit;

    maze_art_walls(&shown.board_canvas, scene->maze, board_wall_colour(scene));
    board_draw_dots(&shown.board_canvas, scene, wall_extent(scene->maze));
    board_draw_doors(&shown.board_canvas, scene, effects);
    if (extras.notes) {
        minds_draw_notes(canvas, shown.layout.notes, scene);
    }
    if (extras.minds && scene->has_minds) {
        minds_draw_marks(&shown.board_canvas, scene, extent);
    }
    box_t clip = maze_art_box(wall_extent(scene->maze));
    canvas_clip(&shown.board_canvas, &clip);
    annotation_overlay_draw_marks(&shown.board_canvas, scene);
    lure_overlay_draw(&shown.board_canvas, scene);
    board_draw_actors(&shown.board_canvas, scene);
    canvas_clip(canvas, NULL);
    lure_overlay_draw_aim(&shown.board_canvas, scene);
    board_draw_markers(&shown.board_canvas, scene);
    effects_draw(effects, &shown.board_canvas, scene);
    return shown;
}

static match_layout_t lay_out(page_t page, const scene_t *scene, match_extras_t extras)
{
    if (scene->maze->terrain != TERRAIN_BOARD) {
        return layout_world(page, scene->maze, scene->room.seat_count, extras.minds);
    }
    extent_t extent = board_extent(scene, extras);
    panel_t quiz = extras.quiz_gives_way ? PANEL_QUIZ_IF_FREE : PANEL_QUIZ;
    panel_t panel = extras.notes ? PANEL_NOTES : extras.quiz ? quiz : PANEL_NONE;
    return layout_match(page, extent.width, extent.height, hud_card_count(scene), panel);
}

/* The bots' notes take the room that the match leaves free, or else a strip below it. */
static box_t place_bot_notes(match_layout_t *layout, page_t page, const scene_t *scene,
                             match_extras_t extras)
{
    double width = fmin(page.box.w - 10, 760);
    double height = annotation_overlay_strip_height(width, scene);
    if (height == 0 || (!extras.notes && annotation_overlay_fits(layout->quiz, scene))) {
        return layout->quiz;
    }
    box_t footer = layout->footer;
    page.box.h -= height;
    *layout = lay_out(page, scene, extras);
    layout->footer = footer;
    return (box_t){box_centre(footer).x - width / 2, footer.y - height, width, height};
}

match_view_t match_view_draw(const canvas_t *canvas, page_t page, const scene_t *scene,
                             const effects_t *effects, match_extras_t extras)
{
    match_layout_t layout = lay_out(page, scene, extras);
    annotation_overlay_draw_notes(canvas, place_bot_notes(&layout, page, scene, extras), scene);
    match_view_t shown = {.layout = layout};
    if (scene->maze->terrain == TERRAIN_BOARD) {
        shown = draw_board(canvas, &layout, scene, effects, extras);
    } else {
        shown.board_canvas =
            draw_world(canvas, &shown.layout, scene, effects, extras.world_camera, extras.minds);
    }
    hud_draw(canvas, &shown.layout, scene, effects);
    return shown;
}
