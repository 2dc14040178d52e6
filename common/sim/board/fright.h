/* The seconds after a pellet. */
#pragma once

#include "sim/board/sim_map.h"
#include "sim/sim.h"

void fright_begin(const sim_map_t *map, sim_t *sim, int32_t eater);
void fright_count_down(const sim_map_t *map, sim_t *sim);

static inline bool fright_empowers(const sim_t *sim, const hero_t *hero)
{
    return sim->setup.rivals ? hero->power_beats > 0 : sim->fright_beats > 0;
}
