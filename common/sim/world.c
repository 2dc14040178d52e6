#include "sim/world.h"

#include "base/alloc.h"
#include "sim/arena/arena.h"
#include "sim/board/board.h"
#include "sim/swarm/swarm.h"

#include <assert.h>
#include <string.h>

const sim_rules_t *const SIM_RULES[TERRAINS] = {
    [TERRAIN_BOARD] = &BOARD_RULES,
    [TERRAIN_LABYRINTH] = &SWARM_RULES,
    [TERRAIN_OPEN] = &ARENA_RULES,
};

world_t *world_create(const maze_t *maze)
{
    const sim_rules_t *rules = SIM_RULES[maze->terrain];
    if (rules->state_size == 0) {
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
        alloc_free(world->state);
        alloc_free(world);
    }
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

void world_restore(world_t *world, span_t state)
{
    assert(state.size == world_state(world).size);
    if (state.size > 0) {
        memcpy(world->state, state.data, state.size);
    }
}
