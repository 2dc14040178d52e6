#include "client/render/match/world_camera.h"

#include "base/numbers.h"
#include "client/render/draw/maze_art.h"
#include "client/render/match/board.h"
#include "client/render/match/match_text.h"
#include "client/render/ui/command.h"
#include "sim/nav_debug.h"

/* What is in sight */

#define GLIDE_SECONDS 0.12
#define CUT_PIXELS (NAV_DEBUG_HEIGHT * TILE_PIXELS)

/* Tile sizes, in the page's units. */
#define WHOLE_TILE_MIN 7.0
#define SCROLLING_TILE_MAX 14.0

enum {
    SHORT_SIDE_TILES_MIN = 22, /* so that half a window still gives time to react */
    SLACK_TILES = 4,           /* of the navigation overlay, for the camera's lag */
};

void camera_follow(camera_t *camera, vec2f_t target, double seconds)
{
    bool cuts = !camera->placed || vec_length(vec_minus(target, camera->centre)) > CUT_PIXELS;
    double share = cuts ? 1 : 1 - exp(-fmax(0, seconds - camera->seconds) / GLIDE_SECONDS);
    *camera = (camera_t){true, vec_mix(camera->centre, target, share), seconds};
}

bool camera_shows_whole(box_t box, const maze_t *maze)
{
    return maze->width <= NAV_DEBUG_WIDTH && maze->height <= NAV_DEBUG_HEIGHT &&
           fmin(box.w / maze->width, box.h / maze->height) >= WHOLE_TILE_MIN;
}

static double scrolling_tile_pixels(const canvas_t *canvas, box_t box)
{
    double liked = fmin(SCROLLING_TILE_MAX, fmin(box.w, box.h) / SHORT_SIDE_TILES_MIN);
    double least =
        fmax(box.w / (NAV_DEBUG_WIDTH - SLACK_TILES), box.h / (NAV_DEBUG_HEIGHT - SLACK_TILES));
    return fmax(floor(liked * canvas->unit), ceil(least * canvas->unit));
}

static double keep_inside(double centre, double sight, double first, double whole)
{
    return first +
           (sight >= whole ? whole / 2 : clamp_real(centre - first, sight / 2, whole - sight / 2));
}

static canvas_t scrolling_canvas(const canvas_t *canvas, box_t box, box_t walls, vec2f_t centre)
{
    canvas_t maze_canvas = *canvas;
    maze_canvas.unit = scrolling_tile_pixels(canvas, box) / TILE_PIXELS;
    double scale = canvas->unit / maze_canvas.unit;
    centre.x = keep_inside(centre.x, box.w * scale, walls.x, walls.w);
    centre.y = keep_inside(centre.y, box.h * scale, walls.y, walls.h);
    gfx_point_t middle = canvas_pixel(canvas, box_centre(box));
    maze_canvas.origin = (vec2f_t){middle.x - round(centre.x * maze_canvas.unit),
                                   middle.y - round(centre.y * maze_canvas.unit)};
    return maze_canvas;
}

static extent_t tiles_within(box_t sight, extent_t walls)
{
    tile_t first = {max_i32(walls.first.x, (int32_t)floor(sight.x / TILE_PIXELS)),
                    max_i32(walls.first.y, (int32_t)floor(sight.y / TILE_PIXELS))};
    tile_t end = {
        min_i32(walls.first.x + walls.width, (int32_t)ceil((sight.x + sight.w) / TILE_PIXELS)),
        min_i32(walls.first.y + walls.height, (int32_t)ceil((sight.y + sight.h) / TILE_PIXELS))};
    return (extent_t){first, end.x - first.x, end.y - first.y};
}

viewport_t camera_viewport(const canvas_t *canvas, box_t box, const maze_t *maze, vec2f_t centre)
{
    viewport_t viewport = {.box = box};
    extent_t walls = wall_extent(maze);
    viewport.canvas = camera_shows_whole(box, maze)
                          ? maze_art_canvas(canvas, box, walls)
                          : scrolling_canvas(canvas, box, maze_art_box(walls), centre);
    gfx_point_t corner = canvas_pixel(canvas, (vec2f_t){box.x, box.y});
    double scale = canvas->unit / viewport.canvas.unit;
    viewport.sight = (box_t){(corner.x - viewport.canvas.origin.x) / viewport.canvas.unit,
                             (corner.y - viewport.canvas.origin.y) / viewport.canvas.unit,
                             box.w * scale, box.h * scale};
    viewport.tiles = tiles_within(viewport.sight, walls);
    return viewport;
}

vec2f_t camera_edge_toward(box_t box, vec2f_t point)
{
    vec2f_t away = vec_minus(point, box_centre(box));
    double beyond = fmax(fabs(away.x) / (box.w / 2), fabs(away.y) / (box.h / 2));
    return vec_mix(box_centre(box), point, 1 / fmax(1, beyond));
}

/* Whom each pane follows */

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
