#include "client/render/match/world_camera.h"

#include "client/render/draw/door_art.h"

#include <criterion/criterion.h>

static scene_t scene;
static world_camera_t world_camera;

/* Three heroes, of whom the second is at this window. */
static void set_up(void)
{
    scene.maze = maze_create(200, 200);
    scene.maze->terrain = TERRAIN_OPEN;
    scene.has_view = true;
    scene.local_count = scene.local_seats[0] = 1;
    scene.view.heroes = 3;
    for (int32_t hero = 0; hero < scene.view.heroes; hero++) {
        scene.view.actors[hero] = (actor_t){.look = LOOK_NORMAL, .seat = hero};
    }
}

static void tear_down(void)
{
    maze_destroy(scene.maze);
}

TestSuite(world_camera, .init = set_up, .fini = tear_down);

static int32_t followed_after(int32_t step)
{
    world_camera_update(&world_camera, &scene, 0);
    world_camera_step(&world_camera, &scene, step);
    return world_camera.heroes[0];
}

Test(world_camera, a_player_follows_others_only_while_fallen)
{
    cr_expect_eq(followed_after(1), 1);
    cr_expect_not(world_camera_may_choose(&scene));

    scene.view.actors[1].look = LOOK_HIDDEN;
    scene.view.frame = DEATH_FRAMES; /* he may yet come back */
    cr_expect_eq(followed_after(1), 1);
    scene.view.frame = 10 * DEATH_FRAMES;
    cr_expect(world_camera_may_choose(&scene));
    cr_expect_eq(followed_after(0), 2);
    cr_expect_eq(followed_after(-1), 0);
    world_camera_choose_seat(&world_camera, &scene, 1);
    cr_expect_eq(followed_after(0), 0);
    world_camera_choose_seat(&world_camera, &scene, 2);
    cr_expect_eq(followed_after(0), 2);

    scene.view.actors[1].look = LOOK_FADED;
    cr_expect_eq(followed_after(0), 1);
}

Test(world_camera, the_nearest_dot_is_found_on_its_own_tile_until_it_is_eaten)
{
    const tile_t near = {13, 10};
    scene.maze->tiles[maze_index(scene.maze, near)] = TILE_DOT;
    scene.maze->tiles[maze_index(scene.maze, (tile_t){150, 7})] = TILE_PELLET;
    scene.view.dots = dots_of_maze(scene.maze);
    world_camera_update(&world_camera, &scene, 0);
    vec2f_t dot = {0, 0};
    cr_expect(world_camera_nearest_dot(&world_camera, &scene, (vec2f_t){0, 0}, &dot) &&
              dot.x == 108);
    dots_flip(&scene.view.dots, dot_index(scene.maze, near));
    cr_expect(world_camera_nearest_dot(&world_camera, &scene, (vec2f_t){0, 0}, &dot) &&
              dot.x == 1204);
    scene.view.dots = (dots_t){0};
    cr_expect_not(world_camera_nearest_dot(&world_camera, &scene, (vec2f_t){0, 0}, &dot));
}

Test(world_camera, the_minds_key_turns_two_pages_in_a_world_and_one_on_a_board)
{
    cr_expect(world_camera_turn_page(&world_camera, &scene, false) &&
              world_camera.nav_debug_page == 0);
    cr_expect(world_camera_turn_page(&world_camera, &scene, true) &&
              world_camera.nav_debug_page == 1);
    cr_expect_not(world_camera_turn_page(&world_camera, &scene, true));
    scene.maze->terrain = TERRAIN_BOARD;
    cr_expect_not(world_camera_turn_page(&world_camera, &scene, true));
}

Test(door_art, doors_share_a_letter_exactly_when_they_share_a_switch)
{
    const maze_t maze = {.door_count = 4,
                         .doors = {{.switch_tile = {5, 5}},
                                   {.open_seconds = 2, .shut_seconds = 2},
                                   {.switch_tile = {0, 0}},
                                   {.switch_tile = {5, 5}}}};
    const int32_t numbers[] = {0, -1, 1, 0};
    for (int32_t door = 0; door < maze.door_count; door++) {
        cr_expect_eq(door_art_switch_number(&maze, door), numbers[door]);
    }
}
