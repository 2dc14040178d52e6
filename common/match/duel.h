/* How the turns of a duel differ from those of a battle: where the hero starts, how fast the game
 * is, and how many lures the waiting player has.
 *
 * Rounds come in pairs, and each player opens one round of a pair. The two rounds share their maze,
 * their starts and their level, so both players are dealt the same. The pressure rises by a lure
 * within a pair, and by a level from one pair to the next. */
#pragma once

#include "match/settings.h"
#include "sim/board/sim_map.h"

/* From 0. */
static inline int32_t duel_pair(int32_t round)
{
    return (round - 1) / 2;
}

int32_t duel_level(const settings_t *settings, int32_t round);
int32_t duel_lures(const settings_t *settings, int32_t round);

/* A spot that is clear of the ghosts' way out and of the pellets. A maze that has none keeps its
 * own start. */
pixel_t duel_start(const sim_map_t *map, uint64_t chance);
