/* A bot that steers a hero. It tries out the routes ahead, adds up what it would eat on
 * each, takes off the odds of meeting a ghost there at that time, and starts on the best. */
#pragma once

#include "bot/graph.h"
#include "bot/observation.h"
#include "bot/skill.h"

/* The hero stands on that node. */
dir_t bot_steer_hero(bot_map_t *map, const observation_t *observation, const skill_t *skill,
                     int32_t here);
