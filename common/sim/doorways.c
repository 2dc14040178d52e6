#include "sim/doorways.h"

#include "sim/hero.h"
#include "sim/hunter.h"

/* Eyes slip through doors, so a door does not wait for them. */
static int32_t doors_occupied(const maze_t *maze, const sim_t *sim)
{
    int32_t occupied = 0;
    for (const hero_t *hero = sim->heroes; hero < sim->heroes + sim->setup.heroes; hero++) {
        occupied |= hero->dead ? 0 : doors_under_actor(maze, hero->at);
    }
    for (const ghost_t *ghost = sim->ghosts; ghost < sim->ghosts + maze->ghosts; ghost++) {
        occupied |= ghost->state == GHOST_OUTSIDE ? doors_under_actor(maze, ghost->at) : 0;
    }
    return occupied;
}

static bool has_way_back(const sim_map_t *map, pixel_t at, int32_t flips)
{
    const door_zones_t *zones = map->zones;
    int32_t zone = door_zones_at(zones, pixel_tile(at));
    bool found = zone == NO_ZONE || map->ways_back[door_zones_state(zones, zone, flips)];
    /* From within a door that is waiting to shut, either side will do. */
    for (dir_t dir = 0; zone < map->maze->door_count && dir < DIR_NONE; dir++) {
        int32_t side = zones->beside[zone][dir];
        found |= side != NO_ZONE && map->ways_back[door_zones_state(zones, side, flips)];
    }
    return found;
}

/* Another player's tread, or a dash through a door that a ghost holds, could shut a hero in for
 * good. So the switches' doors all wait while any hero needs them, or will when he returns. */
static int32_t doors_needed(const sim_map_t *map, const sim_t *sim, int32_t trodden)
{
    const maze_t *maze = map->maze;
    if (map->zones->switch_count == 0) {
        return 0;
    }
    int32_t flipped = sim->doors.flipped ^ (trodden & ~sim->doors.trodden);
    int32_t flips = door_zones_flips(map->zones, doors_at_start(maze).shut ^ flipped);
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        const hero_t *hero = &sim->heroes[i];
        if (!has_way_back(map, hero->dead ? hero_start(maze, sim, i) : hero->at, flips)) {
            return map->zones->switched_doors;
        }
    }
    return 0;
}

static int32_t tread_switches(const sim_map_t *map, const sim_t *sim, events_t *events)
{
    int32_t trodden = 0;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        int32_t index = sim_hero_in_order(sim, i);
        const hero_t *hero = &sim->heroes[index];
        tile_t tile = pixel_tile(hero->at);
        int32_t doors = hero->dead ? 0 : doors_switched_at(map->maze, tile);
        if (doors & ~(trodden | sim->doors.trodden)) {
            events_add(events, EVENT_SWITCH, index, 0);
        }
        trodden |= doors;
    }
    return trodden;
}

/* Any door may change a hunter's best route. The others only ever look one tile ahead. */
static void think_again(const sim_map_t *map, sim_t *sim, int32_t moved)
{
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        ghost_t *ghost = &sim->ghosts[index];
        bool hunts = hunter_is_abroad(sim, index);
        if (hunts) {
            hunter_drop_route(&sim->hunters[index]);
        }
        if (ghost->state == GHOST_OUTSIDE && ghost->asked == ASKED_NOTHING &&
            (hunts || walk_ways_into(&map->walk, walk_cell(&map->walk, ghost->ahead), moved))) {
            ghost->asked = ghost->blue ? ASKED_WHILE_BLUE : ASKED_CALMLY;
        }
    }
}

void doorways_advance(const sim_map_t *map, sim_t *sim, events_t *events)
{
    const doors_t before = sim->doors;
    int32_t trodden = tread_switches(map, sim, events);
    int32_t held = doors_occupied(map->maze, sim) | doors_needed(map, sim, trodden);
    doors_advance(map->maze, &sim->doors, sim->unfrozen_frames, held, trodden);
    if (sim->doors.shut != before.shut) {
        think_again(map, sim, sim->doors.shut ^ before.shut);
    }
}
