/* Takes from a running turn what its viewers get to see. */
#pragma once

#include "match/turn.h"
#include "view/minds.h"
#include "view/view.h"

void view_capture(const sim_map_t *map, const turn_t *turn, view_t *view);
void minds_capture(const sim_map_t *map, const turn_t *turn, minds_t *minds);

/* Until the ghosts change between scatter and chase; 0 for never. */
int32_t minds_mode_frames(const sim_t *sim);
