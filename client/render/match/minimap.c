#include "client/render/match/minimap.h"

#include "client/render/draw/door_art.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/sprites.h"
#include "client/render/draw/thumbnail.h"
#include "client/render/match/board.h"
#include "client/render/match/match_text.h"

enum { FEW_DOTS = 40, SOME_DOTS = 300 };

/* Below, `unit` is one of the page's units in maze pixels. */

static void draw_dots(const canvas_t *map, double unit, const scene_t *scene,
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

static void draw_doors(const canvas_t *map, double unit, const scene_t *scene)
{
    for (int32_t door = 0; door < scene->maze->door_count; door++) {
        vec2f_t at = maze_art_centre(scene->maze->doors[door].tile);
        canvas_speck(map, at, 3.2 * unit, door_art_colour(scene->maze, door));
        if (!(scene->view.shut_doors >> door & 1)) {
            canvas_speck(map, at, 1.2 * unit, COLOUR_NIGHT);
        }
    }
}

static void draw_throng(const canvas_t *map, double unit, const shown_throng_t *throng)
{
    for (const shown_figure_t *it = throng->figures; it < throng->figures + throng->count; it++) {
        vec2f_t at = {it->at.x, it->at.y};
        if (it->kind == FIGURE_BLOCKER) {
            canvas_disc(map, at, fmax(2 * it->radius, 2 * unit), colour_fade(COLOUR_BLOCKER, 0.7));
        } else if (it->kind == FIGURE_GHOST || it->kind == FIGURE_EMERGING) {
            canvas_speck(map, at, 1.7 * unit, COLOUR_THRONG);
        } else if (it->kind == FIGURE_BLUE) {
            canvas_speck(map, at, 1.7 * unit, COLOUR_FRIGHT_RIM);
        }
    }
}

static void draw_actors(const canvas_t *map, double unit, const scene_t *scene)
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

void minimap_draw(const canvas_t *canvas, box_t box, const scene_t *scene,
                  const world_camera_t *world_camera, const camera_target_t *shots,
                  int32_t shot_count)
{
    canvas_outline(canvas, box, 4, 1.3, COLOUR_EDGE);
    canvas_t map = thumbnail_draw(canvas, box_inset(box, 3, 3), scene->maze,
                                  colour_mix(COLOUR_NIGHT, maze_art_colour(scene->maze), 0.42));
    double unit = canvas->unit / map.unit;
    canvas_clip(canvas, &box);
    draw_dots(&map, unit, scene, world_camera);
    draw_doors(&map, unit, scene);
    draw_throng(&map, unit, &scene->throng);
    for (const camera_target_t *shot = shots; shot < shots + shot_count; shot++) {
        if (!camera_shows_whole(shot->box, scene->maze)) {
            canvas_outline(&map, shot->sight, unit, unit, colour_fade(COLOUR_TEXT, 0.8));
        }
    }
    draw_actors(&map, unit, scene);
    canvas_clip(canvas, NULL);
}
