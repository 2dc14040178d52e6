/* A hero moves and eats. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

enum { DOT_POINTS = 10, PELLET_POINTS = 50, DOT_PAUSE_BEATS = 2, PELLET_PAUSE_BEATS = 7 };

pixel_t hero_start(const maze_t *maze, const sim_t *sim, int32_t index);
void hero_take_start(const sim_map_t *map, sim_t *sim, int32_t index);
void hero_beat(const sim_map_t *map, sim_t *sim, int32_t index, dir_t stick, events_t *events);

/* One pixel on, given the ways out of his tile. */
void hero_step(const maze_t *maze, hero_t *hero, dir_t stick, uint32_t exits);

/* False for the other side's pellets. */
bool hero_may_eat(const sim_t *sim, uint8_t tile);
