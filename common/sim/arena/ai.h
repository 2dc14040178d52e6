/* The ghosts' AI: a behaviour tree that chooses where each one wants to go. Finding the way there
 * is the job of the crowd (nav/crowd). */
#pragma once

#include "sim/arena/nav_cache.h"

enum { THINK_FRAMES = 12, LEADER_STAMINA_FRAMES = 7 * FRAMES_PER_SECOND };

extern const char *const AI_ACTION_NAMES[AI_ACTIONS];

/* To be called every THINK_FRAMES. */
void ai_think(const arena_context_t *play, int32_t ghost);
