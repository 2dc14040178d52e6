/* Where ghosts choose to go. The arcade's ghosts never search: at each tile they take the exit
 * that lies nearest to a target in a straight line, and only the targets tell them apart. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

enum { CLYDE_SHY_TILES = 8 };

/* All that an arcade ghost goes by. */
typedef struct {
    int32_t ghost;
    bool chasing; /* the mode, whatever Elroy makes of it */
    bool elroy;
    bool overflow_bug;
    tile_t from; /* its look-ahead tile */
    tile_t prey;
    dir_t prey_facing;
    tile_t blinky; /* his look-ahead tile */
} ghost_context_t;

/* A ghost's prey is the nearest living hero. */
ghost_context_t brain_context(const sim_t *sim, int32_t index);

bool brain_hunts(const ghost_context_t *context);
tile_t brain_tile_ahead_of_prey(const ghost_context_t *context, int32_t tiles);
tile_t brain_target(const maze_t *maze, const ghost_context_t *context);

/* The exits from a tile, less the way back. Never empty: at a dead end, the way back is all. */
uint32_t brain_candidates(const sim_map_t *map, tile_t from, dir_t heading, bool heed_no_up);
dir_t brain_nearest_exit(uint32_t candidates, tile_t from, tile_t target);

/* One of some candidates, with equal odds. */
dir_t brain_any_exit(uint32_t candidates, uint64_t chance);

/* The exit from a tile, entered with that heading, for a hunting ghost and for eyes. */
dir_t brain_hunting_exit(const sim_map_t *map, tile_t from, dir_t heading, tile_t target);
dir_t brain_homing_exit(const sim_map_t *map, int32_t index, tile_t from, dir_t heading);
