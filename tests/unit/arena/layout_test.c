#include "data/mazes.h"
#include "map/reach.h"
#include "tests/support/mazes.h"
#include "tests/support/scenario.h"
#include "tests/unit/arena/rig.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static bool has_route(navmesh_t *mesh, pixel_t from, tile_t to)
{
    mesh_query_t query = {.from = place_of_spot(from), .to = ground_centre(to), .work_limit = 1};
    return navmesh_route(mesh, query).kind != ROUTE_NONE;
}

/* Takes over the maze. */
static void expect_playable(maze_t *chosen, int32_t seed, int32_t dots_min, int32_t dots_max)
{
    arena_rig_t *rig = rig_create(chosen, (rig_options_t){.seed = seed, .heroes = 4});
    const maze_t *maze = rig->maze;
    int32_t dots = rig->sim.dots_left, lost = 0;
    cr_expect(dots >= dots_min && dots <= dots_max, "%s has %d dots", maze->name, dots);
    cr_expect(dots < 16 || maze_count(maze, TILE_PELLET) > 0, "%s has no pellet", maze->name);
    nav_cache_t *nav = rig->world->cache;
    nav_cache_follow(nav, &(sim_t){0}); /* every door is open */
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t tile = maze_tile_at(maze, i);
        lost += dots_at(&rig->sim.dots, maze, tile) && !has_route(nav->mesh, maze->start, tile);
    }
    for (int32_t i = 0; i < GHOSTS_MAX; i++) {
        lost += !has_route(nav->mesh, maze->team_starts[i], pixel_tile(maze->homes[i]));
    }
    cr_expect_eq(lost, 0, "%s", maze->name);
    for (int32_t i = 0; i < 10; i++) {
        rig_roam(rig, 30);
        cr_assert(ARENA_RULES.is_sound(rig->world, &rig->sim), "%s", maze->name);
    }
    rig_destroy(rig);
}

Test(layout, keeps_all_that_a_shipped_arena_draws)
{
    cr_assert_eq(shipped_arena_count(), 3);
    cr_expect_str_eq(shipped_arena_name(0), "forum");
    cr_expect_null(shipped_arena("classic"));
    for (int32_t i = 0; i < shipped_arena_count(); i++) {
        maze_t *drawn = shipped_arena(shipped_arena_name(i));
        cr_assert_not_null(drawn);
        arena_rig_t *rig = rig_create(maze_clone(drawn), (rig_options_t){0});
        cr_expect(strcmp(rig->maze->name, shipped_arena_name(i)) == 0);
        cr_expect_eq(rig->maze->door_count, drawn->door_count);
        cr_expect_arr_eq(rig->maze->homes, drawn->homes, sizeof drawn->homes);
        cr_expect_arr_eq(rig->maze->team_starts, drawn->team_starts, sizeof drawn->team_starts);
        cr_expect_geq(rig->arena->crowd.blocker_count, 4);
        int32_t dots = maze_count(drawn, TILE_DOT) + maze_count(drawn, TILE_PELLET);
        rig_destroy(rig);
        expect_playable(drawn, 0, dots, dots);
    }
}

Test(layout, makes_an_arena_of_every_shipped_board)
{
    for (int32_t i = 0; i < shipped_maze_count(); i++) {
        expect_playable(shipped_maze(shipped_maze_name(i)), 0, 100, MAZE_PLAY_TILES_MAX);
    }
}

Test(layout, makes_an_arena_of_every_moving_ai_map)
{
    for (int32_t i = 0; i < SCENARIOS; i++) {
        char path[64];
        snprintf(path, sizeof path, "nav/movingai/%s.map", SCENARIO_NAMES[i]);
        expect_playable(shared_maze(path), 0, 16, 250);
    }
}

Test(layout, generates_rooms_that_follow_from_seed_and_side)
{
    for (int32_t seed = 0; seed < 8; seed++) {
        expect_playable(NULL, seed, 150, 250);
    }
    error_text_t error;
    for (int32_t side = LABYRINTH_SIDE_MIN; side <= LABYRINTH_SIDE_MAX; side += 56) {
        maze_t *mazes[3];
        for (size_t i = 0; i < COUNT_OF(mazes); i++) {
            mazes[i] =
                ARENA_RULES.make_maze(NULL, &(maze_request_t){.seed = i / 2, .side = side}, &error);
            cr_assert(mazes[i] && ARENA_RULES.check_maze(mazes[i], &error), "%s", error.text);
        }
        cr_expect_eq(mazes[0]->width, side);
        cr_expect(maze_equal(mazes[0], mazes[1]) && !maze_equal(mazes[0], mazes[2]));
        for (size_t i = 0; i < COUNT_OF(mazes); i++) {
            maze_destroy(mazes[i]);
        }
    }
}

static void expect_refusal(const char *text, const char *reason)
{
    error_text_t error;
    maze_t *chosen = maze_of_text(text);
    cr_assert_null(ARENA_RULES.make_maze(chosen, &(maze_request_t){0}, &error));
    cr_expect(strstr(error.text, reason), "%s", error.text);
    maze_destroy(chosen);
}

Test(layout, refuses_a_maze_with_no_room)
{
    expect_refusal("#######\n#P...G#\n#######\n",
                   "24 tiles of connected floor, and this maze has 5");
    expect_refusal("type octile\nheight 5\nwidth 5\nmap\n.....\n.....\n.....\n.....\n.....\n",
                   "4 steps from the heroes' starts");
}

static maze_t *noise(rng_t *rng)
{
    maze_t *maze = maze_create(1 + rng_below(rng, 70), 1 + rng_below(rng, 20));
    int32_t walls = rng_below(rng, 50), tiles = maze->width * maze->height;
    for (int32_t i = 0; i < tiles; i++) {
        maze->tiles[i] = rng_below(rng, 100) < walls ? TILE_WALL : TILE_FLOOR;
    }
    return maze;
}

static tile_t open_anywhere(maze_t *maze, rng_t *rng, tile_kind_t kind)
{
    int32_t index = rng_below(rng, maze->width * maze->height);
    maze->tiles[index] = (uint8_t)kind;
    return maze_tile_at(maze, index);
}

Test(layout, lays_out_or_refuses_any_noise)
{
    int32_t laid = 0;
    for (rng_t rng = {0}; rng.seed < 300; rng.seed++) {
        error_text_t error = {""};
        maze_t *chosen = noise(&rng);
        for (int32_t dots = rng_below(&rng, 3); dots > 0; dots--) {
            open_anywhere(chosen, &rng, TILE_DOT);
        }
        maze_t *maze = ARENA_RULES.make_maze(chosen, &(maze_request_t){0}, &error);
        cr_expect(maze ? ARENA_RULES.check_maze(maze, &error) : error.text[0], "seed %d: %s",
                  (int)rng.seed, error.text);
        laid += maze != NULL;
        maze_destroy(maze);
        maze_destroy(chosen);
    }
    cr_expect_gt(laid, 200);
}

/* A server may send what no layout would make: walled-in homes, shared starts, stacked doors. */
Test(layout, is_not_needed_for_safety)
{
    int32_t played = 0;
    for (rng_t rng = {0}; rng.seed < 60; rng.seed++) {
        maze_t *maze = noise(&rng);
        maze->sealed = 1;
        maze->terrain = TERRAIN_OPEN;
        maze->ghosts = 1 + rng_below(&rng, GHOSTS_MAX);
        maze->door_count = rng_below(&rng, 8);
        for (int32_t i = 0; i < maze->door_count; i++) {
            maze->doors[i] = (door_t){open_anywhere(maze, &rng, TILE_FLOOR), i % 2, i % 3, i % 3,
                                      open_anywhere(maze, &rng, TILE_FLOOR)};
        }
        for (int32_t i = 0; i < HEROES_MAX; i++) {
            maze->team_starts[i] = tile_centre(open_anywhere(maze, &rng, TILE_FLOOR));
            maze->homes[i] = tile_centre(open_anywhere(maze, &rng, TILE_PELLET));
        }
        error_text_t error;
        if (!ARENA_RULES.check_maze(maze, &error)) {
            maze_destroy(maze);
            continue;
        }
        arena_rig_t *rig = rig_create_in(maze, (rig_options_t){.heroes = 4, .ghosts = 40});
        rig_roam(rig, 300);
        cr_expect(ARENA_RULES.is_sound(rig->world, &rig->sim), "seed %d", (int)rng.seed);
        played++;
        rig_destroy(rig);
    }
    cr_expect_gt(played, 30);
}
