/* What hunters see, tell each other and forget. */
#include "sim/board/hunter.h"

#include <stdlib.h>

static bool can_see(const walk_t *walk, tile_t from, tile_t to)
{
    int32_t dx = to.x - from.x, dy = to.y - from.y, tiles = abs(dx) + abs(dy);
    bool near = tiles <= HUNTER_NEAR_TILES;
    if ((dx != 0 && dy != 0) || tiles > HUNTER_SIGHT_TILES) {
        return near;
    }
    dir_t dir = dx < 0 ? DIR_LEFT : dx > 0 ? DIR_RIGHT : dy < 0 ? DIR_UP : DIR_DOWN;
    for (int32_t i = 0; i < tiles; i++) {
        int32_t cell = walk_cell(walk, tile_step(from, dir, i));
        if (!(walk_cell_exits(walk, cell) & dir_bit(dir))) {
            bool is_wall = !(walk->exits[cell] & dir_bit(dir));
            return near && is_wall; /* a shut door hides him, however near */
        }
    }
    return true;
}

static void remember(hunter_t *hunter, clue_t clue, tile_t tile, dir_t dir)
{
    hunter->clue = clue;
    hunter->seen = tile;
    hunter->seen_dir = dir;
    hunter->memory_frames = HUNTER_MEMORY_FRAMES;
}

static void look(const sim_map_t *map, sim_t *sim, int32_t index)
{
    hunter_t *hunter = &sim->hunters[index];
    hunter->memory_frames -= hunter->memory_frames > 0;
    hunter->clue = hunter->memory_frames == 0 ? CLUE_NONE : min_i32(hunter->clue, CLUE_OLD);
    tile_t from = pixel_tile(sim->ghosts[index].at);
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < sim->setup.heroes; i++) {
        const hero_t *hero = &sim->heroes[sim_hero_in_order(sim, i)];
        tile_t tile = pixel_tile(hero->at);
        if (!hero->dead && hero->shield_frames == 0 &&
            tile_distance_squared(from, tile) < nearest && can_see(&map->walk, from, tile)) {
            nearest = tile_distance_squared(from, tile);
            remember(hunter, CLUE_SEEN, tile, hero->dir);
        }
    }
}

/* Of several calls, it heeds the one about the nearest hero. */
static void listen(const sim_map_t *map, sim_t *sim, int32_t index)
{
    tile_t from = pixel_tile(sim->ghosts[index].at);
    int32_t nearest = INT32_MAX;
    for (const hunter_t *other = sim->hunters; other < sim->hunters + map->maze->ghosts; other++) {
        if (other->clue == CLUE_SEEN && tile_distance_squared(from, other->seen) < nearest) {
            nearest = tile_distance_squared(from, other->seen);
            remember(&sim->hunters[index], CLUE_CALLED, other->seen, other->seen_dir);
        }
    }
}

void hunters_look(const sim_map_t *map, sim_t *sim)
{
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        if (hunter_is_abroad(sim, index)) {
            look(map, sim, index);
        } else {
            sim->hunters[index] = (hunter_t){0};
        }
    }
    for (int32_t index = 0; index < map->maze->ghosts; index++) {
        if (hunter_is_abroad(sim, index) && sim->hunters[index].clue != CLUE_SEEN) {
            listen(map, sim, index);
        }
    }
}
