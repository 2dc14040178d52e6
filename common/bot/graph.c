#include "bot/graph.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "map/doors.h"

#include <string.h>

enum {
    TILES_PER_SECOND = 7,
    DOOR_TOLL_MAX = 40,
    SWITCH_TOLL = 6, /* so that he does not tread one in passing, or twice */
};

static node_t node_of_cell(const bot_map_t *map, int32_t cell)
{
    tile_t tile = walk_tile(&map->walk, cell);
    tile_kind_t kind = maze_kind(map->maze, tile);
    node_t node = {
        .index =
            (int16_t)(kind == TILE_DOT || kind == TILE_PELLET ? maze_index(map->maze, tile) : -1),
        .x = (int8_t)tile.x,
        .y = (int8_t)tile.y,
        .tile = maze_tile(map->maze, tile),
    };
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        bool open = map->walk.exits[cell] & dir_bit(dir);
        uint16_t next = open ? map->cell_nodes[walk_next(&map->walk, cell, dir)] : NO_NODE;
        node.next[dir] = next == NO_NODE ? map->cell_nodes[cell] : next;
        node.exits |= next == NO_NODE ? 0 : dir_bit(dir);
    }
    return node;
}

static void add_doors(bot_map_t *map)
{
    const maze_t *maze = map->maze;
    size_t count = (size_t)map->node_count;
    map->zones = alloc_zeroed(1, sizeof *map->zones);
    door_zones_init(map->zones, maze);
    map->plan =
        memcpy(alloc_zeroed(count, sizeof *map->plan), map->nodes, count * sizeof *map->plan);
    map->tolls = alloc_zeroed(count, sizeof *map->tolls);
    for (const door_t *door = maze->doors; door < maze->doors + maze->door_count; door++) {
        int32_t toll = SWITCH_TOLL, shut = door->shut_seconds;
        if (!door_has_switch(door)) {
            toll = TILES_PER_SECOND * shut * shut / (2 * (shut + door->open_seconds));
        }
        int32_t node =
            bot_map_node(map, tile_centre(door_has_switch(door) ? door->switch_tile : door->tile));
        if (node != NO_NODE) {
            map->tolls[node] = (uint8_t)min_i32(toll, DOOR_TOLL_MAX);
        }
    }
}

static void set_way(node_t *nodes, int32_t from, dir_t dir, int32_t to, bool open)
{
    nodes[from].next[dir] = (uint16_t)(open ? to : from);
    nodes[from].exits = (uint8_t)((nodes[from].exits & ~dir_bit(dir)) | (open ? dir_bit(dir) : 0));
}

static void set_doors(const bot_map_t *map, node_t *nodes, int32_t shut)
{
    const walk_t *walk = &map->walk;
    for (int32_t door = 0; door < map->maze->door_count; door++) {
        int32_t cell = walk_cell(walk, map->maze->doors[door].tile);
        for (uint32_t exits = walk->exits[cell]; exits; exits &= exits - 1) {
            dir_t dir = dirs_first(exits);
            int32_t inside = map->cell_nodes[cell];
            int32_t outside = map->cell_nodes[walk_next(walk, cell, dir)];
            bool open = !(shut >> door & 1) && !(walk_ways_into(walk, cell, shut) & dir_bit(dir));
            set_way(nodes, inside, dir, outside, open);
            set_way(nodes, outside, dir_opposite(dir), inside, open);
        }
    }
}

void bot_map_set_doors(bot_map_t *map, int32_t shut)
{
    if (!map->plan || shut == map->shut) {
        return;
    }
    int32_t switched = map->zones->switched_doors;
    set_doors(map, map->nodes, shut);
    if ((shut ^ map->shut) & switched) {
        set_doors(map, map->plan, shut & switched);
        for (int32_t i = 0; i < BOT_MAP_FIELDS; i++) {
            map->fields[i].from = NO_NODE;
        }
    }
    map->shut = shut;
}

bot_map_t bot_map_of_maze(const maze_t *maze)
{
    bot_map_t map = {.maze = maze, .walk = walk_of_maze(maze)};
    int32_t cells = walk_cell_count(&map.walk);
    map.cell_nodes = alloc_zeroed((size_t)cells, sizeof *map.cell_nodes);
    for (int32_t cell = 0; cell < cells; cell++) {
        tile_t tile = walk_tile(&map.walk, cell);
        bool walked =
            map.walk.exits[cell] && (maze_is_open(maze, tile) || !maze_contains(maze, tile));
        map.cell_nodes[cell] = walked ? (uint16_t)map.node_count++ : NO_NODE;
    }
    map.nodes = alloc_zeroed((size_t)map.node_count, sizeof *map.nodes);
    map.pellets = alloc_zeroed((size_t)maze_count(maze, TILE_PELLET), sizeof *map.pellets);
    for (int32_t cell = 0; cell < cells; cell++) {
        uint16_t node = map.cell_nodes[cell];
        if (node != NO_NODE) {
            map.nodes[node] = node_of_cell(&map, cell);
            if ((map.nodes[node].tile & TILE_KIND_MASK) == TILE_PELLET) {
                map.pellets[map.pellet_count++] = node;
            }
        }
    }
    if (maze->door_count > 0) {
        add_doors(&map);
    }
    return map;
}

void bot_map_free(bot_map_t *map)
{
    for (int32_t i = 0; i < BOT_MAP_FIELDS; i++) {
        alloc_free(map->fields[i].steps);
    }
    alloc_free(map->zones);
    alloc_free(map->plan);
    alloc_free(map->tolls);
    alloc_free(map->pellets);
    alloc_free(map->nodes);
    alloc_free(map->cell_nodes);
    walk_free(&map->walk);
}

static void fill(const bot_map_t *map, int32_t from, uint16_t *steps)
{
    memset(steps, 0xFF, (size_t)map->node_count * sizeof *steps);
    uint16_t queue[WALK_CELLS_MAX + 1];
    int32_t queued = 1;
    queue[0] = (uint16_t)from;
    steps[from] = 0;
    for (int32_t done = 0; done < queued; done++) {
        const node_t *node = &map->nodes[queue[done]];
        int32_t further = steps[queue[done]] + 1;
        /* Without branches, which a processor would mostly guess wrong. */
        for (dir_t dir = 0; dir < DIR_NONE; dir++) {
            uint16_t next = node->next[dir];
            queue[queued] = next;
            queued += steps[next] == WALK_UNREACHABLE;
            steps[next] = (uint16_t)min_i32(steps[next], further);
        }
    }
}

/* Tolls are few, so a node that is found a cheaper way simply joins the queue again. */
static void fill_with_tolls(const bot_map_t *map, int32_t from, uint16_t *steps)
{
    memset(steps, 0xFF, (size_t)map->node_count * sizeof *steps);
    uint16_t queue[WALK_CELLS_MAX];
    bool waiting[WALK_CELLS_MAX];
    memset(waiting, 0, (size_t)map->node_count);
    queue[0] = (uint16_t)from;
    steps[from] = 0;
    for (int32_t done = 0, queued = 1; done < queued; done++) {
        int32_t at = queue[done % WALK_CELLS_MAX];
        int32_t further = steps[at] + 1 + (at == from ? 0 : map->tolls[at]);
        waiting[at] = false;
        for (uint32_t exits = map->plan[at].exits; exits; exits &= exits - 1) {
            uint16_t next = map->plan[at].next[dirs_first(exits)];
            if (further < steps[next]) {
                steps[next] = (uint16_t)further;
                if (!waiting[next]) {
                    waiting[next] = true;
                    queue[queued++ % WALK_CELLS_MAX] = next;
                }
            }
        }
    }
}

const uint16_t *bot_map_field(bot_map_t *map, int32_t from)
{
    bot_distances_t *oldest = &map->fields[0];
    for (bot_distances_t *field = map->fields; field < map->fields + BOT_MAP_FIELDS; field++) {
        if (field->steps && field->from == from) {
            field->used = ++map->uses;
            return field->steps;
        }
        oldest = field->used < oldest->used ? field : oldest;
    }
    if (!oldest->steps) {
        oldest->steps = alloc_zeroed((size_t)map->node_count, sizeof *oldest->steps);
    }
    oldest->from = from;
    oldest->used = ++map->uses;
    (map->plan ? fill_with_tolls : fill)(map, from, oldest->steps);
    return oldest->steps;
}
