#include "map/playable.h"

#include "base/text.h"
#include "map/door_zones.h"
#include "map/doors.h"
#include "map/reach.h"

enum { SCATTER_REACH_TILES = 256 };

static bool is_seconds(int32_t seconds)
{
    return seconds >= 1 && seconds <= DOOR_SECONDS_MAX;
}

static bool check_door(const maze_t *maze, int32_t index, error_text_t *error)
{
    const door_t *door = &maze->doors[index];
    tile_t tile = door->tile;
    if (!maze_is_open(maze, tile) || doors_on_tile(maze, tile) != 1 << index) {
        return FAIL(error, "the door at %d,%d needs a tile of floor to itself", tile.x, tile.y);
    }
    bool works = door_has_switch(door)
                     ? door->shut_seconds == 0 && maze_is_open(maze, door->switch_tile)
                     : is_seconds(door->open_seconds) && is_seconds(door->shut_seconds);
    if (!works || (door->starts_shut != 0 && door->starts_shut != 1)) {
        return FAIL(error,
                    "the door at %d,%d needs a switch on open floor, or times of 1 to %d seconds",
                    tile.x, tile.y, DOOR_SECONDS_MAX);
    }
    return true;
}

static bool check_switch(const maze_t *maze, tile_t tile, error_text_t *error)
{
    if (doors_on_tile(maze, tile)) {
        return FAIL(error, "the switch at %d,%d is inside a door", tile.x, tile.y);
    }
    for (uint32_t exits = maze_exits(maze, tile); exits; exits &= exits - 1) {
        tile_t next = reach_step(maze, tile, (dir_t)__builtin_ctz(exits));
        if (!doors_on_tile(maze, next) && !doors_switched_at(maze, next)) {
            return true;
        }
    }
    return FAIL(error, "the switch at %d,%d needs plain floor beside it, to step off and on again",
                tile.x, tile.y);
}

static bool check_spot(const maze_t *maze, pixel_t spot, error_text_t *error)
{
    tile_t tile = pixel_tile(spot);
    return !doors_under_actor(maze, spot) ||
           FAIL(error, "a hero or a ghost would start inside a door, at %d,%d", tile.x, tile.y);
}

static bool check_spots(const maze_t *maze, error_text_t *error)
{
    bool clear = check_spot(maze, maze->start, error);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        clear = clear && check_spot(maze, maze->team_starts[hero], error);
    }
    for (int32_t ghost = 0; ghost < maze->ghosts; ghost++) {
        clear = clear &&
                check_spot(maze, maze->has_house ? maze->house_exit : maze->homes[ghost], error);
    }
    return clear;
}

static bool check_dots_from(const door_zones_t *zones, pixel_t start, error_text_t *error)
{
    const maze_t *maze = zones->maze;
    tile_t from = pixel_tile(start);
    bool reached[ZONES_MAX] = {false};
    if (door_zones_at(zones, from) != NO_ZONE) {
        door_zones_reach(zones, door_zones_at(zones, from), 0, reached);
    }
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t tile = maze_tile_at(maze, i);
        tile_kind_t kind = maze_kind(maze, tile);
        if ((kind == TILE_DOT || kind == TILE_PELLET) && zones->of_tile[i] != NO_ZONE &&
            !reached[zones->of_tile[i]]) {
            return FAIL(error,
                        "from the start at %d,%d, no use of the switches opens a way to the %s at "
                        "%d,%d",
                        from.x, from.y, kind == TILE_DOT ? "dot" : "pellet", tile.x, tile.y);
        }
    }
    return true;
}

bool doors_check_playable(const maze_t *maze, error_text_t *error)
{
    if (maze->door_count < 0 || maze->door_count > DOORS_MAX) {
        return FAIL(error, "a maze takes at most %d door tiles", DOORS_MAX);
    }
    if (maze->door_count == 0) {
        return true;
    }
    for (int32_t i = 0; i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        if (!check_door(maze, i, error) ||
            (door_has_switch(door) && !check_switch(maze, door->switch_tile, error))) {
            return false;
        }
    }
    door_zones_t zones;
    if (!door_zones_init(&zones, maze)) {
        return FAIL(error, "a match takes at most %d switches", SWITCHES_MAX);
    }
    bool valid = check_spots(maze, error) && check_dots_from(&zones, maze->start, error);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        valid = valid && check_dots_from(&zones, maze->team_starts[hero], error);
    }
    return valid;
}

static bool is_spot(const maze_t *maze, pixel_t pixel)
{
    tile_t tile = pixel_tile(pixel);
    if (!maze_is_open(maze, tile) || pixel.y != tile_centre(tile).y) {
        return false;
    }
    int32_t offset = pixel.x - tile_centre(tile).x;
    return offset == 0 ||
           (offset == TILE_PIXELS / 2 && maze_is_open(maze, tile_step(tile, DIR_RIGHT, 1)));
}

static bool is_indoors(const maze_t *maze, pixel_t pixel)
{
    tile_kind_t kind = maze_kind(maze, pixel_tile(pixel));
    return kind == TILE_HOUSE || kind == TILE_DOOR;
}

/* Every pixel of a ghost's way between its home and the door's outside must be indoors. */
static bool home_leads_out(const maze_t *maze, pixel_t home)
{
    pixel_t door = maze->house_exit;
    if (!is_indoors(maze, home) || home.y != maze->homes[BLINKY].y || home.y <= door.y) {
        return false;
    }
    int32_t bob = maze->house_bob_pixels;
    for (int32_t x = home.x; x != door.x; x += x < door.x ? 1 : -1) {
        if (!is_indoors(maze, (pixel_t){x, home.y - bob}) ||
            !is_indoors(maze, (pixel_t){x, home.y + bob})) {
            return false;
        }
    }
    for (int32_t y = home.y + bob; y >> 3 > door.y >> 3; y--) {
        if (!is_indoors(maze, (pixel_t){door.x, y})) {
            return false;
        }
    }
    return true;
}

static bool check_ghosts(const maze_t *maze, error_text_t *error)
{
    if (maze->ghosts < 0 || maze->ghosts > GHOSTS_MAX) {
        return FAIL(error, "a maze takes 0 to %d ghosts", GHOSTS_MAX);
    }
    if (maze->has_house &&
        (!is_spot(maze, maze->house_exit) || maze->homes[BLINKY].x != maze->house_exit.x ||
         maze->house_bob_pixels < 0 || maze->house_bob_pixels > TILE_PIXELS / 2)) {
        return FAIL(error, "the ghost house has no door onto open floor");
    }
    for (int32_t ghost = 0; ghost < maze->ghosts; ghost++) {
        pixel_t home = maze->homes[ghost];
        if (maze->has_house ? !home_leads_out(maze, home) : !is_spot(maze, home)) {
            return FAIL(error, "ghost %d has no way out of its home", ghost + 1);
        }
        tile_t target = maze->scatter_targets[ghost];
        if (target.x < -SCATTER_REACH_TILES || target.x > SCATTER_REACH_TILES ||
            target.y < -SCATTER_REACH_TILES || target.y > SCATTER_REACH_TILES) {
            return FAIL(error, "ghost %d's scatter target is over %d tiles away", ghost + 1,
                        SCATTER_REACH_TILES);
        }
    }
    return true;
}

bool maze_check_playable(const maze_t *maze, error_text_t *error)
{
    if (maze->terrain != TERRAIN_BOARD) {
        return FAIL(error, "this maze is not a board, so this mode cannot be played in it");
    }
    if (maze->width < 1 || maze->height < 1 || maze->width > MAZE_PLAY_SIDE_MAX ||
        maze->height > MAZE_PLAY_SIDE_MAX) {
        return FAIL(error, "the maze is %d x %d tiles, and a match takes at most %d x %d",
                    maze->width, maze->height, MAZE_PLAY_SIDE_MAX, MAZE_PLAY_SIDE_MAX);
    }
    if (maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET) == 0) {
        return FAIL(error, "the maze has no dots to eat");
    }
    bool placed = is_spot(maze, maze->start) && is_spot(maze, maze->fruit);
    for (int32_t hero = 0; hero < HEROES_MAX; hero++) {
        placed = placed && is_spot(maze, maze->team_starts[hero]);
    }
    if (!placed) {
        return FAIL(error, "a start or the fruit is not on open floor");
    }
    return check_ghosts(maze, error) && doors_check_playable(maze, error);
}

bool maze_check_room(const maze_t *maze, error_text_t *error)
{
    if (maze_is_larger_than_a_board(maze) ||
        maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET) == 0) {
        return true;
    }
    reach_t region;
    reach_init(&region, maze);
    int32_t tiles = reach_spread(&region, pixel_tile(maze->start)).tiles;
    int32_t needed = maze->ghosts + 2; /* one for each actor, and one to move to */
    return tiles >= needed ||
           FAIL(error, "there is no room to play: the hero can reach %d tile%s, and needs %d",
                COUNTED(tiles), needed);
}
