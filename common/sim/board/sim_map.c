#include "sim/board/sim_map.h"

#include "base/alloc.h"
#include "sim/board/brain.h"

enum { UNTRIED, ON_TRIAL, ARRIVES };

/* Follows the eyes' choices from a cell and heading, marking each step, until they reach the door
 * or a step that has another mark than `from_mark`. Returns that step's mark. */
static uint8_t follow(const sim_map_t *map, uint8_t *marks, int32_t cell, dir_t heading,
                      uint8_t from_mark, uint8_t to_mark)
{
    tile_t door = pixel_tile(map->maze->house_exit);
    while (cell != walk_cell(&map->walk, door)) {
        uint8_t *mark = &marks[cell * DIRS + heading];
        if (*mark != from_mark) {
            return *mark;
        }
        *mark = to_mark;
        tile_t tile = walk_tile(&map->walk, cell);
        heading = brain_nearest_exit(brain_candidates(map, tile, heading, false), tile, door);
        cell = walk_next(&map->walk, cell, heading);
    }
    return ARRIVES;
}

static bool aiming_always_arrives(const sim_map_t *map, const uint16_t *distances)
{
    uint8_t marks[WALK_CELLS_MAX * DIRS] = {UNTRIED};
    for (int32_t cell = 0; cell < walk_cell_count(&map->walk); cell++) {
        for (dir_t heading = 0; heading < DIR_NONE; heading++) {
            if (distances[cell] == WALK_UNREACHABLE ||
                !(map->walk.exits[cell] & dir_bit(dir_opposite(heading)))) {
                continue;
            }
            if (follow(map, marks, cell, heading, UNTRIED, ON_TRIAL) != ARRIVES) {
                return false;
            }
            follow(map, marks, cell, heading, ON_TRIAL, ARRIVES);
        }
    }
    return true;
}

static void place_posts(sim_map_t *map)
{
    const maze_t *maze = map->maze;
    const tile_t corners[GHOSTS_MAX] = {
        {maze->width - 1, 0}, {0, 0}, {maze->width - 1, maze->height - 1}, {0, maze->height - 1}};
    uint16_t distances[WALK_CELLS_MAX];
    walk_distances(&map->walk, pixel_tile(maze->start), distances);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        map->posts[ghost] = pixel_tile(maze->start);
    }
    for (int32_t cell = 0; cell < walk_cell_count(&map->walk); cell++) {
        for (int32_t ghost = 0; distances[cell] != WALK_UNREACHABLE && ghost < GHOSTS_MAX;
             ghost++) {
            tile_t tile = walk_tile(&map->walk, cell);
            if (maze_contains(maze, tile) &&
                tile_distance_squared(tile, corners[ghost]) <
                    tile_distance_squared(map->posts[ghost], corners[ghost])) {
                map->posts[ghost] = tile;
            }
        }
    }
}

/* A cell has the direction of the next step to its pellet, or one of these. */
enum { PELLET_HERE = DIRS, PELLET_FAR };

static uint8_t *find_pellet_ways(const maze_t *maze, const walk_t *walk)
{
    uint8_t *ways = alloc_zeroed((size_t)walk_cell_count(walk), sizeof *ways);
    uint16_t queue[WALK_CELLS_MAX];
    int32_t queued = 0, done = 0;
    for (int32_t cell = 0; cell < walk_cell_count(walk); cell++) {
        tile_t tile = walk_tile(walk, cell);
        ways[cell] = PELLET_FAR;
        if (maze_kind(maze, tile) == TILE_PELLET) {
            ways[cell] = PELLET_HERE;
            queue[queued++] = (uint16_t)cell;
        }
    }
    for (int32_t steps = 0; steps < PELLET_GROUND_STEPS; steps++) {
        for (int32_t end = queued; done < end; done++) {
            for (uint32_t exits = walk->exits[queue[done]]; exits; exits &= exits - 1) {
                int32_t next = walk_next(walk, queue[done], dirs_first(exits));
                if (ways[next] == PELLET_FAR) {
                    ways[next] = (uint8_t)dir_opposite(dirs_first(exits));
                    queue[queued++] = (uint16_t)next;
                }
            }
        }
    }
    return ways;
}

int32_t sim_map_near_pellet(const sim_map_t *map, int32_t cell)
{
    while (map->pellet_ways[cell] < DIRS) {
        cell = walk_next(&map->walk, cell, (dir_t)map->pellet_ways[cell]);
    }
    return map->pellet_ways[cell] == PELLET_HERE
               ? maze_index(map->maze, walk_tile(&map->walk, cell))
               : NO_PELLET;
}

sim_map_t sim_map_of_maze(const maze_t *maze)
{
    if (maze->terrain != TERRAIN_BOARD) {
        return (sim_map_t){.maze = maze}; /* a world keeps its own tables */
    }
    sim_map_t map = {
        .maze = maze,
        .walk = walk_of_maze(maze),
        .dots = maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET),
    };
    if (maze->door_count > 0) {
        map.zones = alloc_zeroed(1, sizeof *map.zones);
        door_zones_init(map.zones, maze);
        map.ways_back = door_zones_find_ways_back(map.zones);
    }
    place_posts(&map);
    map.pellet_ways = find_pellet_ways(maze, &map.walk);
    for (int32_t ghost = 0; ghost < maze->ghosts; ghost++) {
        uint16_t *distances = alloc_zeroed((size_t)walk_cell_count(&map.walk), sizeof *distances);
        walk_distances(&map.walk, pixel_tile(sim_map_way_home(&map, ghost)), distances);
        if (ghost == BLINKY && maze->has_house && aiming_always_arrives(&map, distances)) {
            alloc_free(distances);
            break;
        }
        map.home_distances[ghost] = distances;
    }
    return map;
}

void sim_map_free(sim_map_t *map)
{
    walk_free(&map->walk);
    alloc_free(map->pellet_ways);
    alloc_free(map->zones);
    alloc_free(map->ways_back);
    for (int32_t ghost = 0; ghost < GHOSTS_MAX; ghost++) {
        alloc_free(map->home_distances[ghost]);
    }
    *map = (sim_map_t){0};
}
