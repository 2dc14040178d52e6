#include "sim/arena/nav_cache.h"

#include "base/alloc.h"
#include "base/hash.h"

#include <stdlib.h>

enum { STROLL_LEGS = 4 };

/* Notes the pellets, and gives the box around all that can be eaten. */
static tile_box_t survey_dots(nav_cache_t *floor)
{
    const maze_t *maze = floor->maze;
    tile_box_t box = {{maze->width, maze->height}, {0, 0}};
    for (tile_t tile = {0}; tile.y < maze->height; tile.y++) {
        for (tile.x = 0; tile.x < maze->width; tile.x++) {
            tile_kind_t kind = maze_kind(maze, tile);
            if (kind == TILE_PELLET && floor->pellet_count < GUARDED_PELLETS_MAX) {
                floor->pellets[floor->pellet_count++] = tile;
            }
            if (kind == TILE_PELLET || kind == TILE_DOT) {
                box.first = (tile_t){min_i32(box.first.x, tile.x), min_i32(box.first.y, tile.y)};
                box.last = (tile_t){max_i32(box.last.x, tile.x), max_i32(box.last.y, tile.y)};
            }
        }
    }
    return box;
}

nav_cache_t *floor_create(const maze_t *maze)
{
    nav_cache_t *floor = alloc_zeroed(1, sizeof *floor);
    floor->maze = maze;
    floor->mesh = navmesh_begin(maze, GHOST_RADIUS);
    tile_box_t box = survey_dots(floor);
    for (tile_t tile = box.first; tile.y <= box.last.y; tile.y++) {
        for (tile.x = box.first.x; tile.x <= box.last.x; tile.x++) {
            floor->roomy_tiles += tile_has_room(maze, tile, 1);
        }
    }
    floor->lanes = lanes_lay_out(maze, box);
    if (!maze_is_larger_than_a_board(maze) && door_zones_init(&floor->zones, maze) &&
        floor->zones.switch_count > 0) {
        floor->ways_back = door_zones_find_ways_back(&floor->zones);
    }
    return floor;
}

void floor_destroy(nav_cache_t *floor)
{
    navmesh_destroy(floor->mesh);
    free(floor->ways_back);
    free(floor);
}

static uint8_t cost_now(const nav_cache_t *floor, tile_t tile)
{
    if (!maze_is_open(floor->maze, tile) || doors_on_tile(floor->maze, tile) & floor->shut_doors) {
        return GROUND_WALL;
    }
    for (int32_t i = 0; i < floor->pellet_count; i++) {
        if (floor->guarded_pellets >> i & 1 &&
            abs(floor->pellets[i].x - tile.x) <= PELLET_GUARD_TILES &&
            abs(floor->pellets[i].y - tile.y) <= PELLET_GUARD_TILES) {
            return PELLET_GUARD_COST;
        }
    }
    return GROUND_PLAIN;
}

static void reprice_around(nav_cache_t *floor, tile_t centre, int32_t reach)
{
    for (tile_t tile = {0, centre.y - reach}; tile.y <= centre.y + reach; tile.y++) {
        for (tile.x = centre.x - reach; tile.x <= centre.x + reach; tile.x++) {
            if (maze_is_open(floor->maze, tile)) {
                navmesh_set_cost(floor->mesh, tile, cost_now(floor, tile));
            }
        }
    }
}

/* Whether that changed anything. */
static bool reprice(nav_cache_t *floor, const sim_t *sim)
{
    int32_t guarded = 0;
    for (int32_t i = 0; i < floor->pellet_count; i++) {
        guarded |= dots_at(&sim->dots, floor->maze, floor->pellets[i]) << i;
    }
    int32_t pellets = guarded ^ floor->guarded_pellets, doors = sim->doors.shut ^ floor->shut_doors;
    if (!pellets && !doors) {
        return false;
    }
    floor->guarded_pellets = guarded;
    floor->shut_doors = sim->doors.shut;
    for (int32_t i = 0; i < floor->pellet_count; i++) {
        if (pellets >> i & 1) {
            reprice_around(floor, floor->pellets[i], PELLET_GUARD_TILES);
        }
    }
    for (int32_t i = 0; i < floor->maze->door_count; i++) {
        if (doors >> i & 1) {
            reprice_around(floor, floor->maze->doors[i].tile, 0);
        }
    }
    return true;
}

void floor_prepare(nav_cache_t *floor, const sim_t *sim, int32_t frames)
{
    if (!floor->is_built) {
        reprice(floor, sim);
        navmesh_build_share(floor->mesh, frames);
    }
}

void floor_follow(nav_cache_t *floor, const sim_t *sim)
{
    if (reprice(floor, sim) || !floor->is_built) {
        navmesh_refresh(floor->mesh);
    }
    for (int32_t i = 0; i < floor->pellet_count && !floor->is_built; i++) {
        navmesh_expect_change(floor->mesh, floor->pellets[i]);
    }
    for (int32_t i = 0; i < floor->maze->door_count && !floor->is_built; i++) {
        navmesh_expect_change(floor->mesh, floor->maze->doors[i].tile);
    }
    floor->is_built = true;
}

vec_t floor_stroll(const ground_t *ground, vec_t from, int32_t tiles, uint64_t seed)
{
    rng_t rng = {seed, 0};
    tile_t at = ground_tile(from);
    dir_t dir = (dir_t)rng_below(&rng, DIRS);
    for (int32_t leg = 0; leg < STROLL_LEGS; leg++) {
        for (int32_t left = rng_below(&rng, tiles + 1);
             left > 0 && ground_cost(ground, tile_step(at, dir, 1)) != GROUND_WALL; left--) {
            at = tile_step(at, dir, 1);
        }
        dir = (dir_t)((dir + 1 + 2 * rng_below(&rng, 2)) % DIRS);
    }
    return ground_centre(at);
}
