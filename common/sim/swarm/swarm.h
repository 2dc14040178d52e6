/* The swarm: heroes clear a huge labyrinth, while four leaders hunt them by path finding and up to
 * a thousand small ghosts follow flow fields. swarm.c has the order of work in a frame. */
#pragma once

#include "sim/rules.h"

extern const sim_rules_t SWARM_RULES;
