/* The bot for swarms and arenas. Like the others, it chooses from the sight alone. */
#pragma once

#include "match/sight.h"

typedef struct roamer roamer_t;

/* The maze outlives the roamer. roamer_destroy() takes NULL too. */
roamer_t *roamer_create(const maze_t *maze);
void roamer_destroy(roamer_t *roamer);

dir_t roamer_choose(roamer_t *roamer, const sight_t *sight, bot_level_t level);
