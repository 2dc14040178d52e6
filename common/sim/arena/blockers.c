#include "sim/arena/blockers.h"

#include "base/hash.h"

enum {
    CLEAR_TILES = 2,
    LANE_GAP_TILES = 2 * CLEAR_TILES + 2,
    LANE_TILES_MIN = 4,
    LANE_TILES_MAX = 16,
    TRIES_PER_LENGTH = 150,
    FRAMES_PER_TILE = 2 * TILE_PIXELS,
};

static bool is_near(tile_box_t box, tile_t tile, int32_t tiles)
{
    return tile.x >= box.first.x - tiles && tile.x <= box.last.x + tiles &&
           tile.y >= box.first.y - tiles && tile.y <= box.last.y + tiles;
}

static bool may_pass(const maze_t *maze, const lanes_t *lanes, tile_t tile)
{
    bool clear = tile_has_room(maze, tile, CLEAR_TILES);
    tile_box_t here = {tile, tile};
    for (int32_t i = 0; clear && i < lanes->count; i++) {
        clear = !is_near(lanes->items[i], tile, LANE_GAP_TILES - 1);
    }
    for (int32_t i = 0; clear && i < HEROES_MAX; i++) {
        clear = !is_near(here, pixel_tile(maze->team_starts[i]), CLEAR_TILES);
    }
    for (int32_t i = 0; clear && i < maze->door_count; i++) {
        const door_t *door = &maze->doors[i];
        clear = !is_near(here, door->tile, CLEAR_TILES) &&
                !(door_has_switch(door) && is_near(here, door->switch_tile, CLEAR_TILES));
    }
    return clear;
}

static int32_t lane_tiles(tile_box_t lane)
{
    return lane.last.x - lane.first.x + lane.last.y - lane.first.y;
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
lanes_t lanes_lay_out(const maze_t *maze, tile_box_t within)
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
