/* To eat a whole labyrinth would take hours. So only a few gardens keep their dots, as much ground
 * as the team can cover in some three minutes, and the way between them is part of the level. */
#include "sim/swarm/swarm.h"

enum {
    GARDENS = 4,
    GARDEN_TILES_EACH = 700,
    GARDEN_TILES_LESS = 200,
    SPREAD_TILES = 20,
    SPREAD_TILES_EACH = 22
};

static bool has_dot(const swarm_t *swarm, tile_t tile)
{
    return dots_at(&swarm->sim->dots, swarm->maze, tile);
}

/* A maze always has one. */
static tile_t nearest_dot(const swarm_t *swarm, tile_t to)
{
    tile_t nearest = to;
    int32_t least = INT32_MAX;
    for (tile_t tile = {0, 0}; tile.y < swarm->maze->height; tile.y++) {
        for (tile.x = 0; abs(tile.y - to.y) < least && tile.x < swarm->maze->width; tile.x++) {
            if (tiles_apart(tile, to) < least && has_dot(swarm, tile)) {
                least = tiles_apart(tile, to);
                nearest = tile;
            }
        }
    }
    return nearest;
}

/* One lies round the start, and the others to its four sides, turned by chance. */
static void site_gardens(const swarm_t *swarm, tile_t centres[1 + GARDENS])
{
    const maze_t *maze = swarm->maze;
    tile_t start = pixel_tile(maze->team_starts[0]);
    int32_t spread = min_i32(max_i32(maze->width, maze->height) * 2 / 5,
                             SPREAD_TILES + SPREAD_TILES_EACH * swarm->sim->setup.heroes);
    int32_t dx = hash_below(swarm_chance(swarm, CHANCE_GARDEN, 0), spread + 1);
    tile_t offset = {dx, spread - dx};
    for (int32_t i = 0; i < GARDENS; i++) {
        centres[i] = nearest_dot(swarm, (tile_t){start.x + offset.x, start.y + offset.y});
        offset = (tile_t){-offset.y, offset.x};
    }
    centres[GARDENS] = nearest_dot(swarm, start);
}

void gardens_plant(const swarm_t *swarm, sim_t *sim)
{
    int32_t tiles = GARDEN_TILES_EACH * sim->setup.heroes - GARDEN_TILES_LESS;
    if (swarm->corridors->open_tiles <= tiles * 5 / 4) {
        return;
    }
    tile_t centres[1 + GARDENS];
    site_gardens(swarm, centres);
    distance_field_t *field = flow_fields_borrow_field(&swarm->cache->flow_fields);
    field_begin(field, centres, 1 + GARDENS);
    field_advance(field, &(work_t){tiles});
    for (tile_t tile = {0, 0}; tile.y < swarm->maze->height; tile.y++) {
        for (tile.x = 0; tile.x < swarm->maze->width; tile.x++) {
            if (has_dot(swarm, tile) && field_cost(field, tile) < 0) {
                dots_flip(&sim->dots, dot_index(swarm->maze, tile));
                sim->dots_left--;
            }
        }
    }
    sim->edible_left = sim->dots_left;
}
