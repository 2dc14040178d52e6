#include "tests/unit/nav/grids.h"

maze_t *random_maze(rng_t *rng)
{
    int32_t width = 1 + rng_below(rng, 70), height = 1 + rng_below(rng, 70);
    int32_t percent = rng_below(rng, 2) ? rng_below(rng, 45) : rng_below(rng, 4);
    maze_t *maze = maze_create(width, height);
    for (int32_t i = 0; i < width * height; i++) {
        maze->tiles[i] = rng_below(rng, 100) < percent ? TILE_WALL : TILE_FLOOR;
    }
    for (int32_t walls = rng_below(rng, 16); walls > 0; walls--) {
        tile_t tile = {rng_below(rng, width), 0};
        tile.y = rng_below(rng, height);
        int32_t move = rng_below(rng, GRID_MOVES);
        for (int32_t left = rng_below(rng, 30); left > 0 && maze_contains(maze, tile); left--) {
            maze->tiles[maze_index(maze, tile)] = TILE_WALL;
            tile = grid_step(tile, move, 1);
        }
    }
    return maze;
}

tile_t random_tile(rng_t *rng, const grid_t *grid)
{
    int32_t x = rng_below(rng, grid->width + 2) - 1;
    return (tile_t){x, rng_below(rng, grid->height + 2) - 1};
}

bool route_is_valid(const grid_t *grid, const trip_t *trip, path_cost_t cost)
{
    const route_t *route = trip->route;
    if (cost < 0 || route->count == 0) {
        return cost < 0 && route->count == 0;
    }
    for (int32_t i = 1; i < route->count; i++) {
        tile_t a = route->tiles[i - 1], b = route->tiles[i];
        int32_t squared = tile_distance_squared(a, b);
        if (squared == 0 || squared > 1 + grid->diagonals || !grid_is_open(grid, b) ||
            !grid_is_open(grid, (tile_t){a.x, b.y}) || !grid_is_open(grid, (tile_t){b.x, a.y})) {
            return false;
        }
        cost -= squared == 1 ? COST_STRAIGHT : COST_DIAGONAL;
    }
    return cost == 0 && tile_equal(route->tiles[0], trip->from) &&
           tile_equal(route->tiles[route->count - 1], trip->to);
}
