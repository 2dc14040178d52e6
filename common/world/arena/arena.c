#include "world/world.h"

const world_rules_t ARENA_RULES = {0};
