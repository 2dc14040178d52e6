#include "map/maze_generate.h"
#include "nav/grid_search.h"
#include "tests/support/searches.h"
#include "tests/unit/swarm/rig.h"

#include <criterion/criterion.h>
#include <string.h>

static maze_t *all_floor(int32_t width, int32_t height)
{
    maze_t *maze = maze_create(width, height);
    memset(maze->tiles, TILE_FLOOR, (size_t)width * (size_t)height);
    return maze;
}

static void expect_all_in_reach(const maze_t *maze)
{
    grid_t *grid = grid_create(maze, false);
    distance_field_t *field = field_create(grid);
    tile_t start = pixel_tile(maze->team_starts[0]), doors[DOORS_MAX];
    for (int32_t i = 0; i < maze->door_count; i++) {
        doors[i] = maze->doors[i].tile;
    }
    field_begin_barred(field, &start, 1, doors, maze->door_count);
    field_advance(field, NULL);
    int32_t cut_off = 0;
    for (int32_t i = 0; i < grid_size(grid); i++) {
        tile_t tile = grid_tile(grid, i);
        cut_off += maze_is_open(maze, tile) && field_cost(field, tile) < 0;
    }
    cr_expect_eq(cut_off, maze->door_count, "%d tiles across", maze->width);
    field_destroy(field);
    grid_destroy(grid);
}

Test(labyrinth, every_size_is_sound_and_whole_with_its_doors_shut)
{
    static const int32_t sides[] = {32, 33, 47, 64, 65, 128, 129, 255, 256};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        error_text_t error;
        maze_t *maze =
            SWARM_RULES.make_maze(NULL, &(maze_request_t){i, 1, .side = sides[i]}, &error);
        cr_assert(maze && SWARM_RULES.check_maze(maze, &error), "%s", error.text);
        cr_expect_eq(maze->width, sides[i]);
        cr_expect_geq(maze->door_count, sides[i] >= 128 ? DOORS_MAX : 1);
        cr_expect_geq(maze_count(maze, TILE_PELLET), 4);
        expect_all_in_reach(maze);
        maze_destroy(maze);
    }
}

Test(labyrinth, grows_with_the_level_to_the_largest)
{
    error_text_t error;
    maze_t *first = SWARM_RULES.make_maze(NULL, &(maze_request_t){.level = 1}, &error);
    maze_t *late = SWARM_RULES.make_maze(NULL, &(maze_request_t){.level = 99}, &error);
    cr_expect_leq(first->width, 64);
    cr_expect_eq(late->width, LABYRINTH_SIDE_MAX);
    maze_destroy(first);
    maze_destroy(late);
}

Test(labyrinth, makes_room_for_a_throng_unless_a_side_is_given)
{
    error_text_t error;
    for (int32_t side = 0; side <= 40; side += 40) {
        maze_request_t order = {.level = 1, .side = side, .ghosts = SWARM_GHOSTS_MAX};
        maze_t *maze = SWARM_RULES.make_maze(NULL, &order, &error);
        cr_expect_eq(maze->width, side ? side : 192);
        maze_destroy(maze);
    }
}

Test(labyrinth, every_door_forces_a_detour)
{
    swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){3, .side = 96});
    grid_t *grid = grid_create(rig->maze, false);
    grid_search_t *search = grid_search_over(grid);
    cr_assert_gt(rig->maze->door_count, 10);
    for (int32_t i = 0; i < rig->maze->door_count; i++) {
        tile_t door = rig->maze->doors[i].tile;
        dir_t along = maze_is_open(rig->maze, tile_step(door, DIR_UP, 1)) ? DIR_UP : DIR_LEFT;
        grid_set_open(grid, door, false);
        cr_expect_geq(grid_search_cost(search, SEARCH_ASTAR, tile_step(door, along, 1),
                                       tile_step(door, along, -1)),
                      18 * COST_STRAIGHT);
    }
    grid_search_destroy(search);
    grid_destroy(grid);
    swarm_rig_destroy(rig);
}

Test(labyrinth, a_board_or_a_bare_room_is_adapted)
{
    error_text_t error;
    maze_t *chosen[] = {maze_generate(1, 28, 31, &error), all_floor(10, 10), all_floor(256, 1),
                        all_floor(70, 200)};
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        maze_t *maze = SWARM_RULES.make_maze(chosen[i], &(maze_request_t){.level = 1}, &error);
        cr_assert(maze && SWARM_RULES.check_maze(maze, &error), "%zu: %s", i, error.text);
        expect_all_in_reach(maze);
        swarm_rig_t *rig = swarm_rig_on(maze, (swarm_plan_t){.heroes = 4});
        while (rig->sim.frame < 300) {
            swarm_rig_step(rig, swarm_rig_wander(rig, true));
        }
        cr_expect_gt(swarm_rig_count(rig, FIGURE_GHOST) + swarm_rig_count(rig, FIGURE_BLUE), 0,
                     "maze %zu", i);
        swarm_rig_destroy(rig);
        maze_destroy(chosen[i]);
    }
}

static void expect_refusal(maze_t *chosen, const char *reason)
{
    error_text_t error;
    cr_expect_null(SWARM_RULES.make_maze(chosen, &(maze_request_t){.level = 1}, &error));
    cr_expect(strstr(error.text, reason), "%s", error.text);
    maze_destroy(chosen);
}

Test(labyrinth, a_maze_too_large_or_too_small_is_refused)
{
    expect_refusal(all_floor(257, 20), "257 x 20 tiles");
    expect_refusal(all_floor(9, 9), "the maze has 81");
    expect_refusal(maze_create(40, 40), "the maze has 0");
}

Test(labyrinth, a_larger_team_gets_more_dots_and_the_count_is_true)
{
    int32_t fewer = 0;
    for (int32_t heroes = 1; heroes <= HEROES_MAX; heroes++) {
        swarm_rig_t *rig = swarm_rig_create((swarm_plan_t){5, .side = 128, .heroes = heroes});
        int32_t dots = 0;
        for (int32_t word = 0; word < DOT_WORDS; word++) {
            dots += __builtin_popcount(rig->sim.dots.words[word]);
        }
        cr_expect_eq(rig->sim.edible_left, dots);
        cr_expect_eq(rig->sim.dots_left, dots);
        cr_expect_gt(dots, fewer);
        cr_expect_lt(dots, maze_count(rig->maze, TILE_DOT) / 2);
        fewer = dots;
        swarm_rig_destroy(rig);
    }
}
