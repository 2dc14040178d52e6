#include "sim/swarm/corridors.h"

#include "base/alloc.h"

#include <string.h>

/* ROUTE_WORK is enough to search the whole of the largest generated labyrinth. */
enum { ROUTE_WORK = 4096, FLOOR_SEARCH_TILES = 4 };

static void mark_door(corridors_t *corridors, tile_t door)
{
    const maze_t *maze = corridors->maze;
    corridors->ways[maze_index(maze, door)] |= CORRIDOR_DOOR;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        tile_t beside = tile_step(door, dir, 1);
        if (maze_is_open(maze, beside)) {
            corridors->ways[maze_index(maze, beside)] |= CORRIDOR_BY_DOOR;
        }
    }
}

void corridors_init(corridors_t *corridors, const maze_t *maze)
{
    int32_t size = maze->width * maze->height;
    *corridors = (corridors_t){.maze = maze, .ways = alloc_zeroed((size_t)size, 1)};
    /* A grid would take stray tiles of a house for floor. */
    maze_t *plain = maze_create(maze->width, maze->height);
    for (int32_t i = 0; i < size; i++) {
        tile_t tile = maze_tile_at(maze, i);
        bool open = maze_is_open(maze, tile);
        plain->tiles[i] = open ? TILE_FLOOR : TILE_WALL;
        corridors->open_tiles += open;
        if (maze_kind(maze, tile) == TILE_PELLET &&
            corridors->pellet_count < CORRIDOR_PELLETS_MAX) {
            corridors->pellets[corridors->pellet_count++] = tile;
        }
    }
    corridors->open_grid = grid_create(plain, false);
    corridors->route_grid = grid_create(plain, false);
    maze_destroy(plain);
    memcpy(corridors->ways, corridors->open_grid->moves, (size_t)size);
    tile_t doors[DOORS_MAX] = {0};
    for (int32_t i = 0; i < maze->door_count; i++) {
        doors[i] = maze->doors[i].tile;
        mark_door(corridors, doors[i]);
    }
    corridors->hpa = hpa_create(corridors->route_grid);
    hpa_reserve(corridors->hpa, doors, maze->door_count);
    route_reserve(&corridors->route,
                  2 * corridors->open_tiles); /* before smoothing, legs may overlap */
}

void corridors_free(corridors_t *corridors)
{
    route_free(&corridors->route);
    hpa_destroy(corridors->hpa);
    grid_destroy(corridors->route_grid);
    grid_destroy(corridors->open_grid);
    alloc_free(corridors->ways);
}

uint32_t corridors_exits(const corridors_t *corridors, tile_t tile, int32_t shut_doors)
{
    uint32_t ways = corridors->ways[maze_index(corridors->maze, tile)], exits = ways & 15U;
    for (dir_t dir = 0; ways & CORRIDOR_BY_DOOR && dir < DIR_NONE; dir++) {
        if (exits & dir_bit(dir) &&
            corridors_doors_at(corridors, tile_step(tile, dir, 1)) & shut_doors) {
            exits &= ~dir_bit(dir);
        }
    }
    return exits;
}

bool corridors_find_floor(const corridors_t *corridors, tile_t *tile)
{
    const maze_t *maze = corridors->maze;
    tile_t centre = {clamp_i32(tile->x, 0, maze->width - 1),
                     clamp_i32(tile->y, 0, maze->height - 1)};
    for (int32_t reach = 0; reach <= FLOOR_SEARCH_TILES; reach++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            for (int32_t side = -1; side <= 1; side += 2) {
                tile_t near = {centre.x + dx, centre.y + side * (reach - abs(dx))};
                if (maze_is_open(maze, near) && !corridors_doors_at(corridors, near)) {
                    *tile = near;
                    return true;
                }
            }
        }
    }
    return false;
}

const hpa_t *corridors_clusters(corridors_t *corridors, int32_t shut_doors)
{
    const maze_t *maze = corridors->maze;
    for (int32_t i = 0; i < maze->door_count; i++) {
        if ((corridors->route_doors ^ shut_doors) >> i & 1) {
            tile_t tile = maze->doors[i].tile;
            grid_set_open(corridors->route_grid, tile, !(doors_on_tile(maze, tile) & shut_doors));
            hpa_repair(corridors->hpa, tile);
        }
    }
    corridors->route_doors = shut_doors;
    return corridors->hpa;
}

const route_t *corridors_route(corridors_t *corridors, tile_t from, tile_t to, int32_t shut_doors)
{
    corridors_clusters(corridors, shut_doors);
    /* How a search fails depends on the doors' history, so all failures must count alike. */
    work_t work = {ROUTE_WORK};
    trip_t trip = {from, to, &work, &corridors->route};
    return hpa_find(corridors->hpa, &trip) >= 0 ? &corridors->route : NULL;
}
