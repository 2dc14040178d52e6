/* A bot that steers a ghost. A ghost cannot turn back and follows corridors by itself, so all
 * there is to choose is the exit from the next fork. */
#pragma once

#include "bot/graph.h"
#include "bot/observation.h"
#include "bot/skill.h"

/* The ghost stands on that node. */
dir_t bot_steer_ghost(bot_map_t *map, const observation_t *observation, const skill_t *skill,
                      int32_t here);
