#include "client/python/native/distances.h"

#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { UNSEEN = UINT8_MAX, NO_TILE = -1, SHUT = 1 << COLUMNS };

static const uint16_t ROLE_BITS[ROLE_BLOCKER + 1] = {
    [ROLE_THREAT] = 1 << COLUMN_THREAT, [ROLE_PREY] = 1 << COLUMN_PREY};

/* Tiles are named by maze_index(). */
typedef struct {
    int32_t ways[DIRS];   /* the next tile, or NO_TILE */
    uint16_t dot;         /* its dot_index() */
    uint8_t food;         /* the bit of its column, on a fresh board */
    uint8_t side;         /* of a pellet */
    uint16_t things;      /* a bit for each column, and SHUT; 0 between calls */
    uint8_t steps;        /* in the search at hand; UNSEEN between searches */
    uint8_t threat_steps; /* UNSEEN between calls */
} node_t;

struct distances {
    node_t *nodes;
    int32_t *queue, *threatened;
    int32_t threatened_count;
    int32_t *pellets;
    int32_t pellet_count;
};

static tile_t next_tile(const maze_t *maze, tile_t from, dir_t dir)
{
    tile_t to = tile_step(from, dir, 1);
    return (tile_t){(to.x + maze->width) % maze->width, (to.y + maze->height) % maze->height};
}

distances_t *distances_create(const maze_t *maze)
{
    distances_t *distances = alloc_zeroed(1, sizeof *distances);
    distances->nodes = alloc_zeroed(maze_tile_count(maze), sizeof *distances->nodes);
    distances->queue = alloc_zeroed(maze_tile_count(maze), sizeof *distances->queue);
    distances->threatened = alloc_zeroed(maze_tile_count(maze), sizeof *distances->threatened);
    distances->pellets =
        alloc_zeroed((size_t)maze_count(maze, TILE_PELLET), sizeof *distances->pellets);
    for (int32_t index = 0; index < maze->width * maze->height; index++) {
        tile_t tile = {index % maze->width, index / maze->width};
        node_t *node = &distances->nodes[index];
        uint32_t exits = maze_exits(maze, tile);
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            node->ways[dir] =
                exits & dir_bit(dir) ? maze_index(maze, next_tile(maze, tile, dir)) : NO_TILE;
        }
        node->steps = node->threat_steps = UNSEEN;
        node->dot = (uint16_t)dot_index(maze, tile);
        if (maze_kind(maze, tile) == TILE_DOT) {
            node->food = 1 << COLUMN_DOT;
        } else if (maze_kind(maze, tile) == TILE_PELLET) {
            node->food = 1 << COLUMN_PELLET;
            node->side = (maze_tile(maze, tile) & MARK_SECOND_SIDE) != 0;
            distances->pellets[distances->pellet_count++] = index;
        }
    }
    return distances;
}

void distances_destroy(distances_t *distances)
{
    if (distances) {
        free(distances->nodes);
        free(distances->queue);
        free(distances->threatened);
        free(distances->pellets);
        free(distances);
    }
}

uint32_t distances_open_ways(const sight_t *sight)
{
    uint32_t ways = maze_exits(sight->maze, sight->here);
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        tile_t to = next_tile(sight->maze, sight->here, dir);
        if (doors_on_tile(sight->maze, to) & sight->observation.shut_doors) {
            ways &= ~dir_bit(dir);
        }
    }
    return ways;
}

/* Sets the bits of all that moves. A mask of 0 takes them away again. */
static void mark_things(node_t *nodes, const sight_t *sight, uint16_t mask)
{
    const maze_t *maze = sight->maze;
    const observation_t *observation = &sight->observation;
    for (const sighting_t *other = sight->others; other < sight->others + sight->count; other++) {
        node_t *node = &nodes[maze_index(maze, other->tile)];
        node->things = (node->things | ROLE_BITS[other->role]) & mask;
    }
    for (int32_t door = 0; door < maze->door_count; door++) {
        node_t *node = &nodes[maze_index(maze, maze->doors[door].tile)];
        node->things = (node->things | (observation->shut_doors >> door & 1 ? SHUT : 0)) & mask;
    }
    for (int32_t i = 0; i < LURES_AT_ONCE; i++) {
        if (observation->lures.items[i].stage == LURE_ACTIVE) {
            node_t *node = &nodes[maze_index(maze, observation->lures.items[i].tile)];
            node->things = (node->things | 1 << COLUMN_LURE) & mask;
        }
    }
    if (observation->fruit) {
        node_t *node = &nodes[maze_index(maze, pixel_tile(maze->fruit))];
        node->things = (node->things | 1 << COLUMN_FRUIT) & mask;
    }
}

static void threaten(distances_t *distances, int32_t index, int32_t steps)
{
    node_t *node = index == NO_TILE ? NULL : &distances->nodes[index];
    if (node && node->threat_steps == UNSEEN && !(node->things & SHUT)) {
        node->threat_steps = (uint8_t)steps;
        distances->threatened[distances->threatened_count++] = index;
    }
}

/* How soon a threat can be on each tile, if no ghost begins by turning back. */
static void spread_threats(distances_t *distances, const sight_t *sight)
{
    const sighting_t *end = sight->others + sight->count;
    distances->threatened_count = 0;
    for (const sighting_t *other = sight->others; other < end; other++) {
        if (other->role == ROLE_THREAT) {
            threaten(distances, maze_index(sight->maze, other->tile), 0);
        }
    }
    int32_t next = distances->threatened_count;
    for (const sighting_t *other = sight->others; other < end; other++) {
        const node_t *node = &distances->nodes[maze_index(sight->maze, other->tile)];
        for (dir_t dir = 0; dir < DIR_NONE && other->role == ROLE_THREAT; dir++) {
            if (dir != dir_opposite(other->heading)) {
                threaten(distances, node->ways[dir], 1);
            }
        }
    }
    for (; next < distances->threatened_count; next++) {
        const node_t *node = &distances->nodes[distances->threatened[next]];
        for (dir_t dir = 0; dir < DIR_NONE && node->threat_steps < DISTANCE_FAR; dir++) {
            threaten(distances, node->ways[dir], node->threat_steps + 1);
        }
    }
}

static bool is_edible(const sight_t *sight, const node_t *node)
{
    return dots_has(sight->observation.dots, node->dot) &&
           !(node->food == 1 << COLUMN_PELLET && sight_is_rivals_side(sight, node->side));
}

/* The columns that there is anything to find for. A search ends once it has found those. */
static uint32_t columns_to_find(const distances_t *distances, const sight_t *sight)
{
    uint32_t columns = 1U << COLUMN_DOT | (sight->observation.fruit ? 1U << COLUMN_FRUIT : 0);
    for (const sighting_t *other = sight->others; other < sight->others + sight->count; other++) {
        columns |= maze_is_open(sight->maze, other->tile) ? ROLE_BITS[other->role] : 0;
    }
    for (int32_t i = 0; i < LURES_AT_ONCE; i++) {
        columns |= sight->observation.lures.items[i].stage == LURE_ACTIVE ? 1U << COLUMN_LURE : 0;
    }
    for (int32_t i = 0; i < distances->pellet_count; i++) {
        if (is_edible(sight, &distances->nodes[distances->pellets[i]])) {
            return columns | 1U << COLUMN_PELLET;
        }
    }
    return columns;
}

/* Adds a tile to the search, and returns the queue's new length. A safe search keeps to the tiles
 * that it reaches before any threat. */
static int32_t visit(distances_t *distances, int32_t count, int32_t index, int32_t steps,
                     bool is_safe)
{
    node_t *node = index == NO_TILE ? NULL : &distances->nodes[index];
    if (node && node->steps == UNSEEN && !(node->things & SHUT) && steps < DISTANCE_FAR &&
        (!is_safe || steps < node->threat_steps)) {
        node->steps = (uint8_t)steps;
        distances->queue[count++] = index;
    }
    return count;
}

static void forget_search(distances_t *distances, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        distances->nodes[distances->queue[i]].steps = UNSEEN;
    }
}

static void find_nearest(distances_t *distances, const sight_t *sight, int32_t first,
                         uint32_t wanted, uint8_t row[COLUMNS])
{
    int32_t count = visit(distances, 0, first, 1, false);
    for (int32_t next = 0; next < count && wanted; next++) {
        const node_t *node = &distances->nodes[distances->queue[next]];
        uint32_t found = wanted & node->things;
        found |= wanted & node->food && is_edible(sight, node) ? node->food : 0;
        for (wanted &= ~found; found; found &= found - 1) {
            row[__builtin_ctz(found)] = node->steps;
        }
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            count = visit(distances, count, node->ways[dir], node->steps + 1, false);
        }
    }
    forget_search(distances, count);
}

static uint8_t count_room(distances_t *distances, int32_t first)
{
    int32_t count = visit(distances, 0, first, 1, true);
    for (int32_t next = 0; next < count && count < DISTANCE_FAR; next++) {
        const node_t *node = &distances->nodes[distances->queue[next]];
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            count = visit(distances, count, node->ways[dir], node->steps + 1, true);
        }
    }
    forget_search(distances, count);
    return (uint8_t)min_i32(count, DISTANCE_FAR);
}

void distances_measure(distances_t *distances, const sight_t *sight, uint8_t out[DIRS][COLUMNS])
{
    node_t *here = &distances->nodes[maze_index(sight->maze, sight->here)];
    uint32_t ways = distances_open_ways(sight);
    uint32_t wanted = columns_to_find(distances, sight);
    mark_things(distances->nodes, sight, UINT16_MAX);
    spread_threats(distances, sight);
    here->steps = 0;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        memset(out[dir], DISTANCE_FAR, COLUMNS);
        out[dir][COLUMN_OPEN] = (ways & dir_bit(dir)) != 0;
        out[dir][COLUMN_FACING] = (dir_t)observation_self(&sight->observation)->dir == dir;
        out[dir][COLUMN_ROOM] = 0;
        if (out[dir][COLUMN_OPEN]) {
            find_nearest(distances, sight, here->ways[dir], wanted, out[dir]);
            out[dir][COLUMN_ROOM] = count_room(distances, here->ways[dir]);
        }
    }
    here->steps = UNSEEN;
    for (int32_t i = 0; i < distances->threatened_count; i++) {
        distances->nodes[distances->threatened[i]].threat_steps = UNSEEN;
    }
    mark_things(distances->nodes, sight, 0);
}
