#include "map/maze.h"

#include "base/alloc.h"

#include <string.h>

maze_t *maze_create(int32_t width, int32_t height)
{
    maze_t *maze = alloc_zeroed(1, sizeof *maze);
    maze->width = width;
    maze->height = height;
    maze->tiles = alloc_zeroed(maze_tile_count(maze), 1);
    return maze;
}

maze_t *maze_clone(const maze_t *maze)
{
    maze_t *clone = alloc_zeroed(1, sizeof *clone);
    *clone = *maze;
    clone->users = NULL;
    clone->tiles =
        memcpy(alloc_zeroed(maze_tile_count(maze), 1), maze->tiles, maze_tile_count(maze));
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
    alloc_note_sharing(maze->users, 1);
    return (maze_t *)maze;
}

void maze_destroy(maze_t *maze)
{
    if (!maze) {
        return;
    }
    int32_t *users = maze->users;
    if (users && __atomic_sub_fetch(users, 1, __ATOMIC_ACQ_REL) > 0) {
        alloc_note_sharing(users, -1);
        return;
    }
    alloc_free(users);
    alloc_free(maze->tiles);
    alloc_free(maze);
}

bool maze_equal(const maze_t *a, const maze_t *b)
{
    /* From `sealed` to the last member there are only int32_t, so there is no padding. */
    size_t from = offsetof(maze_t, sealed);
    size_t to = offsetof(maze_t, doors) + sizeof a->doors;
    return strcmp(a->name, b->name) == 0 && a->width == b->width && a->height == b->height &&
           memcmp(a->tiles, b->tiles, maze_tile_count(a)) == 0 &&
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
    for (size_t i = 0; i < maze_tile_count(maze); i++) {
        count += (maze->tiles[i] & TILE_KIND_MASK) == kind;
    }
    return count;
}
