#include "sim/world.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "sim/team.h"

#include <stdlib.h>
#include <string.h>

const world_rules_t *world_rules_of(terrain_t terrain)
{
    return terrain == TERRAIN_LABYRINTH ? &SWARM_RULES
           : terrain == TERRAIN_OPEN    ? &ARENA_RULES
                                        : NULL;
}

world_t *world_create(const maze_t *maze)
{
    const world_rules_t *rules = world_rules_of(maze->terrain);
    if (!rules) {
        return NULL;
    }
    world_t *world = alloc_zeroed(1, sizeof *world);
    *world = (world_t){rules, maze, alloc_zeroed(1, rules->state_size), rules->cache_create(maze)};
    return world;
}

void world_destroy(world_t *world)
{
    if (world) {
        world->rules->cache_destroy(world->cache);
        free(world->state);
        free(world);
    }
}

void world_start(world_t *world, sim_t *sim, const sim_setup_t *setup, int32_t ghosts)
{
    const maze_t *maze = world->maze;
    *sim = (sim_t){.setup = *setup, .dots = dots_of_maze(maze), .doors = doors_at_start(maze)};
    sim->dots_left = sim->edible_left = maze_count(maze, TILE_DOT) + maze_count(maze, TILE_PELLET);
    for (int32_t hero = 0; hero < setup->heroes; hero++) {
        sim->heroes[hero] = team_hero_at_start(maze, hero);
    }
    memset(world->state, 0, world->rules->state_size);
    world->rules->start(world, sim, ghosts);
}

void world_return_hero(world_t *world, sim_t *sim, int32_t hero)
{
    sim->heroes[hero] = team_hero_at_start(world->maze, hero);
    sim->heroes[hero].shield_frames = SHIELD_FRAMES;
    world->rules->return_hero(world, sim, hero);
}

void world_step(world_t *world, sim_t *sim, const sim_input_t *input, events_t *events)
{
    sim->frame++;
    world->rules->step(world, sim, input, events);
    team_count_down(sim);
}

void world_explain(const world_t *world, const sim_t *sim, int32_t hero, nav_debug_t *nav_debug)
{
    const maze_t *maze = world->maze;
    tile_t centre = pixel_tile(sim->heroes[hero].at);
    memset(nav_debug, 0, sizeof *nav_debug);
    nav_debug->corner = (tile_t){
        max_i32(0, min_i32(centre.x - NAV_DEBUG_WIDTH / 2, maze->width - NAV_DEBUG_WIDTH)),
        max_i32(0, min_i32(centre.y - NAV_DEBUG_HEIGHT / 2, maze->height - NAV_DEBUG_HEIGHT)),
    };
    world->rules->explain(world, sim, nav_debug);
}

void world_copy(world_t *to, const world_t *from)
{
    memcpy(to->state, from->state, from->rules->state_size);
}

uint64_t world_hash(const world_t *world)
{
    const int32_t *numbers = world->state;
    uint64_t hash = 0;
    for (size_t i = 0; i < world->rules->state_size / sizeof *numbers; i++) {
        hash = hash_add(hash, numbers[i]);
    }
    return hash;
}
