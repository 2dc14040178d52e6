#include "sim/world_maze.h"

#include "sim/rules.h"

static bool is_tile_centre(const maze_t *maze, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    return maze_is_open(maze, tile) && pixel_equal(at, tile_centre(tile)) &&
           !doors_on_tile(maze, tile);
}

static bool places_are_open(const maze_t *maze)
{
    bool open = maze->ghosts >= 1 && maze->ghosts <= GHOSTS_MAX;
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        open = open && is_tile_centre(maze, maze->team_starts[hero]);
    }
    for (int32_t ghost = 0; open && ghost < maze->ghosts; ghost++) {
        open = is_tile_centre(maze, maze->homes[ghost]);
    }
    return open;
}

static bool doors_are_sound(const maze_t *maze)
{
    for (const door_t *door = maze->doors; door < maze->doors + maze->door_count; door++) {
        if (!maze_is_open(maze, door->tile) ||
            (door_has_switch(door) && !maze_is_open(maze, door->switch_tile))) {
            return false;
        }
    }
    return true;
}

static bool dots_have_own_blocks(const maze_t *maze)
{
    dots_t dots = dots_of_maze(maze);
    int32_t blocks = 0;
    for (int32_t word = 0; word < DOT_WORDS; word++) {
        blocks += __builtin_popcount(dots.words[word]);
    }
    return blocks > 0 && blocks == maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET);
}

bool world_check_maze(const maze_t *maze, error_text_t *error)
{
    int32_t side_max = maze->terrain == TERRAIN_LABYRINTH ? LABYRINTH_SIDE_MAX : MAZE_SIDE_MAX;
    if (min_i32(maze->width, maze->height) < 1 || max_i32(maze->width, maze->height) > side_max) {
        return FAIL(error, "the maze is %d x %d tiles, and this mode takes at most %d x %d",
                    maze->width, maze->height, side_max, side_max);
    }
    if (!maze->sealed || maze->has_house) {
        return FAIL(error, "a large maze can have neither tunnels nor a house");
    }
    if (!doors_are_sound(maze) || !places_are_open(maze)) {
        return FAIL(error, "a start, a ghost's home, a door or a switch is not on open floor");
    }
    return dots_have_own_blocks(maze) || FAIL(error, "the maze has no dots, or too many");
}
