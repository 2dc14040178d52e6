#include "client/sdl/play/lookout.h"

#include "base/numbers.h"
#include "client/sdl/draw/maze_art.h"
#include "client/sdl/draw/thumbnail.h"
#include "client/sdl/play/board.h"
#include "client/sdl/play/story.h"
#include "client/sdl/ui/command.h"

static bool is_standing(const scene_t *scene, int32_t hero)
{
    return hero >= 0 && hero < scene->view.heroes && !story_is_out(scene, hero);
}

static int32_t own_hero(const scene_t *scene, int32_t pane)
{
    int32_t hero =
        pane < scene->local_count ? story_actor_of(scene, scene->local_seats[pane]) : NO_ACTOR;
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

static void find_dots(lookout_t *lookout, const maze_t *maze)
{
    for (tile_t tile = {0, 0}; tile.y < maze->height; tile.y++) {
        for (tile.x = 0; tile.x < maze->width; tile.x++) {
            if (maze_kind(maze, tile) == TILE_DOT || maze_kind(maze, tile) == TILE_PELLET) {
                lookout->dot_tiles[dot_index(maze, tile)] = tile;
            }
        }
    }
}

void lookout_update(lookout_t *lookout, const scene_t *scene, double seconds)
{
    if (!scene->has_view || !scene->maze || scene->maze->terrain == TERRAIN_BOARD) {
        return;
    }
    uint64_t key = thumbnail_key(scene->maze);
    bool moved = key != lookout->maze_key;
    if (moved) {
        lookout->maze_key = key;
        find_dots(lookout, scene->maze);
    }
    for (int32_t pane = 0; pane < LOCAL_PLAYERS_MAX; pane++) {
        int32_t *hero = &lookout->heroes[pane];
        if (own_hero(scene, pane) != NO_ACTOR) {
            *hero = own_hero(scene, pane);
        } else if (!is_standing(scene, *hero)) {
            *hero = next_standing(scene, *hero, 1);
        }
        lookout->cameras[pane].placed &= !moved;
        camera_follow(&lookout->cameras[pane], board_place(scene, *hero), seconds);
    }
}

bool lookout_may_choose(const scene_t *scene)
{
    int32_t standing = 0;
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        standing += is_standing(scene, hero);
    }
    bool has_free_pane = own_hero(scene, 0) == NO_ACTOR ||
                         (scene->local_count > 1 && own_hero(scene, 1) == NO_ACTOR);
    return scene->maze && scene->maze->terrain != TERRAIN_BOARD && has_free_pane && standing > 1;
}

void lookout_step(lookout_t *lookout, const scene_t *scene, int32_t step)
{
    for (int32_t pane = 0; pane < LOCAL_PLAYERS_MAX; pane++) {
        if (own_hero(scene, pane) == NO_ACTOR) {
            lookout->heroes[pane] = next_standing(scene, lookout->heroes[pane], step);
        }
    }
}

void lookout_choose_seat(lookout_t *lookout, const scene_t *scene, int32_t seat)
{
    int32_t hero = story_actor_of(scene, seat);
    for (int32_t pane = 0; pane < LOCAL_PLAYERS_MAX; pane++) {
        if (own_hero(scene, pane) == NO_ACTOR && is_standing(scene, hero)) {
            lookout->heroes[pane] = hero;
        }
    }
}

bool lookout_turn_page(lookout_t *lookout, const scene_t *scene, bool showing)
{
    bool paged = scene->maze && scene->maze->terrain != TERRAIN_BOARD;
    lookout->sketch_page = showing && paged ? (lookout->sketch_page + 1) % SKETCH_PAGES : 0;
    return !showing || lookout->sketch_page > 0;
}

bool lookout_nearest_dot(const lookout_t *lookout, const scene_t *scene, vec_t from, vec_t *dot)
{
    double nearest = INFINITY;
    int32_t count = dot_index_count(scene->maze);
    for (int32_t index = 0; index < count; index++) {
        if (dots_has(&scene->view.dots, index)) {
            vec_t at = maze_art_centre(lookout->dot_tiles[index]);
            double distance = vec_length(vec_minus(at, from));
            *dot = distance < nearest ? at : *dot;
            nearest = fmin(nearest, distance);
        }
    }
    return isfinite(nearest);
}
