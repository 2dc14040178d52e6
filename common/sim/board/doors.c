#include "sim/board/doors.h"

#include "sim/board/hero.h"
#include "sim/board/hunter.h"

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

static int32_t doors_needed(const sim_map_t *map, const sim_t *sim, int32_t trodden)
{
    int32_t needed = 0;
    for (int32_t i = 0; i < sim->setup.heroes && map->zones->switch_count > 0; i++) {
        const hero_t *hero = &sim->heroes[i];
        pixel_t at = hero->dead ? hero_start(map->maze, sim, i) : hero->at;
        needed |= door_zones_needed(map->zones, map->ways_back, &sim->doors, trodden, at);
    }
    return needed;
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

void board_doors_advance(const sim_map_t *map, sim_t *sim, events_t *events)
{
    const doors_t before = sim->doors;
    int32_t trodden = tread_switches(map, sim, events);
    int32_t held = doors_occupied(map->maze, sim) | doors_needed(map, sim, trodden);
    doors_advance(map->maze, &sim->doors, sim->unfrozen_frames, held, trodden);
    if (sim->doors.shut != before.shut) {
        think_again(map, sim, sim->doors.shut ^ before.shut);
    }
}
