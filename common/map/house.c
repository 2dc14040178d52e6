#include "map/house.h"

#include "base/numbers.h"
#include "map/doors.h"

enum { ROOM_WIDTH_MIN = 2, ROOM_WIDTH_MAX = 10, ROOM_HEIGHT_MAX = 5, HOME_SPACING_PIXELS = 16 };

static int32_t run_length(const maze_t *maze, tile_t from, dir_t dir, tile_kind_t kind)
{
    int32_t length = 0;
    while (maze_kind(maze, tile_step(from, dir, length)) == kind) {
        length++;
    }
    return length;
}

/* Bare floor all through, and the maze's own walls all round. */
static bool is_room(const maze_t *maze, tile_t corner, int32_t width, int32_t height)
{
    for (int32_t y = -1; y <= height; y++) {
        for (int32_t x = -1; x <= width; x++) {
            tile_t tile = {corner.x + x, corner.y + y};
            bool inside = x >= 0 && x < width && y >= 0 && y < height;
            if (!maze_contains(maze, tile) ||
                maze_kind(maze, tile) != (inside ? TILE_FLOOR : TILE_WALL)) {
                return false;
            }
        }
    }
    return true;
}

void house_add_door(maze_t *maze, const reach_t *region, maze_warnings_t *warnings)
{
    if (maze_count(maze, TILE_DOOR) > 0) {
        return;
    }
    tile_t centre = {maze->width / 2, maze->height / 2};
    tile_t best = {0};
    int32_t best_width = 0;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t corner = maze_tile_at(maze, i);
        if (reach_has(region, corner)) {
            continue;
        }
        int32_t width = run_length(maze, corner, DIR_RIGHT, TILE_FLOOR);
        int32_t height = run_length(maze, corner, DIR_DOWN, TILE_FLOOR);
        tile_t door = {corner.x + (width - 1) / 2, corner.y - 1};
        if (width >= ROOM_WIDTH_MIN && width <= ROOM_WIDTH_MAX && height <= ROOM_HEIGHT_MAX &&
            reach_has(region, tile_step(door, DIR_UP, 1)) && is_room(maze, corner, width, height) &&
            (!best_width ||
             tile_distance_squared(door, centre) < tile_distance_squared(best, centre))) {
            best = door;
            best_width = 2 - width % 2;
        }
    }
    for (int32_t i = 0; i < best_width; i++) {
        maze->tiles[maze_index(maze, best) + i] = TILE_DOOR;
    }
    if (best_width) {
        MAZE_WARN(warnings,
                  "the walled-off room below %d,%d is the ghost house, with its door there", best.x,
                  best.y);
    }
}

static bool can_be_house(const maze_t *maze, const reach_t *region, tile_t tile)
{
    tile_kind_t kind = maze_kind(maze, tile);
    /* A maze's own doors and switches must stay on open floor. */
    bool is_taken = doors_on_tile(maze, tile) || doors_switched_at(maze, tile);
    return kind == TILE_HOUSE || (kind == TILE_FLOOR && !is_taken && !reach_has(region, tile));
}

static bool is_usable_door(const maze_t *maze, const reach_t *region, tile_t tile)
{
    return maze_kind(maze, tile) == TILE_DOOR && reach_has(region, tile_step(tile, DIR_UP, 1)) &&
           can_be_house(maze, region, tile_step(tile, DIR_DOWN, 1));
}

static void fill_house(maze_t *maze, const reach_t *region, tile_t from)
{
    bool seen[MAZE_PLAY_TILES_MAX] = {0};
    int16_t queue[MAZE_PLAY_TILES_MAX];
    int32_t count = 0;
    queue[count++] = (int16_t)maze_index(maze, from);
    seen[queue[0]] = true;
    for (int32_t head = 0; head < count; head++) {
        maze->tiles[queue[head]] = TILE_HOUSE;
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            tile_t next = tile_step(maze_tile_at(maze, queue[head]), dir, 1);
            if (can_be_house(maze, region, next) && !seen[maze_index(maze, next)]) {
                seen[maze_index(maze, next)] = true;
                queue[count++] = (int16_t)maze_index(maze, next);
            }
        }
    }
}

/* A home beside Blinky's, as far out as leaves half a tile between the ghost and the wall. */
static pixel_t side_home(const maze_t *maze, int32_t side)
{
    pixel_t home = maze->homes[BLINKY];
    for (int32_t moved = 0; moved < HOME_SPACING_PIXELS; moved++) {
        int32_t x = home.x + side * (side > 0 ? TILE_PIXELS - TILE_CENTRE_X : TILE_CENTRE_X + 1);
        for (int32_t bob = -1; bob <= 1; bob++) {
            pixel_t edge = {x, home.y + bob * maze->house_bob_pixels};
            pixel_t next = {home.x + side, edge.y};
            if (maze_kind(maze, pixel_tile(edge)) != TILE_HOUSE ||
                maze_kind(maze, pixel_tile(next)) != TILE_HOUSE) {
                return home;
            }
        }
        home.x += side;
    }
    return home;
}

static void place_homes(maze_t *maze)
{
    /* By the house's depth in tiles: how far below its ceiling the ghosts wait, and their bob. */
    static const int32_t waiting[][2] = {[1] = {4, 1}, [2] = {8, 3}, [3] = {12, 4}};
    tile_t inside = tile_step(pixel_tile(maze->house_exit), DIR_DOWN, 2);
    int32_t depth = min_i32(run_length(maze, inside, DIR_DOWN, TILE_HOUSE), 3);
    maze->house_bob_pixels = waiting[depth][1];
    maze->homes[BLINKY] = (pixel_t){maze->house_exit.x, inside.y * TILE_PIXELS + waiting[depth][0]};
    maze->homes[PINKY] = maze->homes[BLINKY];
    maze->homes[INKY] = side_home(maze, -1);
    maze->homes[CLYDE] = side_home(maze, 1);
}

void house_set_up(maze_t *maze, const reach_t *region, maze_warnings_t *warnings)
{
    maze->has_house = 0;
    maze->house_exit = (pixel_t){0};
    maze->house_bob_pixels = 0;
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t door = maze_tile_at(maze, i);
        int32_t width = 0;
        while (is_usable_door(maze, region, tile_step(door, DIR_RIGHT, width))) {
            width++;
        }
        if (width > 0) {
            fill_house(maze, region, tile_step(door, DIR_DOWN, 1));
            maze->has_house = 1;
            maze->house_exit = tile_centre(tile_step(door, DIR_UP, 1));
            maze->house_exit.x += (width - 1) * TILE_PIXELS / 2;
            place_homes(maze);
            return;
        }
    }
    if (maze_count(maze, TILE_DOOR) > 0) {
        MAZE_WARN(warnings, "no door has a corridor above it and a closed room below, so doors are "
                            "only walls here");
    }
}
