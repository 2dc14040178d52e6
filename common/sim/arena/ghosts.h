/* The ghosts' lives: coming in waves, turning blue, catching and being eaten. */
#pragma once

#include "sim/arena/nav_cache.h"

enum { GHOST_WARNING_FRAMES = 90, EYES_FRAMES_MAX = 10 * FRAMES_PER_SECOND };

/* Brings in the leaders. */
void ghosts_start(const arena_context_t *play);

/* All that comes before the crowd's step: waves, changes of life, and thinking. */
void ghosts_direct(const arena_context_t *play);

void ghosts_frighten(const arena_context_t *play);
void ghosts_meet(const arena_context_t *play, int32_t hero);

/* Sends home those near a hero who has just returned. */
void ghosts_make_room(const arena_context_t *play, int32_t hero);
