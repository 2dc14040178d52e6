/* Bots. A choice depends on the observation alone, so a bot plays the same match on a server,
 * offline or over any link, and can take over a seat at any frame. */
#pragma once

#include "bot/observation.h"

/* Holds only what can be derived from the maze, and room to think. One serves any number of seats.
 */
typedef struct bot bot_t;

/* The maze is playable, and outlives the bot. bot_destroy() takes NULL too. */
bot_t *bot_create(const maze_t *maze);
void bot_destroy(bot_t *bot);

/* The stick for the next frame. Over a slow link, the observation's stick should be the last one
 * sent. */
dir_t bot_choose(bot_t *bot, const observation_t *observation, bot_level_t level);

/* For the waiting player of a duel: whether to place a lure now, and where. */
bool bot_choose_lure(bot_t *bot, const observation_t *observation, bot_level_t level, tile_t *tile);

/* False on most frames, on which bot_choose_lure() places none. */
bool bot_may_lure(const lures_t *lures, int32_t frame, int32_t clock_end, bot_level_t level);

/* Both of those, for a turn at hand. The turn accepts the order, or else its frame is 0. */
lure_order_t bot_lure_in_turn(bot_t *bot, const sim_map_t *map, const turn_t *turn,
                              bot_level_t level);

/* True on the frames that end a tick. On the others bot_choose() keeps the stick as it is, so a
 * caller may save itself the observation. */
bool bot_thinks(int32_t frame, bot_level_t level);
