/* A turn as a list of numbers, for hashing it and for sending it to a predicting client. */
#pragma once

#include "match/turn.h"

enum { TURN_NUMBERS_MAX = (offsetof(turn_t, sim) + sizeof(sim_t)) / sizeof(int32_t) };

/* Returns how many were written. Actors, hunters and dots that the turn does not have are left out.
 */
int32_t turn_save(const sim_map_t *map, const turn_t *turn, int32_t numbers[TURN_NUMBERS_MAX]);

/* Trusts nothing: whatever it accepts is safe to run on this map. A refusal leaves the turn as it
 * was. These two leave out a world, which has its own state and its own check; the hash covers it.
 */
bool turn_load(const sim_map_t *map, turn_t *turn, const int32_t *numbers, int32_t count);

uint64_t turn_hash(const sim_map_t *map, const turn_t *turn);

/* Covers the same at a fraction of the cost, for a check at every tick. */
uint64_t turn_checksum(const sim_map_t *map, const turn_t *turn);
