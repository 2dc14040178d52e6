/* Free movement. To walls a hero is a square of one tile, so he runs along them where the dots lie.
 * To all else he is a disc. */
#pragma once

#include "sim/arena/nav_cache.h"

enum {
    HERO_HALF_SIDE = FIXED_ONE / 2,
    HERO_RADIUS = 6 * FIXED_PIXEL,
    HERO_REACH = 7 * FIXED_PIXEL, /* to the centre of a dot's tile, or a switch's */
};

void hero_move(const arena_context_t *play, int32_t index, dir_t stick);

/* True if what he ate begins a fright. */
bool hero_eat(const arena_context_t *play, int32_t hero);
