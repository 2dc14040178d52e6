/* The hero bot for swarms and arenas. It searches the tiles that it can reach before any ghost.
 * Like the others, it chooses from the observation alone. */
#pragma once

#include "bot/observation.h"

typedef struct world_bot world_bot_t;

/* The maze outlives the bot. world_bot_destroy() takes NULL too. */
world_bot_t *world_bot_create(const maze_t *maze);
void world_bot_destroy(world_bot_t *world_bot);

dir_t world_bot_choose(world_bot_t *world_bot, const observation_t *observation, bot_level_t level);
