#include "sim/arena/generate.h"

#include "base/hash.h"
#include "base/text.h"
#include "sim/arena/layout.h"

enum {
    USUAL_WIDTH = 46,
    USUAL_HEIGHT = 40,
    ROOM_TILES = 13, /* at least, with one wall */
    GAP_TILES = 4,
    DOORWAY_TILES = 3,
};

static void fill(maze_t *maze, tile_box_t box, tile_kind_t kind)
{
    for (tile_t tile = box.first; tile.y <= box.last.y; tile.y++) {
        for (tile.x = box.first.x; tile.x <= box.last.x; tile.x++) {
            maze->tiles[maze_index(maze, tile)] = (uint8_t)kind;
        }
    }
}

/* The wall runs for `length` tiles from `first`. One that the rooms need open gets no door. */
static void pierce(maze_t *maze, rng_t *rng, tile_t first, dir_t along, int32_t length, bool needed)
{
    int32_t choice = rng_below(rng, 4);
    bool has_door = !needed && choice > 0 && maze->door_count + DOORWAY_TILES <= DOORS_MAX;
    int32_t tiles = has_door ? DOORWAY_TILES : choice == 0 ? length - 2 : GAP_TILES;
    first = tile_step(first, along, 1 + rng_below(rng, length - tiles - 1));
    fill(maze, (tile_box_t){first, tile_step(first, along, tiles - 1)}, TILE_FLOOR);
    door_t door = {.starts_shut = choice % 2, .open_seconds = 5 + choice, .shut_seconds = 4};
    for (int32_t i = 0; has_door && i < tiles; i++) {
        door.tile = tile_step(first, along, i);
        maze->doors[maze->door_count++] = door;
    }
}

/* A room stays empty, or gets a block in the middle, or a pillar near two of its corners. */
static void add_pillars(maze_t *maze, rng_t *rng, tile_box_t room)
{
    tile_t middle = {(room.first.x + room.last.x) / 2, (room.first.y + room.last.y) / 2};
    int32_t choice = rng_below(rng, 4);
    if (choice == 1) {
        fill(maze, (tile_box_t){{middle.x - 1, middle.y - 1}, {middle.x + 1, middle.y + 1}},
             TILE_WALL);
    }
    for (int32_t i = 0; choice > 1 && i < 2; i++) {
        tile_t corner = {i == choice % 2 ? room.first.x + 2 : room.last.x - 3,
                         i == 0 ? room.first.y + 2 : room.last.y - 3};
        fill(maze, (tile_box_t){corner, {corner.x + 1, corner.y + 1}}, TILE_WALL);
    }
}

maze_t *arena_generate_rooms(uint64_t seed, int32_t side)
{
    side = side ? clamp_i32(side, LABYRINTH_SIDE_MIN, LABYRINTH_SIDE_MAX) : 0;
    maze_t *maze = maze_create(side ? side : USUAL_WIDTH, side ? side : USUAL_HEIGHT);
    text_copy(maze->name, sizeof maze->name, "random");
    rng_t rng = {seed, 0};
    const int32_t width = maze->width - 1, height = maze->height - 1;
    const int32_t across = width / ROOM_TILES, down = height / ROOM_TILES;
    for (int32_t y = 0; y < down; y++) {
        for (int32_t x = 0; x < across; x++) {
            tile_box_t room = {{x * width / across + 1, y * height / down + 1},
                               {(x + 1) * width / across - 1, (y + 1) * height / down - 1}};
            fill(maze, room, TILE_FLOOR);
            add_pillars(maze, &rng, room);
            /* Each room has a lasting way to the left or up, so all lead to the first. */
            bool by_left = y == 0 || (x > 0 && rng_below(&rng, 2));
            if (x > 0) {
                pierce(maze, &rng, tile_step(room.first, DIR_LEFT, 1), DIR_DOWN,
                       room.last.y - room.first.y + 1, by_left);
            }
            if (y > 0) {
                pierce(maze, &rng, tile_step(room.first, DIR_UP, 1), DIR_RIGHT,
                       room.last.x - room.first.x + 1, !by_left);
            }
        }
    }
    return maze;
}
