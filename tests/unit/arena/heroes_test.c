#include "data/mazes.h"
#include "sim/arena/heroes.h"
#include "tests/support/mazes.h"
#include "tests/unit/arena/rig.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

/* The wall has a gap at 5,6, and a door at 12,6 that the switch at 15,2 opens. */
static const char YARD[] = "door: 12,6 shut switch 15,2\n"
                           "team starts: 2,2 3,2 4,2 5,2\n"
                           "##################\n"
                           "#                #\n"
                           "#                #\n"
                           "#        .       #\n"
                           "#                #\n"
                           "#                #\n"
                           "##### ###### #####\n"
                           "#                #\n"
                           "#o              .#\n"
                           "##################\n";

static arena_rig_t *hero_in_yard(tile_t tile, vec_t offset, dir_t stick)
{
    arena_rig_t *rig = rig_create(maze_of_text(YARD), (rig_options_t){0});
    rig_put_hero(rig, 0, vec_add(ground_centre(tile), offset));
    rig->input.sticks[0] = stick;
    rig->input.skip_hits = true;
    return rig;
}

static void expect_on(const arena_rig_t *rig, tile_t tile)
{
    pixel_t at = rig->sim.heroes[0].at;
    cr_expect(pixel_equal(at, tile_centre(tile)), "at pixel %d,%d", at.x, at.y);
}

Test(heroes, go_as_fast_in_all_eight_directions_and_stop_with_the_stick)
{
    for (dir_t stick = DIR_UP; stick < (dir_t)STICKS; stick++) {
        arena_rig_t *rig = hero_in_yard((tile_t){4, 3}, (vec_t){0}, stick);
        rig_run(rig, 10);
        vec_t moved = vec_sub(rig->arena->heroes[0], ground_centre((tile_t){4, 3}));
        cr_expect_leq(abs(vec_length(moved) - (stick == DIR_NONE ? 0 : 10 * HERO_SPEED)), 20);
        cr_expect_eq(sign_i32(moved.x), stick_dx(stick));
        cr_expect_eq(sign_i32(moved.y), stick_dy(stick));
        dir_t facing = (dir_t)rig->sim.heroes[0].dir;
        cr_expect(stick == DIR_NONE || dir_dx(facing) * moved.x + dir_dy(facing) * moved.y > 0);
        rig_destroy(rig);
    }
}

Test(heroes, slide_along_a_wall_at_full_speed)
{
    arena_rig_t *rig = hero_in_yard((tile_t){2, 1}, (vec_t){0}, DIR_UP_RIGHT);
    rig_run(rig, 5 * TILE_PIXELS);
    expect_on(rig, (tile_t){7, 1});
    cr_expect_eq(rig->sim.heroes[0].dir, DIR_RIGHT);
    rig_destroy(rig);
}

Test(heroes, slip_into_a_gap_that_they_overlap_at_all)
{
    for (int32_t pixels = -8; pixels <= 8; pixels++) {
        arena_rig_t *rig = hero_in_yard((tile_t){5, 4}, (vec_t){pixels * FIXED_PIXEL, 0}, DIR_DOWN);
        rig_run(rig, 50);
        expect_on(rig, abs(pixels) < 8 ? (tile_t){5, 8} : (tile_t){5 + pixels / 8, 5});
        rig_destroy(rig);
    }
}

Test(heroes, turn_into_a_gap_while_pressed_against_its_wall)
{
    for (int32_t offset = 0; offset < FIXED_ONE; offset += 7001) {
        arena_rig_t *rig = hero_in_yard((tile_t){2, 4}, (vec_t){offset, 0}, DIR_DOWN_RIGHT);
        rig_run(rig, 160);
        expect_on(rig, (tile_t){16, 8});
        rig_destroy(rig);
    }
}

Test(heroes, eat_a_dot_that_they_brush_and_not_one_a_tile_away)
{
    for (int32_t pixels = 6; pixels <= 8; pixels += 2) {
        arena_rig_t *rig =
            hero_in_yard((tile_t){12, 8}, (vec_t){0, -pixels * FIXED_PIXEL}, DIR_RIGHT);
        rig_run(rig, 50);
        cr_expect_eq(rig->events[EVENT_DOT], pixels == 6);
        cr_expect_eq(rig->sim.edible_left, pixels == 6 ? 2 : 3);
        rig_destroy(rig);
    }
}

Test(heroes, pass_a_door_once_its_switch_is_trodden)
{
    arena_rig_t *rig = hero_in_yard((tile_t){12, 4}, (vec_t){0}, DIR_DOWN);
    rig_run(rig, 40);
    expect_on(rig, (tile_t){12, 5});
    rig_put_hero(rig, 0, ground_centre((tile_t){15, 1}));
    rig_run(rig, 40);
    cr_expect_eq(rig->events[EVENT_SWITCH], 1);
    rig_put_hero(rig, 0, ground_centre((tile_t){12, 4}));
    rig_run(rig, 40);
    expect_on(rig, (tile_t){12, 8});
    rig_destroy(rig);
}

/* A vault whose only door starts open. */
static arena_rig_t *two_heroes_at_vault(const char *switch_tile)
{
    char text[512];
    snprintf(text, sizeof text,
             "door: 12,6 open switch %s\n"
             "team starts: 2,2 3,2 4,2 5,2\n"
             "##################\n"
             "#                #\n"
             "#                #\n"
             "#        .       #\n"
             "#                #\n"
             "#                #\n"
             "############ #####\n"
             "#                #\n"
             "#o              .#\n"
             "##################\n",
             switch_tile);
    arena_rig_t *rig = rig_create(maze_of_text(text), (rig_options_t){.heroes = 2, .ghosts = 1});
    rig->input.skip_hits = true;
    rig_put_hero(rig, 0, ground_centre(rig->maze->doors[0].switch_tile));
    rig_put_hero(rig, 1, ground_centre((tile_t){5, 7}));
    return rig;
}

Test(heroes, cannot_shut_a_team_mate_in)
{
    arena_rig_t *rig = two_heroes_at_vault("15,2");
    rig_run(rig, 30);
    cr_expect(rig->events[EVENT_SWITCH] == 1 && rig->sim.doors.closing && !rig->sim.doors.shut);
    rig_put_hero(rig, 1, ground_centre((tile_t){5, 4}));
    rig_run(rig, 1);
    cr_expect(rig->sim.doors.shut);
    rig_destroy(rig);
}

Test(heroes, lose_a_switch_that_only_its_own_door_leads_to)
{
    for (int32_t inside = 0; inside <= 1; inside++) {
        maze_t *maze = maze_of_text(YARD);
        maze->tiles[maze_index(maze, (tile_t){5, 6})] = TILE_WALL;
        maze->doors[0].switch_tile.y = inside ? 7 : 2;
        arena_rig_t *rig = rig_create(maze, (rig_options_t){0});
        cr_expect_eq(rig->maze->door_count, !inside);
        rig_destroy(rig);
    }
}

Test(heroes, hold_a_door_open_with_any_part_of_them)
{
    arena_rig_t *rig = rig_create(shipped_arena("forum"), (rig_options_t){0});
    const door_t *door = &rig->maze->doors[0];
    cr_assert(!door->starts_shut);
    rig->input.skip_hits = true;
    rig_put_hero(rig, 0, vec_add(ground_centre(door->tile), (vec_t){0, FIXED_ONE - 1}));
    rig_run(rig, (door->open_seconds + 1) * FRAMES_PER_SECOND);
    cr_expect_eq(rig->sim.doors.shut & 1, 0);
    rig->input.sticks[0] = DIR_DOWN;
    rig_run(rig, 2 * FRAMES_PER_SECOND);
    cr_expect_eq(rig->sim.doors.shut & 1, 1);
    rig_destroy(rig);
}

Test(heroes, are_shoved_by_blockers_but_never_into_a_wall)
{
    arena_rig_t *rig = rig_create(shipped_arena("foundry"), (rig_options_t){0});
    const crowd_t *crowd = &rig->arena->crowd;
    const int32_t contact = BLOCKER_RADIUS + HERO_RADIUS;
    cr_assert_geq(crowd->blocker_count, 4);
    rig->input.skip_hits = true;
    for (int32_t i = 0; i < crowd->blocker_count; i++) {
        const blocker_t *blocker = &crowd->blockers[i];
        vec_t ahead = vec_scale(blocker->velocity, contact, HERO_SPEED / 2);
        rig_put_hero(rig, 0, vec_add(blocker->position, ahead));
        /* Every other time he pushes back. */
        rig->input.sticks[0] =
            i % 2 ? DIR_NONE : stick_toward(-sign_i32(ahead.x), -sign_i32(ahead.y));
        for (int32_t frame = 0; frame < 300; frame++) {
            rig_run(rig, 1);
            vec_t at = rig->arena->heroes[0];
            cr_assert(!vec_within(at, blocker->position, contact - 2));
            cr_assert_neq(ground_sweep(navmesh_ground(rig_mesh(rig)), at, at, HERO_HALF_SIDE),
                          GROUND_WALL);
        }
    }
    rig_destroy(rig);
}
