#include "client/core/lesson.h"

#include "sim/board/sim_map.h"

#include <criterion/criterion.h>

#define FRAME_TIME (SECONDS(1) / FRAMES_PER_SECOND)

static lesson_t *lesson;
static scene_t scene;
static sim_map_t map;
static micros_t now;
static dir_t held;
static int32_t events[EVENT_KINDS];

static void pass_frames(int32_t frames)
{
    for (int32_t frame = 0; frame < frames; frame++) {
        now += FRAME_TIME;
        lesson_scene(lesson, now, &scene);
        for (int32_t i = 0; i < scene.event_count; i++) {
            events[scene.events[i].event.kind]++;
        }
    }
}

static void begin(void)
{
    lesson = lesson_create();
    now = SECONDS(100);
    held = DIR_NONE;
    pass_frames(1);
    map = sim_map_of_maze(scene.maze);
}

static void end(void)
{
    sim_map_free(&map);
    scene_free(&scene);
    lesson_destroy(lesson);
}

TestSuite(lesson, .init = begin, .fini = end);

static lesson_stage_t stage(void)
{
    return lesson_status(lesson).stage;
}

static tile_t tile_of(int32_t actor)
{
    return pixel_tile(scene.view.actors[actor].at);
}

static void hold(dir_t dir)
{
    if (dir != held && held != DIR_NONE) {
        lesson_key(lesson, held, false, now);
    }
    if (dir != held && dir != DIR_NONE) {
        lesson_key(lesson, dir, true, now);
    }
    held = dir;
}

static bool is_asked_for(tile_t tile)
{
    if (stage() == LESSON_GHOST) {
        return tile_equal(tile, tile_of(FIRST_GHOST));
    }
    return dots_at(&scene.view.dots, scene.maze, tile) &&
           maze_kind(scene.maze, tile) == (stage() == LESSON_STEER ? TILE_DOT : TILE_PELLET);
}

/* Heads for the nearest thing that the prompt asks for, and never dodges. With a sign of -1, it
 * runs from the ghost that it should eat. */
static void steer(int32_t sign)
{
    int32_t least = WALK_UNREACHABLE;
    dir_t best = held;
    int32_t here = walk_cell(&map.walk, tile_of(0));
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        if (!(walk_cell_exits(&map.walk, here) & dir_bit(dir))) {
            continue;
        }
        uint16_t steps[WALK_CELLS_MAX];
        walk_distances(&map.walk, walk_tile(&map.walk, walk_next(&map.walk, here, dir)), steps);
        for (int32_t cell = 0; cell < walk_cell_count(&map.walk); cell++) {
            if (sign * steps[cell] < least && is_asked_for(walk_tile(&map.walk, cell))) {
                least = sign * steps[cell];
                best = dir;
            }
        }
    }
    hold(best);
}

static void obey_until(lesson_stage_t wanted)
{
    for (micros_t limit = now + SECONDS(120); stage() != wanted; pass_frames(3)) {
        cr_assert(now < limit, "stuck at stage %d", stage());
        if (stage() < LESSON_LURE) {
            steer(1);
        } else if (stage() == LESSON_LURE) {
            lesson_place_lure(lesson, tile_of(0));
        }
    }
}

Test(lesson, one_who_does_as_told_is_through_in_under_a_minute)
{
    micros_t start = now;
    obey_until(LESSON_OVER);
    cr_expect_lt(now - start, SECONDS(60));
    cr_expect(events[EVENT_PELLET] && events[EVENT_GHOST_EATEN] && events[EVENT_LURE_TAKEN]);
    cr_expect_eq(events[EVENT_LURE_PLACED], 1);
}

Test(lesson, nothing_moves_before_the_first_key_and_one_key_is_not_enough)
{
    pass_frames(600);
    cr_expect_eq(scene.view.frame, 0);
    hold(DIR_LEFT);
    lesson_place_lure(lesson, tile_of(0));
    pass_frames(1800);
    cr_expect_eq(stage(), LESSON_STEER);
    cr_expect(events[EVENT_DOT] > 0 && !events[EVENT_DEATH] && !events[EVENT_LURE_PLACED]);
}

Test(lesson, a_ghost_that_gets_away_brings_the_pellets_back)
{
    obey_until(LESSON_GHOST);
    for (int32_t frame = 0; frame < 3600 && stage() == LESSON_GHOST; frame++) {
        steer(-1);
        pass_frames(1);
    }
    cr_assert_eq(stage(), LESSON_PELLET);
    obey_until(LESSON_LURE);
    cr_expect_geq(events[EVENT_PELLET], 2);
}

Test(lesson, the_lure_waits_for_the_player_however_many_boards_the_rival_clears)
{
    obey_until(LESSON_LURE);
    int32_t turn = scene.view.turn;
    lesson_place_lure(lesson, (tile_t){-5, 99});
    pass_frames(120 * FRAMES_PER_SECOND);
    cr_expect(stage() == LESSON_LURE && scene.can_place_lure);
    cr_expect(scene.view.turn > turn);

    lesson_aim_lure(lesson, (tile_t){2, 1});
    lesson_key(lesson, DIR_RIGHT, true, now);
    lesson_key(lesson, DIR_RIGHT, false, now);
    lesson_place_aimed_lure(lesson);
    pass_frames(2);
    cr_expect(tile_equal(scene.view.lures.items[0].tile, (tile_t){3, 1}));
    obey_until(LESSON_OVER);
}

Test(lesson, time_out_of_sight_is_not_played)
{
    hold(DIR_LEFT);
    now += SECONDS(3600);
    pass_frames(1);
    cr_expect_lt(scene.view.frame, FRAMES_PER_SECOND);
}
