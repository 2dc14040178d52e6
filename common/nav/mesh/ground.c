#include "nav/mesh/ground.h"

#include "base/alloc.h"
#include "base/hash.h"

static uint32_t stamp_of(int32_t index, uint8_t cost)
{
    return cost == GROUND_WALL ? 0 : (uint32_t)hash_of(0, index, cost);
}

ground_t ground_of_maze(const maze_t *maze)
{
    ground_t ground = {maze->width, maze->height,
                       alloc_zeroed((size_t)maze->width, (size_t)maze->height), 0};
    for (tile_t tile = {0}; tile.y < maze->height; tile.y++) {
        for (tile.x = 0; tile.x < maze->width; tile.x++) {
            if (maze_is_open(maze, tile) || maze_kind(maze, tile) == TILE_HOUSE) {
                ground_set_cost(&ground, tile, GROUND_PLAIN);
            }
        }
    }
    return ground;
}

void ground_free(ground_t *ground)
{
    alloc_free(ground->costs);
    *ground = (ground_t){0};
}

bool ground_set_cost(ground_t *ground, tile_t tile, uint8_t cost)
{
    if (!ground_contains(ground, tile) || ground_cost(ground, tile) == cost) {
        return false;
    }
    int32_t index = tile.y * ground->width + tile.x;
    ground->stamp ^= stamp_of(index, ground->costs[index]) ^ stamp_of(index, cost);
    ground->costs[index] = cost;
    return true;
}

static int32_t height_at(vec_t west, vec_t east, int32_t x)
{
    return west.y + (int32_t)((int64_t)(east.y - west.y) * (x - west.x) / (east.x - west.x));
}

uint8_t ground_sweep(const ground_t *ground, vec_t from, vec_t to, int32_t reach)
{
    vec_t west = from.x < to.x ? from : to, east = from.x < to.x ? to : from;
    uint8_t dearest = GROUND_PLAIN;
    for (int32_t x = (west.x - reach) >> FIXED_BITS; x * FIXED_ONE < east.x + reach; x++) {
        int32_t enters = x * FIXED_ONE - reach, leaves = (x + 1) * FIXED_ONE + reach;
        int32_t first = enters <= west.x ? west.y : height_at(west, east, enters);
        int32_t last = leaves >= east.x ? east.y : height_at(west, east, leaves);
        int32_t top = min_i32(first, last) - reach, bottom = max_i32(first, last) + reach;
        for (int32_t y = top >> FIXED_BITS; y * FIXED_ONE < bottom; y++) {
            uint8_t cost = ground_cost(ground, (tile_t){x, y});
            if (cost == GROUND_WALL) {
                return GROUND_WALL;
            }
            dearest = cost > dearest ? cost : dearest;
        }
    }
    return dearest;
}
