/* Whole matches, drawn and sounded as a browser would: this program links no SDL. */
#include "client/core/replay_player.h"
#include "client/render/draw/palette.h"
#include "client/render/draw/world_theme.h"
#include "client/render/match/board.h"
#include "client/render/match/match_text.h"
#include "client/render/match/match_view.h"
#include "client/render/sound/synth.h"
#include "client/render/sound/triggers.h"
#include "platform/files.h"
#include "software_gfx.h"
#include "tests/unit/replay/recording.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static picture_t picture;
static sprite_cache_t cache;
static replay_player_t *player;
static scene_t scene;
static effects_t effects;
static world_camera_t camera;
static error_text_t error;

static void close_match(void)
{
    sprite_cache_clear(&cache);
    scene_free(&scene);
    replay_player_close(player);
    player = NULL;
}

static void open_match(span_t replay)
{
    close_match();
    cache.gfx = SOFTWARE_GFX;
    cache.gfx.context = &picture;
    player = replay_player_open(replay, &error);
    cr_assert(player, "%s", error.text);
}

static void open_mode(int32_t mode)
{
    recording_t recording = recording_make(
        (recording_plan_t){.settings = {.mode = mode, .rounds = 1}, .forfeit_position = 600});
    open_match(bytes_span(&recording.file));
    recording_free(&recording);
}

TestSuite(match_view, .fini = close_match);

static match_view_t draw(bool minds)
{
    page_t page = layout_page(PICTURE_WIDTH, PICTURE_HEIGHT);
    canvas_t canvas = {.sprite_cache = &cache, .unit = page.unit, .opacity = 1};
    canvas_fill(&canvas, page.box, COLOUR_NIGHT);
    return match_view_draw(&canvas, page, &scene, &effects,
                           (match_extras_t){.minds = minds, .world_camera = &camera});
}

static int32_t count_near(gfx_point_t centre, int32_t reach, colour_t colour)
{
    int32_t count = 0;
    for (int32_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (int32_t x = 0; x < PICTURE_WIDTH; x++) {
            count += abs(x - centre.x) <= reach && abs(y - centre.y) <= reach &&
                     picture.pixels[y][x] == colour;
        }
    }
    return count;
}

static void expect_a_picture_of_the_match(void)
{
    static picture_t first;
    cr_assert(replay_player_show_minds(player, true, &error), "%s", error.text);
    replay_player_seek(player, 200);
    replay_player_scene(player, 0, &scene);
    effects_update(&effects, &scene);
    world_camera_update(&camera, &scene, 0);
    const char *mode = MODE_NAMES[scene.room.settings.mode];

    match_view_t shown = draw(false);
    gfx_point_t hero = canvas_pixel(&shown.board_canvas, board_place(&scene, 0));
    int32_t reach = canvas_pixels(&shown.board_canvas, TILE_PIXELS);
    cr_expect_gt(count_near(hero, reach, seat_colour(scene.view.actors[0].seat)), 50,
                 "%s: the hero is not where the scene says", mode);
    cr_expect_gt(count_near(hero, PICTURE_WIDTH, COLOUR_DOT), 100, "%s has no dots", mode);
    cr_expect_not(picture.clipped, "%s leaves a clip behind", mode);

    first = picture;
    draw(false);
    cr_expect_eq(memcmp(first.pixels, picture.pixels, sizeof picture.pixels), 0, "%s", mode);
    cr_expect_eq(picture.images_created, first.images_created, "%s paints twice", mode);
    draw(true);
    cr_expect_neq(memcmp(first.pixels, picture.pixels, sizeof picture.pixels), 0,
                  "%s shows no minds", mode);

    close_match();
    cr_expect_eq(picture.images_destroyed, picture.images_created);
}

static bool draws_otherwise(void)
{
    static picture_t before;
    before = picture;
    draw(false);
    return memcmp(before.pixels, picture.pixels, sizeof picture.pixels) != 0;
}

Test(match_view, marks_and_notes_are_drawn_in_every_mode)
{
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        open_mode(mode);
        replay_player_scene(player, 0, &scene);
        world_camera_update(&camera, &scene, 0);
        scene.annotates[0] = true;
        draw(false);
        cr_expect_not(draws_otherwise());
        annotation_t *annotation = &scene.annotations[0];
        tile_t tile = pixel_tile(scene.view.actors[0].at);
        annotation->marks[annotation->mark_count++] =
            (tile_mark_t){(int16_t)(tile.x + 2), (int16_t)tile.y, INK_RED};
        cr_expect(draws_otherwise(), "%s shows no marks", MODE_NAMES[mode]);
        annotation->note[0] = 'A';
        cr_expect(draws_otherwise(), "%s shows no note", MODE_NAMES[mode]);
    }
}

Test(match_view, every_mode_is_drawn)
{
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        open_mode(mode);
        expect_a_picture_of_the_match();
    }
}

static void show_position(int32_t position)
{
    replay_player_seek(player, position);
    replay_player_scene(player, 0, &scene);
    effects_update(&effects, &scene);
    world_camera_update(&camera, &scene, 0);
}

static int32_t count_in(box_t box, colour_t colour)
{
    int32_t count = 0;
    for (int32_t y = 0; y < PICTURE_HEIGHT; y++) {
        for (int32_t x = 0; x < PICTURE_WIDTH; x++) {
            count += box_holds(box, (vec2f_t){x, y}) && picture.pixels[y][x] == colour;
        }
    }
    return count;
}

Test(match_view, a_swarm_and_an_arena_of_release_1_are_drawn_and_ask_for_every_dot)
{
    static const char *const paths[] = {SOURCE_ROOT "/tests/unit/replay/samples/swarm1.replay",
                                        SOURCE_ROOT "/tests/unit/replay/samples/arena1.replay"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        bytes_t file = {0};
        cr_assert(file_read(paths[i], REPLAY_SIZE_MAX, &file, &error), "%s", error.text);
        open_match(bytes_span(&file));
        bytes_free(&file);
        show_position(200);
        box_t board = draw(false).layout.board;
        cr_expect_gt(count_in(board, seat_colour(0)), 50);
        cr_expect_gt(count_in(board, COLOUR_DOT), 100);
        cr_expect_eq(match_text_goal_left(&scene), match_text_dots_left(&scene));
        cr_expect_str_eq(match_text_turn(&scene).detail.text, "Eat every dot");
    }
}

Test(match_view, the_goals_bar_fills_in_the_colour_of_each_level)
{
    open_mode(MODE_ARENA);
    show_position(200);
    colour_t before = 0;
    for (scene.view.level = 1; scene.view.level <= WORLD_THEMES + 1; scene.view.level++) {
        colour_t colour = board_wall_colour(&scene);
        cr_expect_neq(colour, before);
        before = colour;
        int32_t filled[2];
        for (int32_t more = 0; more < 2; more++) {
            scene.view.goal.spare_dots = match_text_dots_left(&scene) - (more ? 10 : 90);
            box_t board = draw(false).layout.board;
            filled[more] = count_in(box_cut_top(&board, GOAL_BAR_HEIGHT), colour);
        }
        cr_expect_gt(filled[1], filled[0] + 100, "level %d", scene.view.level);
    }
    cr_expect_str_eq(match_text_goal(&scene).text, "10 dots to go");
    scene.view.fruit = FRUIT_PEACH;
    cr_expect_str_eq(match_text_goal(&scene).text, "Get the fruit!");
}

static void show_link(int32_t link)
{
    scene.frame = (float)++scene.view.frame;
    scene.view.goal.chains[0] = link;
    scene.event_count = 1;
    scene.events[0] = (scene_event_t){{EVENT_SMALL_GHOST_EATEN, 0, chain_link_points(link)},
                                      0,
                                      scene.view.turn,
                                      scene.view.frame,
                                      scene.view.actors[0].at};
    effects_update(&effects, &scene);
}

Test(match_view, a_chain_is_added_up_and_changes_colour_as_it_grows)
{
    open_mode(MODE_SWARM);
    show_position(200);
    colour_t huge = goal_display_link_colour(chain_link_points(20));
    int32_t pixels[2];
    for (int32_t link = 1; link <= 20; link++) {
        show_link(link);
        if (link >= 19) {
            pixels[link - 19] = count_in(draw(false).layout.board, huge);
        }
    }
    cr_expect_gt(pixels[1], pixels[0] + 50);
    cr_expect_eq(effects.goal.chains[0].points, 4200);
    show_link(1);
    cr_expect_eq(effects.goal.chains[0].points, 20);
}

Test(match_view, a_match_is_heard)
{
    open_mode(MODE_BATTLE);
    synth_t *synth = synth_create();
    synth_set_volumes(synth, SOUND_VOLUME_MAX, 0);
    trigger_memory_t memory = {0};
    int32_t dots = 0;
    int32_t loudest = 0;
    for (int32_t frame = 0; frame < 500; frame++) {
        replay_player_scene(player, frames_duration(frame), &scene);
        if (triggers_follow(&memory, &scene).effects[SOUND_DOT]) {
            dots++;
            synth_play(synth, SOUND_DOT);
        }
        int16_t samples[SAMPLE_RATE / FRAMES_PER_SECOND];
        synth_render(synth, samples, COUNT_OF(samples));
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            loudest = max_i32(loudest, samples[i]);
        }
    }
    cr_expect_gt(dots, 0);
    cr_expect_gt(loudest, 1000);
    synth_destroy(synth);
}
