/* Where each ghost wants to go. Finding the way there is the crowd's job. */
#pragma once

#include "sim/arena/nav_cache.h"

enum { THINK_FRAMES = 12, LEADER_STAMINA_FRAMES = 7 * FRAMES_PER_SECOND };

extern const char *const DOING_NAMES[DOINGS];

/* To be called every THINK_FRAMES. */
void mind_think(const play_t *play, int32_t ghost);
