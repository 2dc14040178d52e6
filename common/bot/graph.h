/* The maze as bots think of it: only the tiles that can be walked, numbered as nodes. */
#pragma once

#include "map/door_zones.h"
#include "nav/walk.h"
#include "sim/tiles.h"

enum { NO_NODE = UINT16_MAX, BOT_MAP_FIELDS = 12 };

typedef struct {
    uint16_t next[DIRS]; /* itself at a wall */
    int16_t index;       /* by maze_index(), for a tile that starts with a dot or pellet; else -1 */
    int8_t x, y;
    uint8_t exits;
    uint8_t tile; /* kind and marks */
} node_t;

typedef struct {
    int32_t from;
    uint64_t used;
    uint16_t *steps;
} bot_distances_t;

typedef struct {
    const maze_t *maze;
    walk_t walk;
    uint16_t *cell_nodes;
    node_t *nodes;
    int32_t node_count;
    uint16_t *pellets; /* nodes */
    int32_t pellet_count;
    bot_distances_t fields[BOT_MAP_FIELDS]; /* the ones last asked for */
    uint64_t uses;

    /* Only in a maze with doors. There `nodes` shows them as they stand, for the next few steps.
     * Distance fields use `plan`, where a timed door is always open but costs its average wait. If
     * they followed the timers, a bot could run from one door to another for ever. */
    door_zones_t *zones;
    node_t *plan;
    uint8_t *tolls; /* by node, in steps */
    int32_t shut;
} bot_map_t;

bot_map_t bot_map_of_maze(const maze_t *maze);
void bot_map_free(bot_map_t *map);

void bot_map_set_doors(bot_map_t *map, int32_t shut);

/* The fewest steps to a node from each other one, tolls included, or WALK_UNREACHABLE. It lasts
 * until BOT_MAP_FIELDS others have been asked for. */
const uint16_t *bot_map_field(bot_map_t *map, int32_t from);

/* NO_NODE in the ghost house. */
static inline int32_t bot_map_node(const bot_map_t *map, pixel_t at)
{
    return map->cell_nodes[walk_cell(&map->walk, pixel_tile(at))];
}

static inline tile_t node_tile(const node_t *node)
{
    return (tile_t){node->x, node->y};
}

/* The exits, less the way back unless there is no other. Never empty, even between shut doors. */
static inline uint32_t node_onward(const node_t *node, dir_t heading)
{
    uint32_t onward = node->exits & ~dir_bit(dir_opposite(heading));
    return onward ? onward : dir_bit(dir_opposite(heading));
}

/* How far an actor is past the centre of its tile. Negative before it. */
static inline int32_t pixels_past_centre(pixel_t at, dir_t dir)
{
    pixel_t centre = tile_centre(pixel_tile(at));
    return (at.x - centre.x) * dir_dx(dir) + (at.y - centre.y) * dir_dy(dir);
}

/* A ghost that has passed its tile's centre cannot turn before the next tile. */
static inline bool node_is_passed(const node_t *node, pixel_t at, dir_t dir)
{
    return pixels_past_centre(at, dir) > 0 && node->exits & dir_bit(dir);
}

static inline int32_t pixels_to_next_tile(pixel_t at, dir_t dir)
{
    return TILE_PIXELS / 2 + (dir == DIR_UP || dir == DIR_RIGHT) - pixels_past_centre(at, dir);
}
