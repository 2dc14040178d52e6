#include "tests/unit/swarm/rig.h"
#include "tests/unit/swarm/watch.h"

#include <criterion/criterion.h>

static void stand_until(swarm_rig_t *rig, int32_t frame)
{
    while (rig->sim.frame < frame) {
        swarm_rig_step(rig, swarm_rig_stand(true));
    }
}

static int32_t tiles_to_hero(const swarm_rig_t *rig, pixel_t at)
{
    return tiles_apart(pixel_tile(at), pixel_tile(rig->sim.heroes[0].at));
}

static void feed_pellet(swarm_rig_t *rig)
{
    const corridors_t *corridors = swarm_of(rig->world, &rig->sim).corridors;
    int32_t i = 0;
    while (!dots_at(&rig->sim.dots, rig->maze, corridors->pellets[i])) {
        i++;
    }
    rig->sim.heroes[0].at = tile_centre(corridors->pellets[i]);
    swarm_rig_step(rig, swarm_rig_stand(true));
    cr_assert_eq(swarm_rig_events(rig, EVENT_PELLET), 1);
}

Test(swarm, no_ghost_stalls_and_nobody_is_shut_in_a_door)
{
    swarm_watch_t watch = {0};
    for (uint64_t seed = 1; seed <= 12; seed++) {
        swarm_watch_run(&watch, seed, 40 * FRAMES_PER_SECOND);
    }
    cr_expect_lt(watch.leader_stall_frames, STALL_FRAMES);
    cr_expect_lt(watch.small_stall_frames, STALL_FRAMES);
    cr_expect_eq(watch.shut_in, 0);
    cr_expect_gt(watch.door_changes, 100);
    cr_expect_gt(watch.frames_with_goals, 40000);
}

Test(swarm, a_thousand_come_early_with_a_warning_and_do_not_stack)
{
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){1, .side = 256, .ghosts = 1000});
    throng_t throng;
    stand_until(rig, FRAMES_PER_SECOND);
    SWARM_RULES.capture(rig->world, &rig->sim, &throng);
    cr_expect_eq(swarm_rig_count(rig, FIGURE_GHOST), 0);
    cr_expect_gt(swarm_rig_count(rig, FIGURE_EMERGING), 100);
    for (const figure_t *it = throng.figures; it < throng.figures + throng.count; it++) {
        cr_assert(!it->kind || tiles_to_hero(rig, (pixel_t){it->x, it->y}) >= 10);
    }
    stand_until(rig, 8 * FRAMES_PER_SECOND);
    cr_expect_eq(swarm_rig_count(rig, FIGURE_GHOST) + swarm_rig_count(rig, FIGURE_BLUE), 1000);

    stand_until(rig, 60 * FRAMES_PER_SECOND);
    int32_t stacked = 0, heads = 0, close = 0;
    for (int32_t i = 0; i < SWARM_GHOSTS_MAX; i++) {
        small_t small = small_unpack(rig->state->smalls[i]);
        bool twin = false;
        for (int32_t other = 0; other < i; other++) {
            twin |= rig->state->smalls[other] == rig->state->smalls[i];
        }
        stacked += twin;
        heads +=
            i == 0 || tiles_apart(small.tile, small_unpack(rig->state->smalls[i - 1]).tile) > 1;
        close += tiles_to_hero(rig, tile_centre(small.tile)) < 15;
    }
    cr_expect_lt(stacked, 50);
    cr_expect_leq(heads, PACKS_MAX, "packs have come apart");
    cr_expect_lt(close, 150, "they have all closed in");
    swarm_rig_destroy(rig);
}

Test(swarm, waves_are_announced_and_grow)
{
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){2, .side = 96});
    int32_t waves = 0, count = 0;
    while (rig->sim.frame < 3 * WAVE_FRAMES) {
        swarm_rig_step(rig, swarm_rig_stand(true));
        if (swarm_rig_events(rig, EVENT_WAVE)) {
            cr_expect_eq(rig->state->wave, ++waves);
            cr_expect_gt(rig->state->count, count);
            count = rig->state->count;
        }
    }
    cr_expect_eq(waves, 3);
    swarm_rig_destroy(rig);
}

Test(swarm, packs_alone_find_a_hero_who_stands_still_and_so_does_a_leader)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){seed, .side = 128, .ghosts = 30});
        bool by_pack = false, by_leader = false;
        while (rig->sim.frame < 40 * FRAMES_PER_SECOND && !(by_pack && by_leader)) {
            swarm_rig_step(rig, swarm_rig_stand(true));
            by_leader |= tiles_to_hero(rig, leader_pixel(&rig->state->leaders[BLINKY])) == 0;
            for (int32_t i = 0; i < rig->state->count; i++) {
                by_pack |=
                    tiles_to_hero(rig, tile_centre(small_unpack(rig->state->smalls[i]).tile)) == 0;
            }
        }
        cr_expect(by_pack && by_leader, "seed %d: %d %d", (int)seed, by_pack, by_leader);
        swarm_rig_destroy(rig);
    }
}

Test(swarm, a_touch_kills_or_feeds_unless_hits_are_skipped)
{
    for (int32_t trial = 0; trial < 4; trial++) {
        bool blue = trial & 1, skip = trial & 2;
        swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){4, .side = 48, .ghosts = 10});
        stand_until(rig, 4 * FRAMES_PER_SECOND);
        if (blue) {
            feed_pellet(rig);
            cr_expect_eq(swarm_rig_count(rig, FIGURE_BLUE), 10);
        }
        int32_t deaths = 0, meals = 0;
        for (int32_t frame = 0; frame < 2 * STRIDE_FRAMES + 1 && !deaths; frame++) {
            rig->sim.heroes[0].at = tile_centre(small_unpack(rig->state->smalls[5]).tile);
            swarm_rig_step(rig, swarm_rig_stand(skip));
            deaths += swarm_rig_events(rig, EVENT_DEATH);
            meals += swarm_rig_events(rig, EVENT_SMALL_GHOST_EATEN);
        }
        cr_expect_eq(deaths > 0, !blue && !skip, "trial %d", trial);
        cr_expect_eq(meals > 0, blue && !skip, "trial %d", trial);
        swarm_rig_destroy(rig);
    }
}

Test(swarm, an_eaten_leader_goes_home_and_comes_back)
{
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){6, .side = 48, .ghosts = 1});
    const swarm_leader_t *blinky = &rig->state->leaders[BLINKY];
    stand_until(rig, 3 * FRAMES_PER_SECOND);
    feed_pellet(rig);
    rig->sim.heroes[0].at = tile_centre(pixel_tile(leader_pixel(blinky)));
    swarm_rig_step(rig, swarm_rig_stand(false));
    cr_assert_eq(swarm_rig_events(rig, EVENT_GHOST_EATEN), 1);
    while (blinky->kind == FIGURE_EYES) {
        swarm_rig_step(rig, swarm_rig_stand(true));
    }
    cr_expect(pixel_equal(leader_pixel(blinky), rig->maze->homes[BLINKY]));
    stand_until(rig, rig->sim.frame + 2 * EMERGE_FRAMES);
    cr_expect_eq(blinky->kind, FIGURE_GHOST);
    swarm_rig_destroy(rig);
}

Test(swarm, ghosts_with_no_way_to_the_hero_keep_moving)
{
    error_text_t error;
    maze_t *maze = SWARM_RULES.make_maze(NULL, &(maze_request_t){7, 1, .side = 48}, &error);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        tile_t beside = tile_step(pixel_tile(maze->team_starts[0]), dir, 1);
        maze->tiles[maze_index(maze, beside)] = TILE_WALL;
    }
    swarm_rig_t *rig = swarm_rig_on(maze, (swarm_plan_t){.ghosts = 10});
    stand_until(rig, 4 * FRAMES_PER_SECOND);
    bool recovers = false;
    for (int32_t stride = 0; stride < 40; stride++) {
        swarm_state_t before = *rig->state;
        stand_until(rig, rig->sim.frame + STRIDE_FRAMES);
        cr_assert_neq(rig->state->smalls[0], before.smalls[0]);
        cr_assert(!pixel_equal(leader_pixel(rig->state->leaders), leader_pixel(before.leaders)));
        recovers |= rig->state->leaders[BLINKY].action == LEADER_RECOVER;
    }
    cr_expect(recovers);
    swarm_rig_destroy(rig);
}

Test(swarm, the_overlay_shows_a_field_that_leads_to_the_hero_and_the_leaders_minds)
{
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){8, .side = 40});
    stand_until(rig, 6 * FRAMES_PER_SECOND);
    static nav_debug_t nav_debug;
    world_explain(rig->world, &rig->sim, 0, &nav_debug);
    int32_t kinds[NAV_DEBUG_MARK_KINDS] = {0};
    for (int32_t i = 0; i < nav_debug.mark_count; i++) {
        kinds[nav_debug.marks[i].kind]++;
    }
    cr_expect_eq(kinds[NAV_DEBUG_CLUSTER], 9);
    cr_expect_eq(kinds[NAV_DEBUG_WORD], GHOSTS_MAX);
    cr_expect(kinds[NAV_DEBUG_PORTAL] > 9 && kinds[NAV_DEBUG_PATH] > 0 &&
              kinds[NAV_DEBUG_GOAL] > 0);
    tile_t tile = pixel_tile(rig->maze->homes[CLYDE]);
    for (int32_t steps = 0; steps < 200 && nav_debug.flow[tile.y * NAV_DEBUG_WIDTH + tile.x];
         steps++) {
        tile = tile_step(tile, (dir_t)(nav_debug.flow[tile.y * NAV_DEBUG_WIDTH + tile.x] & 3), 1);
    }
    cr_expect_eq(tiles_to_hero(rig, tile_centre(tile)), 0);
    swarm_rig_destroy(rig);
}
