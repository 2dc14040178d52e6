#include "map/door_zones.h"

#include "base/alloc.h"
#include "map/reach.h"

#include <string.h>

enum { STATES_MAX = ZONES_MAX << SWITCHES_MAX, UNSEEN = 0, UNTRODDEN = 1, TRODDEN = 2 };

/* A state is a zone above a set of flipped switches. */
typedef struct {
    const door_zones_t *zones;
    int32_t done, queued;
    uint16_t queue[STATES_MAX];
    uint8_t marks[STATES_MAX]; /* TRODDEN and up: the first switch on the way there */
} zone_search_t;

static void flood(door_zones_t *zones, tile_t from)
{
    const maze_t *maze = zones->maze;
    int16_t queue[MAZE_PLAY_TILES_MAX];
    int32_t queued = 1;
    queue[0] = (int16_t)maze_index(maze, from);
    zones->of_tile[queue[0]] = (uint8_t)zones->count;
    for (int32_t done = 0; done < queued; done++) {
        tile_t tile = maze_tile_at(maze, queue[done]);
        for (uint32_t exits = maze_exits(maze, tile); exits; exits &= exits - 1) {
            int32_t next = maze_index(maze, reach_step(maze, tile, (dir_t)__builtin_ctz(exits)));
            if (zones->of_tile[next] == NO_ZONE) {
                zones->of_tile[next] = (uint8_t)zones->count;
                queue[queued++] = (int16_t)next;
            }
        }
    }
    zones->count++;
}

static bool number_switch(door_zones_t *zones, int32_t door)
{
    tile_t tile = zones->maze->doors[door].switch_tile;
    int32_t place = 0;
    while (place < zones->switch_count && !tile_equal(zones->switches[place], tile)) {
        place++;
    }
    if (place == SWITCHES_MAX) {
        return false;
    }
    zones->switches[place] = tile;
    zones->switch_count += place == zones->switch_count;
    zones->door_switches[door] = (uint8_t)place;
    zones->switched_doors |= 1 << door;
    return true;
}

static void look_round_door(door_zones_t *zones, int32_t door)
{
    tile_t tile = zones->maze->doors[door].tile;
    for (uint32_t exits = maze_exits(zones->maze, tile); exits; exits &= exits - 1) {
        dir_t dir = (dir_t)__builtin_ctz(exits);
        tile_t next = reach_step(zones->maze, tile, dir);
        if (door_zones_at(zones, next) == NO_ZONE) {
            flood(zones, next);
        }
        zones->beside[door][dir] = (uint8_t)door_zones_at(zones, next);
        zones->doors_beside[zones->beside[door][dir]] |= 1 << door;
    }
}

bool door_zones_init(door_zones_t *zones, const maze_t *maze)
{
    *zones = (door_zones_t){.maze = maze, .count = maze->door_count};
    memset(zones->beside, NO_ZONE, sizeof zones->beside);
    memset(zones->of_tile, NO_ZONE, sizeof zones->of_tile);
    for (int32_t door = 0; door < maze->door_count; door++) {
        if (door_has_switch(&maze->doors[door])) {
            zones->of_tile[maze_index(maze, maze->doors[door].tile)] = (uint8_t)door;
            if (!number_switch(zones, door)) {
                return false;
            }
        }
    }
    for (int32_t door = 0; door < maze->door_count; door++) {
        if (door_has_switch(&maze->doors[door])) {
            look_round_door(zones, door);
        }
    }
    for (int32_t place = 0; place < zones->switch_count; place++) {
        int32_t zone = door_zones_at(zones, zones->switches[place]);
        if (zone != NO_ZONE) {
            zones->switches_in[zone] |= 1U << place;
        }
    }
    return true;
}

int32_t door_zones_flips(const door_zones_t *zones, int32_t shut)
{
    int32_t flips = 0;
    for (int32_t i = 0; i < zones->maze->door_count; i++) {
        const door_t *door = &zones->maze->doors[i];
        if (door_has_switch(door) && (shut >> i & 1) != door->starts_shut) {
            flips |= 1 << zones->door_switches[i];
        }
    }
    return flips;
}

static bool is_shut(const door_zones_t *zones, int32_t zone, int32_t flips)
{
    return zone < zones->maze->door_count &&
           zones->maze->doors[zone].starts_shut != (flips >> zones->door_switches[zone] & 1);
}

static void search_init(zone_search_t *search, const door_zones_t *zones)
{
    search->zones = zones;
    search->done = search->queued = 0;
    memset(search->marks, UNSEEN, (size_t)zones->count << zones->switch_count);
}

static void visit(zone_search_t *search, int32_t zone, int32_t flips, int32_t mark)
{
    int32_t state = door_zones_state(search->zones, zone, flips);
    if (search->marks[state] == UNSEEN) {
        search->marks[state] = (uint8_t)mark;
        search->queue[search->queued++] = (uint16_t)state;
    }
}

/* Takes the next state off the queue, and returns its zone. */
static int32_t expand(zone_search_t *search)
{
    const door_zones_t *zones = search->zones;
    int32_t state = search->queue[search->done++], mark = search->marks[state];
    int32_t zone = state >> zones->switch_count, flips = state & ((1 << zones->switch_count) - 1);
    for (dir_t dir = 0; zone < zones->maze->door_count && dir < DIR_NONE; dir++) {
        int32_t next = zones->beside[zone][dir];
        if (next != NO_ZONE && !is_shut(zones, next, flips)) {
            visit(search, next, flips, mark);
        }
    }
    for (uint32_t doors = (uint32_t)zones->doors_beside[zone]; doors; doors &= doors - 1) {
        if (!is_shut(zones, __builtin_ctz(doors), flips)) {
            visit(search, __builtin_ctz(doors), flips, mark);
        }
    }
    for (uint32_t switches = zones->switches_in[zone]; switches; switches &= switches - 1) {
        int32_t place = __builtin_ctz(switches);
        visit(search, zone, flips ^ 1 << place, mark == UNTRODDEN ? TRODDEN + place : mark);
    }
    return zone;
}

int32_t door_zones_first_switch(const door_zones_t *zones, int32_t from, int32_t flips,
                                const bool wanted[ZONES_MAX])
{
    zone_search_t search; /* too large to clear whole */
    search_init(&search, zones);
    visit(&search, from, flips, UNTRODDEN);
    while (search.done < search.queued) {
        int32_t mark = search.marks[search.queue[search.done]];
        if (wanted[expand(&search)] && mark >= TRODDEN) {
            return mark - TRODDEN;
        }
    }
    return NO_SWITCH;
}

void door_zones_reach(const door_zones_t *zones, int32_t from, int32_t flips,
                      bool reached[ZONES_MAX])
{
    zone_search_t search;
    search_init(&search, zones);
    memset(reached, 0, ZONES_MAX * sizeof *reached);
    visit(&search, from, flips, UNTRODDEN);
    while (search.done < search.queued) {
        reached[expand(&search)] = true;
    }
}

/* Moves can be undone, so the states that lead to a start are those that it leads to. */
bool *door_zones_find_ways_back(const door_zones_t *zones)
{
    const maze_t *maze = zones->maze;
    zone_search_t search;
    search_init(&search, zones);
    for (int32_t i = -1; i < HEROES_MAX; i++) {
        int32_t zone = door_zones_at(zones, pixel_tile(i < 0 ? maze->start : maze->team_starts[i]));
        if (zone != NO_ZONE) {
            visit(&search, zone, 0, UNTRODDEN);
        }
    }
    bool *ways = alloc_zeroed((size_t)zones->count << zones->switch_count, sizeof *ways);
    while (search.done < search.queued) {
        ways[search.queue[search.done]] = true;
        expand(&search);
    }
    return ways;
}

int32_t door_zones_needed(const door_zones_t *zones, const bool *ways_back, const doors_t *doors,
                          int32_t trodden, pixel_t at)
{
    int32_t flipped = doors->flipped ^ (trodden & ~doors->trodden);
    int32_t flips = door_zones_flips(zones, doors_at_start(zones->maze).shut ^ flipped);
    int32_t zone = door_zones_at(zones, pixel_tile(at));
    bool has_way = zone == NO_ZONE || ways_back[door_zones_state(zones, zone, flips)];
    /* From within a door that is waiting to shut, either side will do. */
    for (dir_t dir = 0; zone < zones->maze->door_count && dir < DIR_NONE; dir++) {
        int32_t side = zones->beside[zone][dir];
        has_way |= side != NO_ZONE && ways_back[door_zones_state(zones, side, flips)];
    }
    return has_way ? 0 : zones->switched_doors;
}
