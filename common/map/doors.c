#include "map/doors.h"

#include "base/numbers.h"

static bool timer_says_shut(const door_t *door, int32_t frame)
{
    int32_t first = door->starts_shut ? door->shut_seconds : door->open_seconds;
    int32_t second = frame / FRAMES_PER_SECOND % (door->open_seconds + door->shut_seconds);
    return (second < first) == (door->starts_shut != 0);
}

void doors_copy(maze_t *maze, const maze_t *source, bool with_switches)
{
    for (const door_t *door = source->doors; door < source->doors + source->door_count; door++) {
        if (maze_is_open(maze, door->tile) &&
            (!door_has_switch(door) || (with_switches && maze_is_open(maze, door->switch_tile)))) {
            maze->doors[maze->door_count++] = *door;
        }
    }
}

doors_t doors_at_start(const maze_t *maze)
{
    doors_t doors = {0};
    for (int32_t i = 0; i < maze->door_count; i++) {
        doors.shut |= maze->doors[i].starts_shut << i;
    }
    return doors;
}

void doors_advance(const maze_t *maze, doors_t *doors, int32_t frame, int32_t occupied,
                   int32_t trodden)
{
    doors->flipped ^= trodden & ~doors->trodden;
    doors->trodden = trodden;
    int32_t due = 0, soon = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        if (door_has_switch(door)) {
            due |= (door->starts_shut ^ (doors->flipped >> i & 1)) << i;
        } else {
            due |= timer_says_shut(door, frame) << i;
            soon |= timer_says_shut(door, frame + DOOR_WARNING_FRAMES) << i;
        }
    }
    doors->shut = due & (doors->shut | ~occupied);
    doors->closing = (due | soon) & ~doors->shut;
}

int32_t doors_on_tile(const maze_t *maze, tile_t tile)
{
    int32_t found = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        found |= tile_equal(maze->doors[i].tile, tile) << i;
    }
    return found;
}

int32_t doors_switched_at(const maze_t *maze, tile_t tile)
{
    int32_t found = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        found |= (door_has_switch(door) && tile_equal(door->switch_tile, tile)) << i;
    }
    return found;
}

int32_t doors_under_actor(const maze_t *maze, pixel_t at)
{
    tile_t tile = pixel_tile(at);
    pixel_t centre = tile_centre(tile);
    tile_t across = {tile.x + sign_i32(at.x - centre.x), tile.y};
    tile_t down = {tile.x, tile.y + sign_i32(at.y - centre.y)};
    int32_t found = 0;
    for (int32_t i = 0; i < maze->door_count; i++) {
        tile_t door = maze->doors[i].tile;
        found |= (tile_equal(door, tile) || tile_equal(door, across) || tile_equal(door, down))
                 << i;
    }
    return found;
}
