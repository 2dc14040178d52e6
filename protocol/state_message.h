/* The state that a client predicts from. */
#pragma once

#include "protocol/messages.h"

void state_write(bytes_t *out, const sim_map_t *map, const turn_t *turn, int32_t epoch,
                 int64_t turn_start_ms);

/* Trusts nothing, and checks the hash. `turn` keeps its world, if the map needs one, and is not fit
 * to run after a failure. */
bool state_read(const sim_map_t *map, turn_t *turn, const state_t *state);
