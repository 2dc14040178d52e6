#include "sim/arena/nav_cache.h"

#include "base/alloc.h"
#include "base/hash.h"
#include "sim/arena/layout.h"

enum {
    CLEAR_TILES = 2,
    LANE_GAP_TILES = 2 * CLEAR_TILES + 2,
    LANE_TILES_MIN = 4,
    LANE_TILES_MAX = 16,
    TRIES_PER_LENGTH = 150,
    FRAMES_PER_TILE = 2 * TILE_PIXELS,
    WALK_LEGS = 4,
};

static bool may_pass(const maze_t *maze, const lanes_t *lanes, tile_t tile)
{
    bool clear = tile_has_room(maze, tile, CLEAR_TILES);
    tile_box_t near = tile_box_around(tile, CLEAR_TILES);
    for (int32_t i = 0; clear && i < lanes->count; i++) {
        const tile_box_t *lane = &lanes->items[i];
        tile_box_t kept_free = {tile_box_around(lane->first, LANE_GAP_TILES - 1).first,
                                tile_box_around(lane->last, LANE_GAP_TILES - 1).last};
        clear = !tile_box_has(kept_free, tile);
    }
    for (int32_t i = 0; clear && i < HEROES_MAX; i++) {
        clear = !tile_box_has(near, pixel_tile(maze->team_starts[i]));
    }
    for (int32_t i = 0; clear && i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        clear = !tile_box_has(near, door->tile) &&
                !(door_has_switch(door) && tile_box_has(near, door->switch_tile));
    }
    return clear;
}

static int32_t lane_tiles(tile_box_t lane)
{
    return tiles_apart(lane.first, lane.last);
}

static tile_box_t stretch(const maze_t *maze, const lanes_t *lanes, tile_t from, dir_t onward)
{
    tile_box_t lane = {from, from};
    while (lane_tiles(lane) < LANE_TILES_MAX &&
           may_pass(maze, lanes, tile_step(lane.first, onward, -1))) {
        lane.first = tile_step(lane.first, onward, -1);
    }
    while (lane_tiles(lane) < LANE_TILES_MAX &&
           may_pass(maze, lanes, tile_step(lane.last, onward, 1))) {
        lane.last = tile_step(lane.last, onward, 1);
    }
    return lane;
}

/* The long lanes get the first pick of the floor. */
static lanes_t lay_out_lanes(const maze_t *maze, tile_box_t within)
{
    lanes_t lanes = {0};
    rng_t rng = {0};
    for (int32_t least = LANE_TILES_MAX; least >= LANE_TILES_MIN; least -= LANE_TILES_MIN) {
        for (int32_t i = 0; i < TRIES_PER_LENGTH && lanes.count < LANES_MAX; i++) {
            tile_t tile = within.first;
            tile.x += rng_below(&rng, within.last.x - within.first.x + 1);
            tile.y += rng_below(&rng, within.last.y - within.first.y + 1);
            if (!may_pass(maze, &lanes, tile)) {
                continue;
            }
            tile_box_t lane = stretch(maze, &lanes, tile, i % 2 ? DIR_DOWN : DIR_RIGHT);
            if (lane_tiles(lane) >= least) {
                lanes.items[lanes.count++] = lane;
            }
        }
    }
    return lanes;
}

blocker_t lane_blocker(const lanes_t *lanes, int32_t lane, int32_t frame)
{
    tile_box_t ends = lanes->items[lane];
    int32_t one_way = lane_tiles(ends) * FRAMES_PER_TILE;
    int32_t phase = (frame + lane % 2 * one_way) % (2 * one_way);
    bool returning = phase >= one_way;
    int32_t along = returning ? 2 * one_way - phase : phase;
    vec_t step = {sign_i32(ends.last.x - ends.first.x) * FIXED_ONE / FRAMES_PER_TILE,
                  sign_i32(ends.last.y - ends.first.y) * FIXED_ONE / FRAMES_PER_TILE};
    return (blocker_t){vec_add(ground_centre(ends.first), vec_scale(step, along, 1)),
                       vec_scale(step, returning ? -1 : 1, 1), BLOCKER_RADIUS};
}

/* Notes the pellets, and gives the box around all that can be eaten. */
static tile_box_t survey_dots(nav_cache_t *nav)
{
    const maze_t *maze = nav->maze;
    tile_box_t box = {{maze->width, maze->height}, {0, 0}};
    for (int32_t i = 0; i < maze->width * maze->height; i++) {
        tile_t tile = maze_tile_at(maze, i);
        tile_kind_t kind = maze_kind(maze, tile);
        if (kind == TILE_PELLET && nav->pellet_count < GUARDED_PELLETS_MAX) {
            nav->pellets[nav->pellet_count++] = tile;
        }
        if (kind == TILE_PELLET || kind == TILE_DOT) {
            box.first = (tile_t){min_i32(box.first.x, tile.x), min_i32(box.first.y, tile.y)};
            box.last = (tile_t){max_i32(box.last.x, tile.x), max_i32(box.last.y, tile.y)};
        }
    }
    return box;
}

void *nav_cache_create(const maze_t *maze)
{
    nav_cache_t *nav = alloc_zeroed(1, sizeof *nav);
    nav->maze = maze;
    nav->mesh = navmesh_begin(maze, GHOST_RADIUS);
    tile_box_t box = survey_dots(nav);
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        nav->roomy_tiles += tile_has_room(maze, tile, 1);
    }
    nav->lanes = lay_out_lanes(maze, box);
    if (!maze_is_larger_than_a_board(maze) && door_zones_init(&nav->zones, maze) &&
        nav->zones.switch_count > 0) {
        nav->ways_back = door_zones_find_ways_back(&nav->zones);
    }
    return nav;
}

void nav_cache_destroy(void *cache)
{
    nav_cache_t *nav = cache;
    navmesh_destroy(nav->mesh);
    alloc_free(nav->ways_back);
    alloc_free(nav);
}

static uint8_t cost_now(const nav_cache_t *nav, tile_t tile)
{
    if (!maze_is_open(nav->maze, tile) || doors_on_tile(nav->maze, tile) & nav->shut_doors) {
        return GROUND_WALL;
    }
    for (int32_t i = 0; i < nav->pellet_count; i++) {
        if (nav->guarded_pellets >> i & 1 &&
            tile_box_has(tile_box_around(nav->pellets[i], PELLET_GUARD_TILES), tile)) {
            return PELLET_GUARD_COST;
        }
    }
    return GROUND_PLAIN;
}

static void reprice_around(nav_cache_t *nav, tile_t centre, int32_t reach)
{
    tile_box_t box = tile_box_around(centre, reach);
    for (tile_t tile = box.first; tile_box_has(box, tile); tile = tile_box_next(box, tile)) {
        if (maze_is_open(nav->maze, tile)) {
            navmesh_set_cost(nav->mesh, tile, cost_now(nav, tile));
        }
    }
}

/* Whether that changed anything. */
static bool reprice(nav_cache_t *nav, const sim_t *sim)
{
    int32_t guarded = 0;
    for (int32_t i = 0; i < nav->pellet_count; i++) {
        guarded |= dots_at(&sim->dots, nav->maze, nav->pellets[i]) << i;
    }
    int32_t pellets = guarded ^ nav->guarded_pellets, doors = sim->doors.shut ^ nav->shut_doors;
    if (!pellets && !doors) {
        return false;
    }
    nav->guarded_pellets = guarded;
    nav->shut_doors = sim->doors.shut;
    for (int32_t i = 0; i < nav->pellet_count; i++) {
        if (pellets >> i & 1) {
            reprice_around(nav, nav->pellets[i], PELLET_GUARD_TILES);
        }
    }
    for (int32_t i = 0; i < nav->maze->door_count; i++) {
        if (doors >> i & 1) {
            reprice_around(nav, nav->maze->doors[i].tile, 0);
        }
    }
    return true;
}

void nav_cache_prepare(nav_cache_t *nav, const sim_t *sim, int32_t frames)
{
    if (frames == 1) {
        nav_cache_follow(nav, sim);
    } else if (!nav->is_built) {
        reprice(nav, sim);
        navmesh_build_share(nav->mesh, frames);
    }
}

void nav_cache_follow(nav_cache_t *nav, const sim_t *sim)
{
    if (reprice(nav, sim) || !nav->is_built) {
        navmesh_refresh(nav->mesh);
    }
    for (int32_t i = 0; i < nav->pellet_count && !nav->is_built; i++) {
        navmesh_expect_change(nav->mesh, nav->pellets[i]);
    }
    for (int32_t i = 0; i < nav->maze->door_count && !nav->is_built; i++) {
        navmesh_expect_change(nav->mesh, nav->maze->doors[i].tile);
    }
    nav->is_built = true;
}

vec_t random_walk(const ground_t *ground, vec_t from, int32_t tiles, uint64_t seed)
{
    rng_t rng = {seed, 0};
    tile_t at = ground_tile(from);
    dir_t dir = (dir_t)rng_below(&rng, DIRS);
    for (int32_t leg = 0; leg < WALK_LEGS; leg++) {
        for (int32_t left = rng_below(&rng, tiles + 1);
             left > 0 && ground_cost(ground, tile_step(at, dir, 1)) != GROUND_WALL; left--) {
            at = tile_step(at, dir, 1);
        }
        dir = (dir_t)((dir + 1 + 2 * rng_below(&rng, 2)) % DIRS);
    }
    return ground_centre(at);
}
