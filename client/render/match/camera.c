#include "client/render/match/camera.h"

#include "base/numbers.h"
#include "client/render/draw/maze_art.h"
#include "sim/nav_debug.h"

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
