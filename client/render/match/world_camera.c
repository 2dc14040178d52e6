#include "client/render/match/world_camera.h"

#include "base/numbers.h"
#include "client/render/draw/maze_art.h"
#include "client/render/draw/thumbnail.h"
#include "client/render/match/board.h"
#include "client/render/match/match_text.h"
#include "client/render/ui/command.h"

static bool is_standing(const scene_t *scene, int32_t hero)
{
    return hero >= 0 && hero < scene->view.heroes && !match_text_is_out(scene, hero);
}

static int32_t own_hero(const scene_t *scene, int32_t pane)
{
    int32_t hero =
        pane < scene->local_count ? match_text_actor_of(scene, scene->local_seats[pane]) : NO_ACTOR;
    return is_standing(scene, hero) ? hero : NO_ACTOR;
}

static int32_t next_standing(const scene_t *scene, int32_t from, int32_t step)
{
    int32_t hero = ring_step(from, step, HEROES_MAX);
    while (hero != from && !is_standing(scene, hero)) {
        hero = ring_step(hero, step, HEROES_MAX);
    }
    return hero;
}

static void find_dots(world_camera_t *world_camera, const maze_t *maze)
{
    for (tile_t tile = {0, 0}; tile.y < maze->height; tile.y++) {
        for (tile.x = 0; tile.x < maze->width; tile.x++) {
            if (maze_kind(maze, tile) == TILE_DOT || maze_kind(maze, tile) == TILE_PELLET) {
                world_camera->dot_tiles[dot_index(maze, tile)] = tile;
            }
        }
    }
}

void world_camera_update(world_camera_t *world_camera, const scene_t *scene, double seconds)
{
    if (!scene->has_view || !scene->maze || scene->maze->terrain == TERRAIN_BOARD) {
        return;
    }
    uint64_t key = thumbnail_key(scene->maze);
    bool moved = key != world_camera->maze_key;
    if (moved) {
        world_camera->maze_key = key;
        find_dots(world_camera, scene->maze);
    }
    for (int32_t pane = 0; pane < LOCAL_PLAYERS_MAX; pane++) {
        int32_t *hero = &world_camera->heroes[pane];
        if (own_hero(scene, pane) != NO_ACTOR) {
            *hero = own_hero(scene, pane);
        } else if (!is_standing(scene, *hero)) {
            *hero = next_standing(scene, *hero, 1);
        }
        world_camera->cameras[pane].placed &= !moved;
        camera_follow(&world_camera->cameras[pane], board_place(scene, *hero), seconds);
    }
}

bool world_camera_may_choose(const scene_t *scene)
{
    int32_t standing = 0;
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        standing += is_standing(scene, hero);
    }
    bool has_free_pane = own_hero(scene, 0) == NO_ACTOR ||
                         (scene->local_count > 1 && own_hero(scene, 1) == NO_ACTOR);
    return scene->maze && scene->maze->terrain != TERRAIN_BOARD && has_free_pane && standing > 1;
}

void world_camera_step(world_camera_t *world_camera, const scene_t *scene, int32_t step)
{
    for (int32_t pane = 0; pane < LOCAL_PLAYERS_MAX; pane++) {
        if (own_hero(scene, pane) == NO_ACTOR) {
            world_camera->heroes[pane] = next_standing(scene, world_camera->heroes[pane], step);
        }
    }
}

void world_camera_choose_seat(world_camera_t *world_camera, const scene_t *scene, int32_t seat)
{
    int32_t hero = match_text_actor_of(scene, seat);
    for (int32_t pane = 0; pane < LOCAL_PLAYERS_MAX; pane++) {
        if (own_hero(scene, pane) == NO_ACTOR && is_standing(scene, hero)) {
            world_camera->heroes[pane] = hero;
        }
    }
}

bool world_camera_turn_page(world_camera_t *world_camera, const scene_t *scene, bool showing)
{
    bool paged = scene->maze && scene->maze->terrain != TERRAIN_BOARD;
    world_camera->nav_debug_page =
        showing && paged ? (world_camera->nav_debug_page + 1) % NAV_DEBUG_PAGES : 0;
    return !showing || world_camera->nav_debug_page > 0;
}

bool world_camera_nearest_dot(const world_camera_t *world_camera, const scene_t *scene,
                              vec2f_t from, vec2f_t *dot)
{
    double nearest = INFINITY;
    int32_t count = dot_index_count(scene->maze);
    for (int32_t index = 0; index < count; index++) {
        if (dots_has(&scene->view.dots, index)) {
            vec2f_t at = maze_art_centre(world_camera->dot_tiles[index]);
            double distance = vec_length(vec_minus(at, from));
            *dot = distance < nearest ? at : *dot;
            nearest = fmin(nearest, distance);
        }
    }
    return isfinite(nearest);
}
