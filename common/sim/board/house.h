/* The ghost house: who leaves when, and movement inside it. Where a maze has fewer than four
 * ghosts, its last one takes Clyde's part in these rules. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

/* Sets a ghost down on a spot outside, heading left. */
void house_put_outside(const sim_map_t *map, ghost_t *ghost, pixel_t spot);

void house_take_starts(const sim_map_t *map, sim_t *sim);
bool house_last_is_waiting(const sim_map_t *map, const sim_t *sim);

/* How many dots let a waiting ghost out, on the counter that is in use. */
int32_t house_dot_limit(const sim_map_t *map, const sim_t *sim, int32_t index);

void house_count_dot(const sim_map_t *map, sim_t *sim);
void house_release_by_dots(const sim_map_t *map, sim_t *sim);
void house_count_idle(const sim_map_t *map, sim_t *sim);

/* Once in each frame that is not frozen. */
void house_move_ghosts(const sim_map_t *map, sim_t *sim);

/* One beat of the eyes' way from the door to the ghost's revival. */
void house_take_in(const sim_map_t *map, ghost_t *ghost, int32_t index);
