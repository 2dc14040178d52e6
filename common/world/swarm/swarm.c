#include "world/world.h"

const world_rules_t SWARM_RULES = {0};
