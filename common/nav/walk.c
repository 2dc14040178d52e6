#include "nav/walk.h"

#include "base/alloc.h"

static void place_doors(walk_t *walk, const maze_t *maze)
{
    walk->doors = alloc_zeroed((size_t)walk_cell_count(walk), sizeof *walk->doors);
    for (int32_t door = 0; door < maze->door_count; door++) {
        int32_t cell = walk_cell(walk, maze->doors[door].tile);
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            if (walk->exits[cell] & dir_bit(dir)) {
                walk->doors[walk_next(walk, cell, dir)][dir_opposite(dir)] = (uint8_t)(door + 1);
            }
        }
    }
}

walk_t walk_of_maze(const maze_t *maze)
{
    walk_t walk = {.columns = maze->width + 2 * TUNNEL_TILES,
                   .rows = maze->height + 2 * TUNNEL_TILES};
    walk.exits = alloc_zeroed((size_t)walk_cell_count(&walk), 1);
    for (int32_t cell = 0; cell < walk_cell_count(&walk); cell++) {
        walk.exits[cell] = (uint8_t)maze_exits(maze, walk_tile(&walk, cell));
        walk.wraps_across |= cell % walk.columns == 0 && walk.exits[cell];
        walk.wraps_down |= cell < walk.columns && walk.exits[cell];
    }
    if (maze->door_count > 0) {
        place_doors(&walk, maze);
    }
    return walk;
}

void walk_free(walk_t *walk)
{
    alloc_free(walk->exits);
    alloc_free(walk->doors);
    *walk = (walk_t){0};
}

uint32_t walk_ways_into(const walk_t *walk, int32_t cell, int32_t doors)
{
    uint32_t ways = 0;
    for (dir_t dir = 0; walk->doors && dir < DIR_NONE; dir++) {
        ways |= ((uint32_t)doors << 1 >> walk->doors[cell][dir] & 1) << dir;
    }
    return ways;
}

void walk_distances(const walk_t *walk, tile_t from, uint16_t *distances)
{
    walk_distances_until(walk, from, -1, distances);
}

void walk_distances_until(const walk_t *walk, tile_t from, int32_t last, uint16_t *distances)
{
    for (int32_t cell = 0; cell < walk_cell_count(walk); cell++) {
        distances[cell] = WALK_UNREACHABLE;
    }
    uint16_t queue[WALK_CELLS_MAX];
    int32_t queued = 1;
    queue[0] = (uint16_t)walk_cell(walk, from);
    distances[queue[0]] = 0;
    for (int32_t done = 0; done < queued && queue[done] != last; done++) {
        int32_t cell = queue[done];
        uint32_t exits = walk_cell_exits(walk, cell);
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            int32_t next = exits & dir_bit(dir) ? walk_next(walk, cell, dir) : cell;
            if (distances[next] == WALK_UNREACHABLE) {
                distances[next] = distances[cell] + 1;
                queue[queued++] = (uint16_t)next;
            }
        }
    }
}
