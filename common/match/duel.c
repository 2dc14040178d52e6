#include "match/duel.h"

#include "base/hash.h"
#include "map/doors.h"
#include "sim/lures.h"
#include "sim/tiles.h"

enum {
    PRESSURE_ROUNDS = 8, /* after these it rises no further */
    FIRST_LURES = 2,
    ALLOWANCE_SECONDS = 20, /* an allowance is for this much of the clock */
    START_STEPS_MIN = 14,   /* from where any ghost comes out */
};

int32_t duel_level(const settings_t *settings, int32_t round)
{
    return settings->level + duel_pair(min_i32(round, PRESSURE_ROUNDS));
}

int32_t duel_lures(const settings_t *settings, int32_t round)
{
    int32_t lures = FIRST_LURES + min_i32(round, PRESSURE_ROUNDS) / 2;
    return clamp_i32(lures * settings->turn_seconds / ALLOWANCE_SECONDS, 1, LURES_LEFT_MAX - 1);
}

/* Leaves a distance only on the cells where a hero may start. They are reached from the maze's own
 * start without passing a door, so whatever the maze promises about its doors holds for them too.
 */
static void find_starts(const sim_map_t *map, uint16_t starts[WALK_CELLS_MAX])
{
    const maze_t *maze = map->maze;
    sim_map_t shut = sim_map_with_doors(map, maze->door_count ? ALL_DOORS : 0);
    walk_distances(&shut.walk, pixel_tile(maze->start), starts);
    for (int32_t ghost = 0; ghost < (maze->has_house || maze->ghosts == 0 ? 1 : maze->ghosts);
         ghost++) {
        uint16_t steps[WALK_CELLS_MAX];
        walk_distances(&map->walk, pixel_tile(sim_map_way_home(map, ghost)), steps);
        for (int32_t cell = 0; cell < walk_cell_count(&map->walk); cell++) {
            tile_t tile = walk_tile(&map->walk, cell);
            bool is_across = map->walk.exits[cell] & dir_bit(DIR_LEFT);
            if (steps[cell] < START_STEPS_MIN || !is_across || maze_kind(maze, tile) != TILE_DOT ||
                sim_map_near_pellet(map, cell) != NO_PELLET || doors_switched_at(maze, tile)) {
                starts[cell] = WALK_UNREACHABLE;
            }
        }
    }
}

pixel_t duel_start(const sim_map_t *map, uint64_t chance)
{
    uint16_t starts[WALK_CELLS_MAX];
    find_starts(map, starts);
    pixel_t start = map->maze->start;
    /* Each in turn replaces the choice with a chance of one in so many, which is fair to all. */
    for (int32_t cell = 0, count = 0; cell < walk_cell_count(&map->walk); cell++) {
        if (starts[cell] != WALK_UNREACHABLE && hash_below(hash_add(chance, cell), ++count) == 0) {
            start = tile_centre(walk_tile(&map->walk, cell));
        }
    }
    return start;
}
