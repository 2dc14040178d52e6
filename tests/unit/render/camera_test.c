#include "client/render/match/world_camera.h"

#include "base/hash.h"
#include "client/render/match/layout.h"
#include "sim/nav_debug.h"

#include <criterion/criterion.h>

static viewport_t viewport_at(page_t page, box_t box, const maze_t *maze, vec2f_t centre)
{
    return camera_viewport(&(canvas_t){.unit = page.unit, .opacity = 1}, box, maze, centre);
}

Test(camera, it_keeps_the_hero_in_sight_and_within_the_marks_in_any_window)
{
    maze_t *maze = maze_create(1024, 1024);
    for (int32_t seed = 0; seed < 1000; seed++) {
        rng_t rng = {.seed = (uint64_t)seed};
        int32_t width = 400 + rng_below(&rng, 3000);
        page_t page = layout_page(width, 360 + rng_below(&rng, 2000));
        maze->width = 8 + rng_below(&rng, seed % 2 ? 70 : 1016);
        maze->height = 8 + rng_below(&rng, seed % 2 ? 70 : 1016);
        vec2f_t hero = {4 + rng_below(&rng, maze->width) * TILE_PIXELS, 0};
        hero.y = 4 + rng_below(&rng, maze->height) * TILE_PIXELS;
        box_t box = layout_world(page, maze, 2, false).board;
        viewport_t viewport = viewport_at(page, seed % 3 ? box : layout_half(box, 1), maze, hero);
        extent_t tiles = viewport.tiles;
        if (!box_holds(viewport.sight, hero) || tiles.width > NAV_DEBUG_WIDTH ||
            tiles.height > NAV_DEBUG_HEIGHT || !maze_contains(maze, tiles.first) ||
            !maze_contains(maze, (tile_t){tiles.first.x + tiles.width - 1,
                                          tiles.first.y + tiles.height - 1})) {
            cr_assert_fail("seed %d", seed);
        }
    }
    maze_destroy(maze);
}

Test(camera, an_arena_that_fits_stands_still_and_a_larger_one_scrolls_up_to_its_edge)
{
    page_t page = layout_page(640, 480);
    maze_t *small = maze_create(NAV_DEBUG_WIDTH, NAV_DEBUG_HEIGHT);
    maze_t *large = maze_create(200, 200);
    box_t box = layout_world(page, small, 1, false).board;
    viewport_t whole = viewport_at(page, box, small, (vec2f_t){12, 12});
    cr_expect(whole.tiles.width == NAV_DEBUG_WIDTH && whole.tiles.height == NAV_DEBUG_HEIGHT);
    cr_expect_eq(viewport_at(page, box, small, (vec2f_t){400, 300}).sight.x, whole.sight.x);

    cr_expect_float_eq(viewport_at(page, box, large, (vec2f_t){12, 12}).sight.x, 0, 1);
    cr_expect_float_eq(box_centre(viewport_at(page, box, large, (vec2f_t){700, 900}).sight).y, 900,
                       1);
    maze_destroy(small);
    maze_destroy(large);
}

static double after_gliding(int32_t frames_per_second)
{
    camera_t camera = {0};
    camera_follow(&camera, (vec2f_t){100, 0}, 0);
    for (int32_t frame = 1; frame <= frames_per_second / 5; frame++) {
        camera_follow(&camera, (vec2f_t){200, 0}, (double)frame / frames_per_second);
    }
    return camera.centre.x;
}

Test(camera, it_glides_alike_at_any_frame_rate_and_cuts_to_what_is_far)
{
    cr_expect(after_gliding(30) > 150 && after_gliding(30) < 200);
    cr_expect_float_eq(after_gliding(30), after_gliding(240), 1e-6);
    camera_t camera = {.placed = true};
    camera_follow(&camera, (vec2f_t){2000, 0}, 0.001);
    cr_expect_eq(camera.centre.x, 2000);
}

Test(camera, a_pointer_lies_where_the_line_to_its_place_leaves_the_pane)
{
    vec2f_t at = camera_edge_toward((box_t){0, 0, 200, 100}, (vec2f_t){500, 150});
    cr_expect(at.x == 200 && at.y == 75);
}
