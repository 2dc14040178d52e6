#include "map/maze.h"

#include "base/alloc.h"
#include "map/door_check.h"

#include <stdlib.h>
#include <string.h>

enum { SCATTER_REACH_TILES = 256 };

static size_t tile_count(const maze_t *maze)
{
    return (size_t)maze->width * (size_t)maze->height;
}

maze_t *maze_create(int32_t width, int32_t height)
{
    maze_t *maze = alloc_zeroed(1, sizeof *maze);
    maze->width = width;
    maze->height = height;
    maze->tiles = alloc_zeroed(tile_count(maze), 1);
    return maze;
}

maze_t *maze_clone(const maze_t *maze)
{
    maze_t *clone = alloc_zeroed(1, sizeof *clone);
    *clone = *maze;
    clone->users = NULL;
    clone->tiles = memcpy(alloc_zeroed(tile_count(maze), 1), maze->tiles, tile_count(maze));
    return clone;
}

void maze_freeze(maze_t *maze)
{
    maze->users = alloc_zeroed(1, sizeof *maze->users);
    *maze->users = 1;
}

maze_t *maze_share(const maze_t *maze)
{
    if (!maze->users) {
        return maze_clone(maze);
    }
    __atomic_add_fetch(maze->users, 1, __ATOMIC_RELAXED);
    return (maze_t *)maze;
}

void maze_destroy(maze_t *maze)
{
    if (maze && (!maze->users || __atomic_sub_fetch(maze->users, 1, __ATOMIC_ACQ_REL) == 0)) {
        free(maze->users);
        free(maze->tiles);
        free(maze);
    }
}

bool maze_equal(const maze_t *a, const maze_t *b)
{
    /* From `sealed` to the last member there are only int32_t, so there is no padding. */
    size_t from = offsetof(maze_t, sealed);
    size_t to = offsetof(maze_t, doors) + sizeof a->doors;
    return strcmp(a->name, b->name) == 0 && a->width == b->width && a->height == b->height &&
           memcmp(a->tiles, b->tiles, tile_count(a)) == 0 &&
           memcmp((const char *)a + from, (const char *)b + from, to - from) == 0;
}

bool maze_row_wraps(const maze_t *maze, int32_t y)
{
    return !maze->sealed && maze_is_open(maze, (tile_t){0, y}) &&
           maze_is_open(maze, (tile_t){maze->width - 1, y});
}

bool maze_column_wraps(const maze_t *maze, int32_t x)
{
    return !maze->sealed && maze_is_open(maze, (tile_t){x, 0}) &&
           maze_is_open(maze, (tile_t){x, maze->height - 1});
}

uint32_t maze_exits(const maze_t *maze, tile_t tile)
{
    uint32_t across = maze_row_wraps(maze, tile.y) ? dir_bit(DIR_LEFT) | dir_bit(DIR_RIGHT) : 0;
    uint32_t down = maze_column_wraps(maze, tile.x) ? dir_bit(DIR_UP) | dir_bit(DIR_DOWN) : 0;
    if (!maze_contains(maze, tile)) {
        return across | down; /* only one can apply out here */
    }
    uint32_t exits = 0;
    for (dir_t dir = 0; dir < DIR_NONE && maze_is_open(maze, tile); dir++) {
        tile_t next = tile_step(tile, dir, 1);
        if (maze_contains(maze, next) ? maze_is_open(maze, next) : (across | down) & dir_bit(dir)) {
            exits |= dir_bit(dir);
        }
    }
    return exits;
}

int32_t maze_count(const maze_t *maze, tile_kind_t kind)
{
    int32_t count = 0;
    for (size_t i = 0; i < tile_count(maze); i++) {
        count += (maze->tiles[i] & TILE_KIND_MASK) == kind;
    }
    return count;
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
    if (maze->ghosts < 1 || maze->ghosts > GHOSTS_MAX) {
        return FAIL(error, "a maze needs 1 to %d ghosts", GHOSTS_MAX);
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
