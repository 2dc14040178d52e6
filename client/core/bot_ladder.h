/* The ladder of bots: their levels in order of strength, each of which beats the one below in about
 * three duels of four. A player's progress is the number of steps that lie behind them. A win
 * counts wherever it was played, so a strong player need not climb from the bottom. */
#pragma once

#include "client/core/scene.h"

enum { LADDER_STEPS = 10, NO_STEP = -1 };

extern const bot_level_t LADDER_LEVELS[LADDER_STEPS];

/* From 0, or NO_STEP for a level that is not on the ladder. */
int32_t bot_ladder_step(int32_t level);

/* Progress is stored by the level's name, so that steps can be added. NO_STEP for any other text.
 */
int32_t bot_ladder_step_named(const char *name);

/* The opponent of a player who has climbed so many steps. At the top it stays the last. */
static inline int32_t bot_ladder_current(int32_t climbed)
{
    return min_i32(climbed, LADDER_STEPS - 1);
}

/* A duel with that step's bot, and otherwise the defaults. */
settings_t bot_ladder_settings(int32_t step);

/* The step whose bot the local player has beaten in the scene's result, or NO_STEP. */
int32_t bot_ladder_beaten(const scene_t *scene);
