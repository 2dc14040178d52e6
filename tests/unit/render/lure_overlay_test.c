#include "client/render/match/lure_overlay.h"

#include "client/render/draw/maze_art.h"
#include "client/render/draw/palette.h"
#include "client/render/match/match_view.h"
#include "client/render/ui/steering_keys.h"
#include "data/mazes.h"
#include "match/match.h"
#include "software_gfx.h"
#include "view/capture.h"

#include <criterion/criterion.h>

static const tile_t SPOT = {6, 8};
static picture_t picture;
static sprite_cache_t cache;
static scene_t scene = {.has_view = true,
                        .local_count = 1,
                        .room = {.seat_count = 2, .seats = {{.name = "Ada"}, {.name = "Bo"}}}};

/* Ada moves, and Bo waits here. */
static void begin_duel(void)
{
    error_text_t error;
    scene.room.settings = (settings_t){.rules = RULES_DUEL};
    cr_assert(settings_complete(&scene.room.settings, &error));
    scene.maze = shipped_maze("classic");
    match_t *match = match_create(&scene.room.settings, scene.maze, 7);
    view_capture(&match->map, &match->turn, &scene.view);
    match_destroy(match);
    scene.view.actors[0].seat = 0;
    scene.local_seats[0] = 1;
    cache.gfx = SOFTWARE_GFX;
    cache.gfx.context = &picture;
}

static void end_duel(void)
{
    sprite_cache_clear(&cache);
    scene_free(&scene);
}

TestSuite(lure_overlay, .init = begin_duel, .fini = end_duel);

static match_view_t draw(void)
{
    static const effects_t effects;
    page_t page = layout_page(PICTURE_WIDTH, PICTURE_HEIGHT);
    canvas_t canvas = {.sprite_cache = &cache, .unit = page.unit, .opacity = 1};
    canvas_fill(&canvas, page.box, COLOUR_NIGHT);
    return match_view_draw(&canvas, page, &scene, &effects, (match_extras_t){0});
}

static colour_t colour_beside_spot(double tiles)
{
    match_view_t shown = draw();
    vec2f_t at = maze_art_centre(SPOT);
    gfx_point_t pixel =
        canvas_pixel(&shown.board_canvas, (vec2f_t){at.x, at.y + tiles * TILE_PIXELS});
    return picture.pixels[pixel.y][pixel.x];
}

Test(lure_overlay, the_ring_covers_the_tiles_that_count_and_changes_when_it_takes_effect)
{
    colour_t inside = colour_beside_spot(LURE_RING_TILES - 0.5);
    colour_t outside = colour_beside_spot(LURE_RING_TILES + 0.7);
    lures_add(&scene.view.lures, (lure_order_t){1, SPOT});
    colour_t pending = colour_beside_spot(LURE_RING_TILES - 0.5);
    cr_expect_neq(pending, inside);
    scene.view.lures.items[0].stage = LURE_ACTIVE;
    cr_expect_neq(colour_beside_spot(LURE_RING_TILES - 0.5), pending);
    cr_expect_eq(colour_beside_spot(LURE_RING_TILES + 0.7), outside);
    scene.view.lures.items[0].stage = LURE_GONE;
    cr_expect_eq(colour_beside_spot(LURE_RING_TILES - 0.5), inside);
}

Test(lure_overlay, a_click_means_the_tile_that_is_drawn_there)
{
    match_view_t shown = draw();
    gfx_point_t pixel = canvas_pixel(&shown.board_canvas, maze_art_centre(SPOT));
    cr_expect(tile_equal(layout_tile_at(&shown.layout, (vec2f_t){pixel.x, pixel.y}), SPOT));
    tile_t on_card = layout_tile_at(&shown.layout, box_centre(shown.layout.cards[0]));
    cr_expect_not(maze_contains(scene.maze, on_card));
}

Test(lure_overlay, the_hint_names_the_means_at_hand)
{
    cr_expect_str_empty(lure_overlay_hint(&scene, false).text);
    scene.can_place_lure = true;
    cr_expect_str_eq(lure_overlay_hint(&scene, false).text,
                     "Click to lure a ghost, or aim and press Space");
    cr_expect_str_eq(lure_overlay_hint(&scene, true).text,
                     "Aim, and press A to lure a ghost there");
    scene.local_count = 2;
    scene.local_seats[0] = 0;
    scene.local_seats[1] = 1;
    cr_expect_str_eq(lure_overlay_hint(&scene, false).text,
                     "Bo: aim with the arrows, and Space lures a ghost");
    steering_keys_set_touch(true);
    cr_expect_str_eq(lure_overlay_hint(&scene, false).text,
                     "Bo: Tap the maze to lure a ghost there");
}

Test(lure_overlay, each_player_is_told_what_the_first_lure_does)
{
    lures_add(&scene.view.lures, (lure_order_t){1, SPOT});
    cr_expect_str_eq(lure_overlay_hint(&scene, false).text,
                     "The ghost pounces if Ada enters the ring");
    scene.local_seats[0] = 0;
    cr_expect_str_eq(lure_overlay_hint(&scene, false).text, "A lure! Keep out of its ring");
    scene.view.round = 2;
    cr_expect_str_empty(lure_overlay_hint(&scene, false).text);
}

Test(lure_overlay, the_quiz_says_that_it_earns_a_lure)
{
    cr_expect_str_eq(match_text_answer(&(verdict_t){.lures = 1}).text, "Right! +1 lure.");
    cr_expect_str_eq(match_text_answer(&(verdict_t){.chosen = 1}).text, "Not that one.");
    cr_expect_str_eq(match_text_prize(200, 1).text, "+200 points, +1 lure");
    cr_expect_str_empty(match_text_prize(0, 0).text);
}
