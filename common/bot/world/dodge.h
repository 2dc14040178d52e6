/* Tiles are too coarse for close quarters on open ground, so there a bot checks in pixels. */
#pragma once

#include "bot/observation.h"

/* The stick nearest to the wish that could be held for so long with no ghost catching him, or else
 * the one that comes closest to that. */
dir_t dodge(const maze_t *maze, const observation_t *observation, dir_t wish, int32_t frames);
