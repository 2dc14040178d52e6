#include "sim/board/brain.h"

#include "base/hash.h"

ghost_context_t brain_context(const sim_t *sim, int32_t index)
{
    tile_t from = sim->ghosts[index].ahead;
    const hero_t *prey = &sim->heroes[0];
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        const hero_t *hero = &sim->heroes[sim_hero_in_order(sim, i)];
        int32_t distance = tile_distance_squared(from, pixel_tile(hero->at));
        if (!hero->dead && distance < nearest) {
            nearest = distance;
            prey = hero;
        }
    }
    return (ghost_context_t){
        .ghost = index,
        .chasing = sim_is_chasing(sim),
        .elroy = sim->elroy > 0,
        .overflow_bug = sim->setup.overflow_bug,
        .from = from,
        .prey = pixel_tile(prey->at),
        .prey_facing = prey->dir,
        .blinky = sim->ghosts[BLINKY].ahead,
    };
}

bool brain_hunts(const ghost_context_t *context)
{
    return context->chasing || (context->ghost == BLINKY && context->elroy);
}

/* The arcade added both coordinates as one number, so "up" carries over into "left". */
tile_t brain_tile_ahead_of_prey(const ghost_context_t *context, int32_t tiles)
{
    tile_t ahead = tile_step(context->prey, context->prey_facing, tiles);
    bool carries = context->overflow_bug && context->prey_facing == DIR_UP;
    return carries ? tile_step(ahead, DIR_LEFT, tiles) : ahead;
}

static tile_t inky_target(const maze_t *maze, const ghost_context_t *context)
{
    tile_t pivot = brain_tile_ahead_of_prey(context, 2);
    tile_t target = {2 * pivot.x - context->blinky.x, 2 * pivot.y - context->blinky.y};
    /* The arcade's byte runs over past column 59, with the prey far into the right-hand tunnel. */
    if (context->overflow_bug && target.x > 2 * maze->width + 3) {
        target.x -= 256;
    }
    return target;
}

tile_t brain_target(const maze_t *maze, const ghost_context_t *context)
{
    tile_t corner = maze->scatter_targets[context->ghost];
    if (!brain_hunts(context)) {
        return corner;
    }
    switch (context->ghost) {
    case PINKY:
        return brain_tile_ahead_of_prey(context, 4);
    case INKY:
        return inky_target(maze, context);
    case CLYDE:
        return tile_distance_squared(context->from, context->prey) <
                       CLYDE_SHY_TILES * CLYDE_SHY_TILES
                   ? corner
                   : context->prey;
    default:
        return context->prey;
    }
}

uint32_t brain_candidates(const sim_map_t *map, tile_t from, dir_t heading, bool heed_no_up)
{
    uint32_t back = dir_bit(dir_opposite(heading));
    uint32_t onward = walk_exits(&map->walk, from) & ~back;
    if (heed_no_up && maze_tile(map->maze, from) & MARK_NO_UP && onward != dir_bit(DIR_UP)) {
        onward &= ~dir_bit(DIR_UP);
    }
    return onward ? onward : back;
}

dir_t brain_nearest_exit(uint32_t candidates, tile_t from, tile_t target)
{
    dir_t best = DIR_UP;
    int32_t nearest = INT32_MAX;
    for (dir_t dir = 0; dir < DIR_NONE; dir++) {
        int32_t distance = tile_distance_squared(tile_step(from, dir, 1), target);
        if (candidates & dir_bit(dir) && distance < nearest) {
            nearest = distance;
            best = dir;
        }
    }
    return best;
}

dir_t brain_hunting_exit(const sim_map_t *map, tile_t from, dir_t heading, tile_t target)
{
    return brain_nearest_exit(brain_candidates(map, from, heading, true), from, target);
}

dir_t brain_homing_exit(const sim_map_t *map, int32_t index, tile_t from, dir_t heading)
{
    pixel_t home = sim_map_way_home(map, index);
    tile_t target = pixel_tile(home);
    if (tile_equal(from, target) && home.x > tile_centre(target).x && heading != DIR_LEFT) {
        return DIR_RIGHT; /* the spot lies between this tile and the next */
    }
    const uint16_t *distances = map->home_distances[index];
    int32_t cell = walk_cell(&map->walk, from);
    for (dir_t dir = 0; distances && dir < DIR_NONE; dir++) {
        if (map->walk.exits[cell] & dir_bit(dir) &&
            distances[walk_next(&map->walk, cell, dir)] < distances[cell]) {
            return dir;
        }
    }
    sim_map_t open = sim_map_with_doors(map, 0); /* to eyes */
    return brain_nearest_exit(brain_candidates(&open, from, heading, false), from, target);
}

dir_t brain_any_exit(uint32_t candidates, uint64_t chance)
{
    for (int32_t skip = hash_below(chance, __builtin_popcount(candidates)); skip > 0; skip--) {
        candidates &= candidates - 1;
    }
    return dirs_first(candidates);
}
