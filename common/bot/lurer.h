/* A bot that places the lures of a duel. It guesses that the hero will keep to the dots, and aims
 * at where that takes him by the time that a ghost can be there.
 *
 * It goes only by what a watcher's view has too: the actors, the dots and the clock. */
#pragma once

#include "bot/graph.h"
#include "bot/observation.h"
#include "bot/skill.h"

/* False if this is no good moment. Otherwise the tile is an open one within the maze. */
bool bot_aim_lure(bot_map_t *map, const observation_t *observation, const lure_skill_t *skill,
                  tile_t *tile);
