/* Seeded players for swarms and arenas, who like those of script.h are not the bots. */
#pragma once

#include "base/hash.h"
#include "match/match.h"

/* Runs the next frame, in the next turn if need be. Each hero heads for the nearest pellet, switch
 * or dot, heedless of ghosts, and now and then goes astray. False once the match is over. */
bool world_script_step(rng_t *rng, match_t *match, events_t *events);
