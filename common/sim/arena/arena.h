/* The arena: heroes move freely in open rooms, against a crowd of ghosts that find their way on a
 * navmesh. arena.c has the order of work in a frame, the doors and the checks of a state. */
#pragma once

#include "sim/rules.h"

extern const sim_rules_t ARENA_RULES;
